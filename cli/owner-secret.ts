import type { Project } from './project.ts'
import { findServer, type Running } from './server/background.ts'
import { HOST } from './server/ports.ts'
import { settingsOf } from './settings.ts'

/** A server that a project's command is about to call. */
export interface Target {
  project: Project
  origin: string
  /** The project's own server. Missing if the server was named by `--url`. */
  own?: Running
}

/**
 * Whether the origin is the project's running server, also when `--url` names it. It goes by the address that the
 * server recorded, because any program can repeat what `/health` says.
 */
export async function isOwnServer({ project, origin, own }: Target): Promise<boolean> {
  if (own) return true
  if (!['localhost', HOST].includes(new URL(origin).hostname)) return false
  const running = await findServer(project.data)
  return running?.url === origin.replace(HOST, 'localhost')
}

/** The secret in `.dev.vars` is that of the project's own server. Any other gets only one from the environment. */
export const ownerSecretFor = async (target: Target): Promise<string | undefined> =>
  (await isOwnServer(target))
    ? settingsOf(target.project.root).OWNER_SECRET
    : process.env.OWNER_SECRET || undefined
