import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startServer } from '../cli/server/launch.ts'
import { tryPort } from '../cli/server/ports.ts'
import { addressAmong } from '../scripts/deploy/address.ts'
import { fromRoot } from '../scripts/paths.ts'
import type { Account } from './support/wrangler-stand-in.ts'

const OWN_SECRET = { 'drawroom-studio': {}, drawroom: { OWNER_SECRET: 'the secret that was there' } }

function accountWith(given: Partial<Account>) {
  const folder = mkdtempSync(join(tmpdir(), 'drawroom-'))
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }))
  const file = join(folder, 'account.json')
  writeFileSync(file, JSON.stringify({ workers: {}, targets: [], ...given }))
  const args = [fromRoot('scripts/deploy.ts'), '--wrangler', fromRoot('test/support/wrangler-stand-in.ts')]
  return {
    folder,
    workers: (): Account['workers'] => JSON.parse(readFileSync(file, 'utf8')).workers,
    deploy: (env = {}) =>
      new Promise<{ code: unknown; output: string }>((resolve) =>
        execFile(
          process.execPath,
          args,
          { cwd: folder, env: { ACCOUNT: file, ...env } },
          (error, stdout, stderr) => resolve({ code: error?.code ?? 0, output: stdout + stderr }),
        ),
      ),
  }
}

test('a first deploy makes a secret, shows it once and checks the server; later ones keep it', async () => {
  const port = await tryPort(0)
  const address = `http://127.0.0.1:${port}`
  const { folder, workers, deploy } = accountWith({ targets: [`${address}/*`] })

  const deploying = deploy({ DRAWROOM_TOKEN: 'drawroom_of_another_server' })
  await expect.poll(() => workers().drawroom?.OWNER_SECRET).toMatch(/^[\da-f]{48}$/)
  const { OWNER_SECRET } = workers().drawroom
  onTestFinished((await startServer({ port, data: join(folder, 'data'), settings: { OWNER_SECRET } })).stop)
  const first = await deploying
  expect(first).toEqual({ code: 0, output: expect.stringContaining('picture passed') })
  expect(first.output.split(OWNER_SECRET)).toHaveLength(2)
  expect(first.output.trim().split('\n').at(-1)).toBe(`Drawroom is at ${address}`)

  const [second, wrong] = await Promise.all([
    deploy(),
    deploy({ OWNER_SECRET: 'not the secret of this server' }),
  ])
  expect(second).toEqual({ code: 0, output: expect.stringContaining('health passed') })
  expect(second.output).not.toContain(OWNER_SECRET)
  expect(wrong).toEqual({ code: 1, output: expect.stringContaining('access failed') })
  expect(workers().drawroom).toEqual({ OWNER_SECRET })
})

const STOPS: [string, Partial<Account>, string][] = [
  ['a failed listing of secrets', { fault: 'list', workers: OWN_SECRET }, 'none was made or changed'],
  ['no login', { isLoggedOut: true }, 'npx wrangler login'],
  ['a refused upload', { fault: 'deploy' }, 'was not deployed'],
  ['a question answered with no', { fault: 'declined' }, 'was not deployed'],
  ['a listing that is cut short', { fault: 'garbled list', workers: OWN_SECRET }, 'none was made or changed'],
]

test.each(STOPS)('a deploy stops at %s, and changes no secret', async (_what, account, message) => {
  const { workers, deploy } = accountWith(account)
  expect(await deploy()).toEqual({ code: 1, output: expect.stringContaining(message) })
  expect(workers()).toEqual(account.workers ?? {})
})

test('a secret that may have been stored is shown', async () => {
  const { workers, deploy } = accountWith({ fault: 'lost reply to put' })
  expect(await deploy()).toEqual({
    code: 1,
    output: expect.stringContaining(workers().drawroom.OWNER_SECRET),
  })
})

test.each([
  [['https://drawroom.me.workers.dev', 'schedule: 0 0 * * *'], 'https://drawroom.me.workers.dev'],
  [['https://drawroom.me.workers.dev', 'draw.example.com (custom domain)'], 'https://draw.example.com'],
  [['example.com/* (zone name: example.com)'], 'https://example.com'],
  [
    ['*.example.com/*', 'example.com/draw/*', 'a.example.com (custom domain) [production: disabled]'],
    undefined,
  ],
])('the address among %j is %s', (targets, address) => {
  expect(addressAmong(targets)).toBe(address)
})
