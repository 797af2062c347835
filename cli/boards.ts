import type { Client } from '../protocol/client.ts'
import type { Board } from '../protocol/operations/boards.ts'

export async function allBoards(call: Client): Promise<Board[]> {
  const boards: Board[] = []
  let cursor: string | undefined
  do {
    const page = await call('listBoards', { limit: 500, cursor })
    boards.push(...page.boards)
    cursor = page.cursor
  } while (cursor)
  return boards
}

/** The list hears of an edit some seconds later. The project's own server is near enough to ask each board. */
export async function upToDate(
  { call, own }: { call: Client; own?: object },
  listed: Board[],
): Promise<Board[]> {
  if (!own) return listed
  const boards: Board[] = []
  for (const board of listed) {
    const { clock: _, ...now } = await call('getBoard', { board: board.id }).catch(() => ({
      ...board,
      clock: 0,
    }))
    boards.push(now)
  }
  return boards
}
