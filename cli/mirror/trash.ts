import { isNoSuchBoard } from '../../protocol/board-id.ts'
import type { Board } from '../../protocol/operations/boards.ts'
import { quote } from '../../protocol/wording.ts'
import { type BoardFile, shown } from './folder.ts'
import type { Pass } from './pass.ts'

export const isTrashed = ({ call }: Pass, board: string): Promise<boolean> =>
  call('describeBoard', { board }).then(
    ({ trashedAt }) => trashedAt !== undefined,
    (error: unknown) => (isNoSuchBoard(error) ? false : Promise.reject(error)),
  )

/** Takes the board that a file names out of the trash, if it is there. */
export async function untrash(pass: Pass, { name, summary }: BoardFile): Promise<Board | undefined> {
  const id = summary?.id
  if (!id || !(await isTrashed(pass, id))) return undefined
  await pass.call('fileBoard', { board: id, trashed: false })
  const board = await pass.call('getBoard', { board: id })
  pass.boards.push(board)
  pass.news.push(`${shown(name)} is back, so ${quote(board.title)} was taken out of the trash.`)
  return board
}
