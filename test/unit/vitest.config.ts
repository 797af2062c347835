import { defineConfig } from 'vitest/config'

/** The tests of pure code. They need no build and no server. `npm test` runs them too. */
export default defineConfig({
  test: {
    dir: import.meta.dirname,
    isolate: false,
    testTimeout: 120_000,
    server: { deps: { inline: ['sucrase'] } },
  },
})
