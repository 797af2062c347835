import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fromRoot, ROOT } from './paths.ts'

/** A reason not to start that the user can act on. */
export class CannotStart extends Error {}

export interface Server {
  url: string
  /** Settles with wrangler's exit code. */
  exited: Promise<number>
  stop(): Promise<void>
}

export const WRANGLER_ENV = {
  // wrangler's local tracing cuts sync throughput to a third.
  X_LOCAL_OBSERVABILITY: 'false',
  // Its storage browser would be a way round the Host and Origin checks.
  X_LOCAL_EXPLORER: 'false',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
}

const HOST = '127.0.0.1'
const SETTINGS = ['TLDRAW_LICENSE_KEY']
const PATIENCE = 90_000

/** Binds a port and lets it go. Port 0 gives one that is free. */
export async function tryPort(port: number): Promise<number> {
  const probe = createServer().listen(port, HOST)
  try {
    await once(probe, 'listening')
  } catch (error) {
    const why =
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'is already in use' : 'cannot be used'
    throw new CannotStart(
      `Port ${port} ${why}. Stop what is on it, or choose another: npm start -- --port ${port < 1024 ? 8787 : port + 1}`,
    )
  }
  const bound = (probe.address() as { port: number }).port
  await once(probe.close(), 'close')
  return bound
}

/** Two servers on one folder would each think that they alone hold a board. */
async function claim(data: string, url: string): Promise<() => void> {
  const file = join(data, 'server.json')
  mkdirSync(data, { recursive: true })
  let other: { pid: number; url: string } | undefined
  try {
    other = JSON.parse(readFileSync(file, 'utf8')) as typeof other
    process.kill(other!.pid, 0)
  } catch {
    // There is no such file, or its server was killed.
    other = undefined
  }
  if (other && (await isUp(other.url))) {
    throw new CannotStart(
      `Drawroom is already running on ${data}, at ${other.url}. Use that, or choose another folder with --data.`,
    )
  }
  writeFileSync(file, JSON.stringify({ pid: process.pid, url }))
  return () => rmSync(file, { force: true })
}

const isUp = (url: string): Promise<boolean> =>
  fetch(`${url.replace('localhost', HOST)}/health`, { signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  )

/** Runs both Workers under wrangler, in local mode, and waits until they answer. */
export async function startServer({ port: wanted, data }: { port: number; data: string }): Promise<Server> {
  const port = await tryPort(wanted)
  const url = `http://localhost:${port}`
  const release = await claim(data, url)
  const vars = [
    'LOCAL_MODE:true',
    ...SETTINGS.filter((name) => process.env[name]).map((name) => `${name}:${process.env[name]}`),
  ]
  const wrangler = spawn(
    process.execPath,
    [
      fromRoot('node_modules/wrangler/wrangler-dist/cli.js'),
      ...['dev', '--local', '--config', 'wrangler.toml', '--config', 'studio/wrangler.toml'],
      ...['--ip', HOST, '--port', String(port), '--inspector-port', '0', '--persist-to', data],
      ...['--log-level', 'warn', '--show-interactive-dev-session=false'],
      ...vars.flatMap((setting) => ['--var', setting]),
    ],
    // A registry of its own, or two servers on one machine would find each other's Workers by name.
    {
      cwd: ROOT,
      stdio: ['ignore', 'inherit', 'inherit'],
      env: { ...process.env, ...WRANGLER_ENV, WRANGLER_REGISTRY_PATH: join(data, 'registry') },
    },
  )
  const exited = once(wrangler, 'exit')
    .then(([code]) => (code as number | null) ?? 1)
    .finally(release)
  const stop = async (): Promise<void> => {
    wrangler.kill('SIGTERM')
    await exited
  }
  process.once('exit', () => wrangler.kill('SIGTERM'))

  for (const deadline = Date.now() + PATIENCE; !(await isUp(url)); await sleep(50)) {
    if (wrangler.exitCode === null && wrangler.signalCode === null && Date.now() < deadline) continue
    await stop()
    throw new CannotStart('The server did not start. What wrangler printed above says why.')
  }
  return { url, exited, stop }
}
