import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Mode } from '../../protocol/config.ts'
import { connectLines } from '../../protocol/connect.ts'
import { openInBrowser } from '../browser.ts'
import { asAgent, clientOf, signIn } from '../caller.ts'
import { drawDemo } from '../demo/draw-demo.ts'
import { Failure } from '../failure.ts'
import { folderOf } from '../mirror/folder.ts'
import { keepMirror } from '../mirror/keep.ts'
import { makeDataFolder, type Project } from '../project.ts'
import { settingsOf } from '../settings.ts'
import { report } from '../terminal.ts'
import { findServer } from './background.ts'
import { type Claim, tryClaim } from './claim.ts'
import { startServer } from './launch.ts'
import { refuseShortSecret } from './short-secret.ts'

export interface ServeOptions {
  port: number
  open: boolean
  mirror: boolean
  demo?: boolean
  expose?: boolean
  json?: boolean
}

/** Runs a project's server in this process's care, until a signal ends it. */
export async function serve(project: Project, options: ServeOptions): Promise<void> {
  refuseShortSecret(project.root)
  const claim = await claimOf(project.data)
  const stopping = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort())
  try {
    await run(project, options, claim, stopping)
  } catch (error) {
    // A start that was interrupted has not failed.
    if (error !== stopping.signal.reason) throw error
  } finally {
    claim.release()
  }
}

async function claimOf(data: string): Promise<Claim> {
  makeDataFolder(data)
  for (;;) {
    const claim = tryClaim(data)
    if (claim) return claim
    const other = await findServer(data)
    if (other)
      throw new Failure(
        'failed',
        `Drawroom is already running on ${data}, at ${other.url}. Use that, end it with \`drawroom stop\`, or choose another folder with --data.`,
      )
  }
}

async function run(
  project: Project,
  options: ServeOptions,
  claim: Claim,
  stopping: AbortController,
): Promise<void> {
  const settings = settingsOf(project.root)
  const secret = settings.OWNER_SECRET
  if (options.expose && !secret)
    throw new Failure(
      'usage',
      '--expose needs OWNER_SECRET. Without it, whoever reaches the port owns every board.',
    )
  const { signal } = stopping
  const stopped = once(signal, 'abort')
  const { url, instance, exited, stop } = await startServer({
    port: options.port,
    expose: options.expose,
    ...project,
    settings,
    signal,
  })
  let mirror: { finish(): Promise<void> } | undefined
  try {
    const ready = {
      url,
      instance,
      mirror: options.mirror ? await signIn(url, 'Project files', secret) : undefined,
    }
    // Boards come back from their files before any command is let in.
    if (options.mirror) mirror = await keepMirror(project, ready)
    const demo =
      options.demo &&
      (await drawDemo(clientOf(url, secret ? await signIn(url, 'Demo', secret) : asAgent('Demo'))))
    signal.throwIfAborted()
    claim.announce(ready)

    const facts: Facts = {
      url,
      mode: secret ? 'hosted' : 'local',
      data: project.data,
      mirror: mirror && folderOf(project),
      demo: demo || undefined,
    }
    report(options, facts, greeting(facts))
    if (options.open) await openInBrowser(demo || url)
    await Promise.race([stopped, exited, folderDeleted(claim)])
    if (signal.aborted) return
    throw new Failure(
      'failed',
      claim.isHeld()
        ? 'The server ended by itself.'
        : `${project.data} was deleted, so the server has stopped.`,
    )
  } finally {
    await mirror?.finish()
    await stop()
  }
}

/** Nothing could find or stop the server after that. */
async function folderDeleted(claim: Claim): Promise<void> {
  while (claim.isHeld()) await sleep(1000, undefined, { ref: false })
}

interface Facts {
  url: string
  mode: Mode
  data: string
  /** The folder of the boards' files. */
  mirror?: string
  /** The demo board's link. */
  demo?: string
}

function greeting({ url, mode, data, mirror, demo }: Facts): string {
  const { host, line } = connectLines(url, mode)[0]!
  return [
    `\nDrawroom is running at ${url}\n`,
    ...(mode === 'hosted' ? ['It is in hosted mode: sign in with OWNER_SECRET.\n'] : []),
    ...(demo ? [`The demo board: ${demo}\n`] : []),
    `Connect ${host}:\n  ${line}\n`,
    `Any MCP client: ${url}/mcp`,
    `Boards are stored in ${data}${mirror ? `, and saved as files in ${mirror}` : ''}. Ctrl-C stops the server.\n`,
  ].join('\n')
}
