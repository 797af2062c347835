import type { Board } from '../../protocol/operations/boards.ts'
import { quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import type { BoardFile } from './folder.ts'
import { keepBoth, load } from './load.ts'
import { type Pass, snapshotOf } from './pass.ts'
import { save } from './save.ts'

export interface ReconcileOptions {
  /** Ask the board itself, since the list of boards lags edits by some seconds. */
  isFresh: boolean
  /** Write a file that was removed, though the board has not changed. */
  isAsked: boolean
  force: boolean
}

/** Syncs one board and its file, according to which has changed since they last agreed. */
export async function reconcile(
  pass: Pass,
  listed: Board,
  file: BoardFile | undefined,
  options: ReconcileOptions,
): Promise<void> {
  const { id } = listed
  const base = pass.state.bases[id]
  if (file?.fault && !options.force) {
    const meanwhile = `Until then ${quote(listed.title)} is not saved to it; \`drawroom save ${id} --force\` overwrites it.`
    throw new Failure('conflict', `${file.fault} ${meanwhile}`)
  }
  if (base && file) base.name = file.name
  const isFileChanged = file !== undefined && file.summary?.digest !== base?.digest
  // Compare with `!==`, since a restore can move `updatedAt` backwards.
  const isEdited = ({ updatedAt, shapes }: Board): boolean =>
    base ? updatedAt !== base.updatedAt : shapes > 0
  // A missing file may be on another branch, so it is rewritten only after an edit or on request.
  const isDue = isFileChanged || Boolean(file?.fault) || (options.isAsked && !file && base !== undefined)
  if (!isDue && !options.isFresh && !isEdited(listed)) return
  const board = await pass.call('getBoard', { board: id })
  if (!isDue && !isEdited(board)) return

  const snapshot = await snapshotOf(pass, board)
  const { digest, shapes } = snapshot.summary
  if (!file || file.fault) return save(pass, snapshot, file, options.force)
  if (digest === file.summary?.digest)
    pass.state.bases[id] = { name: file.name, digest, updatedAt: board.updatedAt }
  else if (!isFileChanged) save(pass, snapshot, file, options.force)
  else if (isEdited(board) && digest !== base?.digest && shapes > 0) await keepBoth(pass, snapshot, file)
  else await load(pass, snapshot, file)
}
