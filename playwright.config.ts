import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  globalSetup: './test/browser/support/setup.ts',
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  // Far more than any test needs, so that a busy machine fails none.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // The setup sets CHROMIUM_PATH, and each worker then reads this file again.
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      // Where there is no GPU, imitating one doubles the time that a page takes.
      args: ['--disable-gpu', '--disable-software-rasterizer'],
    },
    viewport: { width: 1280, height: 720 },
    screenshot: 'only-on-failure',
  },
})
