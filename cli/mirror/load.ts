import { LIMITS } from '../../protocol/limits.ts'
import { type Board, boardTitle } from '../../protocol/operations/boards.ts'
import { isProblem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { parseDrawing, stableText } from './drawing.ts'
import { type BoardFile, bytesOf, shown, stemOf } from './folder.ts'
import type { Pass, Snapshot } from './pass.ts'
import { keepVersion } from './versions.ts'

/** Loads a file into its board. */

/** A copy of another board's file has that board's title too, and goes by its own name instead. */
function titleOf({ boards }: Pass, { name, summary }: BoardFile, board?: Board): string | undefined {
  const isCopy = boards.some(
    ({ id, title }) => id === summary?.id && id !== board?.id && title === summary.title,
  )
  return (isCopy ? undefined : summary?.title) ?? board?.title ?? boardTitle.safeParse(stemOf(name)).data
}

/** Fails as `stale` if the board has moved on from `clock`. */
async function replace(pass: Pass, board: Board, clock: number, file: BoardFile): Promise<void> {
  const { call, project, state } = pass
  const { name } = file
  const drawing = parseDrawing(bytesOf(project, file), shown(name))
  const input = { board: board.id, name: 'board.tldr', replace: true, expect: clock }
  const loaded = await call('import', { ...input, file: new Blob([JSON.stringify(drawing)]) }).catch(
    (error: unknown) => {
      if (!(['bad_file', 'too_large', 'invalid_change'] as const).some((code) => isProblem(error, code)))
        throw error
      // It is not tried again until it changes.
      file.fault = `${shown(name)} cannot be loaded. ${(error as Error).message}`
      throw new Failure('failed', file.fault)
    },
  )
  const base = (state.bases[board.id] = { name, digest: file.summary!.digest, updatedAt: '' })
  pass.news.push(...loaded.repairs.map((repair) => `Repaired while loading ${shown(name)}: ${repair}`))

  const title = titleOf(pass, file, board)!
  if (title !== board.title) await call('renameBoard', { board: board.id, title })
  // Mark the board as unedited, so that the file is not rewritten in our formatting until the next edit.
  const now = await call('getBoard', { board: board.id })
  if (now.clock === loaded.clock && now.title === title) base.updatedAt = now.updatedAt
}

/** Creates a board for a file that has none, with its old id if that is free. */
export async function restore(pass: Pass, file: BoardFile): Promise<void> {
  const { call, boards, state } = pass
  const stated = file.summary?.id
  const id = boards.some((board) => board.id === stated) ? undefined : stated
  const board = await call('createBoard', { id, title: titleOf(pass, file) })
  try {
    await replace(pass, board, (await call('getBoard', { board: board.id })).clock, file)
    boards.push(board)
  } catch (error) {
    const isUnused = !state.bases[board.id] && (await call('getBoard', { board: board.id })).shapes === 0
    if (isUnused) await call('deleteBoard', { board: board.id })
    throw error
  }
}

/** For a file that has changed while its board has not. */
export async function load(pass: Pass, { board, drawing }: Snapshot, file: BoardFile): Promise<void> {
  const kept = keepVersion(pass.project, board.id, 'load', stableText(drawing))
  await replace(pass, board, board.clock, file)
  pass.news.push(
    `${shown(file.name)} changed, and ${quote(board.title)} now shows it. The board as it was: ${kept}`,
  )
}

/** Handles a conflict: the board is copied, then replaced by the file, since that may hold a teammate's commit. */
export async function keepBoth(pass: Pass, { board }: Snapshot, file: BoardFile): Promise<void> {
  const { call, state } = pass
  const suffix = ` (conflict ${new Date().toISOString().slice(0, 19).replace('T', ' ')})`
  const title = clip(board.title, LIMITS.titleLength - suffix.length) + suffix
  const copy = await call('duplicateBoard', { board: board.id, title })
  try {
    await replace(pass, board, board.clock, file)
  } catch (error) {
    // After any other failure the board may have been replaced, and the copy is needed.
    if (file.fault || isProblem(error, 'stale')) await call('deleteBoard', { board: copy.id })
    throw error
  }
  pass.boards.push(copy)
  const text = `${shown(file.name)} and its board had both changed. ${quote(board.title)} now shows the file, and the edits made here are in ${quote(title)}. Take what you need from that board, then delete or rename it.`
  state.copies.push({ id: copy.id, title, text })
  pass.news.push(text)
}
