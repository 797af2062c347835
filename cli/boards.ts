import type { Client } from '../protocol/client.ts'
import type { Board } from '../protocol/operations/boards.ts'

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
