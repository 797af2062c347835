import type { Client } from '../protocol/client.ts'
import type { Board } from '../protocol/operations/boards.ts'

/**
 * Refreshes listed boards, since the list lags edits by some seconds. Only on the project's own server, where
 * calls are cheap.
 */
export async function upToDate(
  { call, own }: { call: Client; own?: object },
  listed: Board[],
): Promise<Board[]> {
  if (!own) return listed
  const boards: Board[] = []
  for (const board of listed) {
    const asking = call('getBoard', { board: board.id }).then(({ clock: _, ...now }) => now)
    boards.push(await asking.catch(() => board))
  }
  return boards
}
