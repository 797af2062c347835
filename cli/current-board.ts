import { basename, join } from 'node:path'
import { z } from 'zod'
import type { Output } from '../protocol/operations.ts'
import { type Board, boardTitle } from '../protocol/operations/boards.ts'
import { upToDate } from './boards.ts'
import { allBoards } from '../protocol/client.ts'
import type { Connection } from './connection.ts'
import { Failure } from './failure.ts'
import { readNote, writeNote } from './files.ts'
import { withLock } from './lock.ts'
import { makeDataFolder } from './project.ts'

const noteOf = ({ project }: Connection): string => join(project.data, 'current.json')
/** A key for the server. The project's own is not keyed by its address, since its port can change. */
export const serverOf = ({ own, origin }: Pick<Connection, 'own' | 'origin'>): string =>
  own ? 'own' : origin
const chosen = (connection: Connection): Record<string, string> =>
  readNote(noteOf(connection), z.record(z.string(), z.string())) ?? {}

export function makeCurrent(connection: Connection, board: string): void {
  makeDataFolder(connection.project.data)
  writeNote(noteOf(connection), { ...chosen(connection), [serverOf(connection)]: board })
}

/** The board that `open` last showed, or else the one that changed last. */
export async function currentAmong(connection: Connection, boards: Board[]): Promise<Board | undefined> {
  const id = chosen(connection)[serverOf(connection)]
  const byChange = (a: Board, b: Board): number => b.updatedAt.localeCompare(a.updatedAt)
  return boards.find((board) => board.id === id) ?? (await upToDate(connection, boards)).toSorted(byChange)[0]
}

export async function currentBoard(connection: Connection): Promise<string> {
  const board = await currentAmong(connection, await allBoards(connection.call))
  if (board) return board.id
  throw new Failure('failed', 'There is no board yet. `drawroom open` or `drawroom draw` makes one.')
}

/** The board that the command line names, or else the one that `otherwise` picks. */
export const namedBoard = async (
  connection: Connection,
  { board }: { board?: string },
  otherwise = currentBoard,
): Promise<Output<'getBoard'>> =>
  connection.call('getBoard', { board: board ?? (await otherwise(connection)) })

/** The first board is named after the project. */
export async function currentOrFirstBoard(connection: Connection): Promise<string> {
  const { call, project } = connection
  makeDataFolder(project.data)
  // Lock, so that commands that start together create only one board.
  return withLock(join(project.data, 'current.lock'), async () => {
    const title = boardTitle.safeParse(basename(project.root)).data
    const current = await currentAmong(connection, await allBoards(call))
    return (current ?? (await call('createBoard', { title }))).id
  })
}

/** The default board for a write. On a remote server it must have been chosen, since the latest board may be anyone's. */
export async function boardToChange(connection: Connection): Promise<string> {
  const board = connection.own
    ? await currentOrFirstBoard(connection)
    : chosen(connection)[serverOf(connection)]
  if (board) return board
  throw new Failure('usage', 'Say which board with --board, or choose one first with `drawroom open BOARD`.')
}
