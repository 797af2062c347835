import { defineConfig } from 'vitest/config'
import { WRANGLER_ENV } from './scripts/wrangler-env.ts'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**'],
    globalSetup: 'test/support/build.ts',
    env: WRANGLER_ENV,
    // The files that one process runs share its server: see test/support/server.ts.
    isolate: false,
    // One more than two cores, since many tests wait on a process or a timer.
    maxWorkers: 3,
    // These catch a hang. They are not claims about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
})
