import { defineConfig } from '@playwright/test'
import { firefoxOptions, isFirefox, MAIN_TESTS } from './test/browser/support/firefox.ts'

export default defineConfig({
  testDir: 'test/browser',
  testMatch: isFirefox ? MAIN_TESTS : '*.spec.ts',
  // These are long walks through one feature each. They run with `ALL_TESTS=1`, since CI has 15 minutes.
  testIgnore:
    process.env.ALL_TESTS || isFirefox
      ? []
      : [
          '{appearance,fairies,importing,library,linked,measuring,panes,place,shapes,taking-back,tours,writing-systems}.spec.ts',
        ],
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
      args: [
        // Where there is no GPU, imitating one doubles the time that a page takes.
        '--disable-gpu',
        '--disable-software-rasterizer',
        // The headless shell would round each letter's width to a pixel, which the full browser does not.
        '--font-render-hinting=none',
        // No page reaches another machine.
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      ],
    },
    viewport: { width: 1280, height: 720 },
    screenshot: 'only-on-failure',
    ...(isFirefox && firefoxOptions()),
  },
})
