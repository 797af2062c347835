import { connect, type Connection } from '../connection.ts'
import type { Options } from '../options.ts'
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
