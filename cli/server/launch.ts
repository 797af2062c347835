import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, rmSync } from 'node:fs'
import { enableCompileCache } from 'node:module'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import { Failure } from '../failure.ts'
import { fromPackage } from '../package-files.ts'
import type { Settings } from '../settings.ts'
import { warn } from '../terminal.ts'
import { HOST, tryPort } from './ports.ts'
import type { Orders } from './runtime.ts'

export interface Server {
  url: string
  /** What its `/health` says, and no other server's does. */
  instance: string
  exited: Promise<void>
  stop(): Promise<void>
}

export const START_PATIENCE = 90_000
const STOP_PATIENCE = 5000

interface Launch {
  port: number
  /** Whether other machines may reach it. */
  expose?: boolean
  data: string
  /** The project's root folder, if it has one. */
  root?: string
  /** With `OWNER_SECRET` the server runs in hosted mode, and otherwise in local mode. */
  settings?: Settings
  /** Gives up the start. */
  signal?: AbortSignal
}

/** Runs both Workers, and waits until they answer. The caller sees to it that `data` has no other server. */
export async function startServer(launch: Launch, retries = 2): Promise<Server> {
  const { port: wanted, expose, data, root, settings = {}, signal } = launch
  const port = await tryPort(wanted)
  const instance = crypto.randomUUID()
  const scratch = join(data, 'runtime-scratch')
  rmSync(scratch, { recursive: true, force: true })
  mkdirSync(scratch, { recursive: true })

  const runtime = fork(fromPackage('dist/cli/runtime.js'), {
    cwd: scratch,
    execArgv: [],
    // In a group of its own, Ctrl-C does not reach it before the boards' files are saved.
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: {
      ...process.env,
      // What a killed runtime leaves behind is then cleared by the next start.
      TMPDIR: scratch,
      NODE_COMPILE_CACHE: enableCompileCache().directory,
    },
  })
  const vars = { ...settings, INSTANCE: instance, ...(!settings.OWNER_SECRET && { LOCAL_MODE: 'true' }) }
  runtime.send({ host: expose ? '0.0.0.0' : HOST, port, data, root, vars } satisfies Orders)
  for (const input of [runtime.stdout!, runtime.stderr!])
    createInterface({ input }).on('line', (line) => warn(stripVTControlCharacters(line)))

  const killGroup = (): void => {
    try {
      process.kill(-runtime.pid!, 'SIGKILL')
    } catch {
      // None of it is left.
    }
  }
  // workerd would outlive a runtime that was killed.
  runtime.once('exit', killGroup)
  const exited = once(runtime, 'close').then(() => {})
  const stop = async (): Promise<void> => {
    runtime.kill('SIGTERM')
    const timer = setTimeout(killGroup, STOP_PATIENCE)
    await exited
    clearTimeout(timer)
  }

  const patience = AbortSignal.any([AbortSignal.timeout(START_PATIENCE), ...(signal ? [signal] : [])])
  const isReady = await Promise.race([once(runtime, 'message', { signal: patience }), exited]).catch(
    () => false,
  )
  if (isReady) return { url: `http://localhost:${port}`, instance, exited, stop }
  await stop()
  signal?.throwIfAborted()
  // The system may have handed the free port to another program since it was found.
  if (wanted === 0 && retries > 0 && !patience.aborted) return startServer(launch, retries - 1)
  throw new Failure('failed', 'The server did not start. What is printed above says why.')
}
