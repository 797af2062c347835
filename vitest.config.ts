import { defineConfig } from 'vitest/config'
import { WRANGLER_ENV } from './scripts/wrangler-env.ts'

/** These take long, most because they start many processes. They run with `ALL_TESTS=1`, since CI has 15 minutes. */
const LONG = [
  'test/{dev,start}.test.ts',
  'test/hosts/{connect,hook,pi}.test.ts',
  'test/cli/{commands,library,package,prompt,sandbox}.test.ts',
  'test/{draw/sequences,faults/churn,limits/counts}.test.ts',
  'test/fairies/eval.test.ts',
]

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', ...(process.env.ALL_TESTS ? [] : LONG)],
    globalSetup: 'test/support/build.ts',
    env: WRANGLER_ENV,
    // The files that one process runs share its server: see test/support/server.ts.
    isolate: false,
    maxWorkers: 2,
    // Its modules import one another without endings, which Node refuses.
    server: { deps: { inline: ['sucrase'] } },
    // These catch a hang. They are not claims about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
  },
})
