import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import { Failure } from '../failure.ts'
import { fromPackage } from '../package-files.ts'
import type { Settings } from '../settings.ts'
import { warn } from '../terminal.ts'
import { writeConfigs } from './configs.ts'
import { isServing } from './health.ts'
import { HOST, tryPort } from './ports.ts'

export interface Server {
  url: string
  /** What its `/health` says, and no other server's does. */
  instance: string
  exited: Promise<void>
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

export const START_PATIENCE = 90_000
const STOP_PATIENCE = 5000

interface Launch {
  port: number
  data: string
  /** With `OWNER_SECRET` the server runs in hosted mode, and otherwise in local mode. */
  settings?: Settings
  /** Gives up the start. */
  signal?: AbortSignal
}

/** Runs both Workers under wrangler, and waits until they answer. The caller sees to it that `data` has no other. */
export async function startServer({ port: wanted, data, settings = {}, signal }: Launch): Promise<Server> {
  const port = await tryPort(wanted)
  const url = `http://localhost:${port}`
  const instance = crypto.randomUUID()
  const scratch = join(data, 'wrangler')
  rmSync(scratch, { recursive: true, force: true })
  const vars = { INSTANCE: instance, ...(!settings.OWNER_SECRET && { LOCAL_MODE: 'true' }) }
  const configs = writeConfigs(scratch, vars, Object.keys(settings))

  const wrangler = spawn(
    process.execPath,
    [
      ...['--no-warnings', '--require', fromPackage('dist/cli/tether.cjs')],
      createRequire(import.meta.url).resolve('wrangler'),
      ...['dev', '--local', ...configs.flatMap((config) => ['--config', config])],
      ...['--ip', HOST, '--port', String(port), '--inspector-port', '0', '--persist-to', data],
      ...['--log-level', 'warn', '--show-interactive-dev-session=false'],
    ],
    {
      cwd: scratch,
      // In a group of its own, Ctrl-C does not reach it before the boards' files are saved.
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: {
        ...process.env,
        ...WRANGLER_ENV,
        ...settings,
        // These may be set for the project's own Workers.
        CLOUDFLARE_ENV: undefined,
        CLOUDFLARE_LOAD_DEV_VARS_FROM_DOT_ENV: undefined,
        // A registry of its own, or two servers on one machine would find each other's Workers by name.
        WRANGLER_REGISTRY_PATH: join(scratch, 'registry'),
        // What a killed wrangler leaves behind is then cleared by the next start.
        TMPDIR: scratch,
        WRANGLER_LOG_PATH: join(scratch, 'logs'),
      },
    },
  )
  for (const input of [wrangler.stdout!, wrangler.stderr!])
    createInterface({ input }).on('line', (line) => warn(stripVTControlCharacters(line)))

  const killGroup = (): void => {
    try {
      process.kill(-wrangler.pid!, 'SIGKILL')
    } catch {
      // None of it is left.
    }
  }
  // workerd would outlive a wrangler that was killed.
  wrangler.once('exit', killGroup)
  const exited = once(wrangler, 'close').then(() => {})
  const stop = async (): Promise<void> => {
    wrangler.kill('SIGTERM')
    const timer = setTimeout(killGroup, STOP_PATIENCE)
    await exited
    clearTimeout(timer)
  }

  const deadline = Date.now() + START_PATIENCE
  while (!(await isServing(url, instance))) {
    if (wrangler.exitCode !== null || wrangler.signalCode || signal?.aborted || Date.now() > deadline) {
      await stop()
      signal?.throwIfAborted()
      throw new Failure('failed', 'The server did not start. What wrangler printed above says why.')
    }
    await sleep(50)
  }
  return { url, instance, exited, stop }
}
