import { execFile } from 'node:child_process'
import { globSync, statSync } from 'node:fs'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { unstable_readConfig } from 'wrangler'
import { LIMITS } from '../protocol/limits.ts'
import { fromRoot } from '../scripts/paths.ts'

const MIB = 1024 ** 2

const { stdout } = await promisify(execFile)(process.execPath, [fromRoot('scripts/deploy.ts'), '--dry-run'], {
  env: { ...process.env, NO_COLOR: '1', FORCE_COLOR: '0' },
})

test("both Workers pass wrangler's dry run, within Cloudflare's sizes", () => {
  const sizes = [...stdout.matchAll(/Total Upload: ([\d.]+) KiB \/ gzip: ([\d.]+) KiB/g)]
  expect(sizes).toHaveLength(2)
  for (const [, whole, zipped] of sizes) {
    expect(Number(whole) * 1024).toBeLessThan(64 * MIB)
    expect(Number(zipped) * 1024).toBeLessThan(10e6)
  }
})

test("the static files are within Cloudflare's count and size", () => {
  const sizes = globSync(fromRoot('dist/client/**')).map((path) => statSync(path).size)
  expect(sizes.length).toBeLessThan(20_000)
  expect(Math.max(...sizes)).toBeLessThan(25 * MIB)
})

test('a deployment has the stated rates, and is not in local mode', () => {
  expect(stdout).toContain(`HEAVY_CALLS (${LIMITS.heavyCalls} requests/60s)`)
  expect(stdout).toContain(`ANONYMOUS_CALLS (${LIMITS.anonymousCalls} requests/60s)`)
  expect(stdout).not.toContain('LOCAL_MODE')
})

test("Cloudflare's log of a deployment has no line or trace of its own for a request, whose URL may be a secret", () => {
  expect(unstable_readConfig({ config: fromRoot('wrangler.toml') }).observability).toMatchObject({
    redact_query_string: true,
    logs: { invocation_logs: false },
    traces: { enabled: false },
  })
})
