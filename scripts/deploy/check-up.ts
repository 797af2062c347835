import { spawnSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Findings } from '../../cli/doctor/examine.ts'
import { healthOf } from '../../cli/server/health.ts'
import { VERSION } from '../../protocol/version.ts'
import { fromRoot } from '../paths.ts'

/** Milliseconds that a new address, version or secret may take to reach the nearest of Cloudflare's servers. */
const PATIENCE = 90_000
const RETRY = 500

async function waitUntilServing(url: string): Promise<void> {
  for (const until = Date.now() + PATIENCE; Date.now() < until; await sleep(RETRY)) {
    if ((await healthOf(url).catch(() => undefined))?.version === VERSION) return
  }
}

/** Runs `drawroom doctor` on the server, prints its checks, and returns whether they passed. `newSecret` is given if this deploy made one. */
export async function checkUp(url: string, newSecret: string | undefined): Promise<boolean> {
  console.log(`\nChecking ${url} …`)
  await waitUntilServing(url)
  const env = { ...process.env, ...(newSecret && { OWNER_SECRET: newSecret, DRAWROOM_TOKEN: '' }) }
  const { stdout } = spawnSync(
    process.execPath,
    [fromRoot('dist/cli/bin.js'), 'doctor', '--json', '--url', url],
    {
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  const { checks } = JSON.parse(stdout || '{}') as Partial<Findings>
  if (!checks) return false

  const canSignIn = Boolean(env.OWNER_SECRET || env.DRAWROOM_TOKEN)
  const made = checks.filter(({ name, status }) => status !== 'skipped' && (canSignIn || name !== 'access'))
  for (const { name, status, detail } of made) console.log(`  ${name} ${status}: ${detail}`)
  if (!canSignIn)
    console.log('  To check drawing and pictures too, set OWNER_SECRET or DRAWROOM_TOKEN when you deploy.')
  return made.every(({ status }) => status === 'passed')
}
