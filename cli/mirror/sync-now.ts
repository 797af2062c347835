import { clientOf } from '../caller.ts'
import { connect, locate, type Connection } from '../connection.ts'
import { Failure } from '../failure.ts'
import type { Options } from '../options.ts'
import type { Project } from '../project.ts'
import { findServer } from '../server/background.ts'
import { tellNews } from './news.ts'
import { syncMirror, type SyncOptions } from './sync.ts'

/** Syncs now. The server would do so within a few seconds, but the next line of a script does not wait. */

async function sync({ project, own }: Connection, options?: SyncOptions): Promise<void> {
  if (!own?.mirror) return
  await syncMirror(project, own, options)
  await tellNews(project)
}

/** Connects, with any file that has just changed already loaded. */
export async function connectAndSync(options: Options): Promise<Connection> {
  const connection = await connect(options)
  await sync(connection)
  return connection
}

export const saveChanged = (connection: Connection, board?: string): Promise<void> =>
  sync(connection, { board, isThorough: board !== undefined })

/** For a command that reads the boards' files and needs no server. */
export async function syncIfRunning(project: Project): Promise<void> {
  const own = await findServer(project.data)
  if (own?.mirror) await syncMirror(project, own, { isThorough: true })
}

/** Connects to the project's own server as its mirror does, with every board and file in step. */
export async function connectAsMirror(options: Options): Promise<Connection> {
  if (options.url) throw new Failure('usage', "This works on the project's own boards, and takes no --url.")
  const place = await locate(options)
  const credentials = place.own?.mirror
  if (!credentials)
    throw new Failure(
      'failed',
      'This server was started without the mirror. Run `drawroom stop`, then this again.',
    )
  await syncMirror(place.project, place.own!, { isThorough: true })
  return { ...place, credentials, call: clientOf(place.origin, credentials) }
}
