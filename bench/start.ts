import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { WRANGLER_ENV } from '../scripts/wrangler-env.ts'
import { HOST, tryPort } from '../cli/server/ports.ts'
import { checked, createClient } from '../protocol/client.ts'
import { fromRoot } from '../scripts/paths.ts'
import { compared, timed } from './samples.ts'

const ROUNDS = 7
const PATIENCE = 90_000

interface Start {
  /** Node's arguments, for an empty folder. */
  args(folder: string, port: string): string[]
  firstRequest(origin: string): Promise<unknown>
}

const STARTS: Record<string, Start> = {
  'drawroom serve, to the first shape': {
    args: (_, port) => [fromRoot('dist/cli/bin.js'), 'serve', '--port', port],
    firstRequest: (origin) =>
      createClient(origin)('draw', { board: 'First', create: true, shapes: [{ id: 'a', text: 'Hello' }] }),
  },
  'wrangler dev, to hello': {
    args(folder, port) {
      writeFileSync(join(folder, 'index.js'), "export default { fetch: () => new Response('Hello') }")
      writeFileSync(
        join(folder, 'wrangler.toml'),
        'name = "hello"\nmain = "index.js"\ncompatibility_date = "2026-12-01"',
      )
      const wrangler = fromRoot('node_modules/wrangler/bin/wrangler.js')
      return [wrangler, 'dev', '--local', '--ip', HOST, '--port', port, '--inspector-port', '0']
    },
    firstRequest: (origin) => fetch(origin).then(checked),
  },
}

/** Milliseconds from starting the process to the first request that succeeds. */
async function timeOf({ args, firstRequest }: Start): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'drawroom-bench-'))
  const port = await tryPort(0)
  const child = spawn(process.execPath, args(folder, String(port)), {
    cwd: folder,
    stdio: 'ignore',
    env: {
      ...process.env,
      ...WRANGLER_ENV,
      CI: 'true',
      OWNER_SECRET: '',
      WRANGLER_REGISTRY_PATH: join(folder, 'registry'),
    },
  })
  const exited = once(child, 'exit')
  const deadline = Date.now() + PATIENCE
  const attempt = (): Promise<unknown> =>
    firstRequest(`http://${HOST}:${port}`).catch((error: unknown) =>
      child.exitCode === null && Date.now() < deadline ? sleep(25).then(attempt) : Promise.reject(error),
    )
  try {
    return await timed(attempt)
  } finally {
    child.kill('SIGTERM')
    await exited
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}

export async function starts(): Promise<void> {
  const entries = Object.entries(STARTS)
  const samples = new Map(entries.map(([name]) => [name, [] as number[]]))
  // The first round fills the system's file cache, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, start] of round % 2 ? entries : entries.toReversed()) {
      const time = await timeOf(start)
      if (round > 0) samples.get(name)!.push(time)
    }
  }
  console.log('A start in an empty project, against a hello-world Worker. The aim is 1.5× at most.')
  console.table(compared(samples))
}
