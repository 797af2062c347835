import type { Board } from '../../protocol/operations/boards.ts'
import { quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { stampSources } from '../sources/report.ts'
import type { BoardFile } from './folder.ts'
import { load, loadMerged } from './load.ts'
import { snapshotOf, type Pass, type Snapshot } from './pass.ts'
import { save } from './save.ts'
import { hasBase, keepBase } from './versions.ts'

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
    base ? updatedAt !== base.updatedAt || !hasBase(pass.project, id) : shapes > 0
  // A missing file may be on another branch, so it is rewritten only after an edit or on request.
  const isDue = isFileChanged || Boolean(file?.fault) || (options.isAsked && !file && base !== undefined)
  if (!isDue && !options.isFresh && !isEdited(listed)) return
  const board = await pass.call('getBoard', { board: id })
  if (!isDue && !isEdited(board)) return

  const snapshot = await snapshotOf(pass, board)
  const { digest, shapes } = snapshot.summary
  if (file && !file.fault && digest === file.summary?.digest) {
    keepBase(pass.project, id, JSON.stringify(snapshot.drawing))
    pass.state.bases[id] = { name: file.name, digest, updatedAt: board.updatedAt }
  } else if (!file || file.fault || !isFileChanged)
    save(pass, await stamped(pass, snapshot), file, options.force)
  else if (!isEdited(board) || digest === base?.digest || shapes === 0) await load(pass, snapshot, file)
  else {
    await loadMerged(pass, snapshot, file)
    await reconcile(pass, listed, file, { ...options, isFresh: true })
  }
}

/** The board once it has a fingerprint of the code behind each new link. */
async function stamped(pass: Pass, snapshot: Snapshot): Promise<Snapshot> {
  const { call, project } = pass
  const board = snapshot.board.id
  const isChanged = await stampSources(call, project.root, board, snapshot.drawing)
  return isChanged ? snapshotOf(pass, await call('getBoard', { board })) : snapshot
}
