import { type Board, boardTitle } from '../../protocol/operations/boards.ts'
import { isProblem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { Failure, failureOf } from '../failure.ts'
import { textOf } from '../files.ts'
import { sidesInIndex } from '../git/unmerged.ts'
import type { Project } from '../project.ts'
import { parseDrawing, stableText, summaryOf, type Drawing } from './drawing.ts'
import { bytesOf, hashOf, shown, stemOf, type BoardFile } from './folder.ts'
import { withMediaEmbedded } from './media.ts'
import type { Pass, Snapshot } from './pass.ts'
import { swap } from './swap.ts'
import { keepBase, keepVersion, readBase } from './versions.ts'

/** Loads a file into its board. */

/** A copy of another board's file has that board's title too, and goes by its own name instead. */
function titleOf({ boards }: Pass, { name, summary }: BoardFile, board?: Board): string | undefined {
  const isCopy = boards.some(
    ({ id, title }) => id === summary?.id && id !== board?.id && title === summary.title,
  )
  return (isCopy ? undefined : summary?.title) ?? board?.title ?? boardTitle.safeParse(stemOf(name)).data
}

const drawingIn = (project: Project, file: BoardFile): Drawing => {
  const name = shown(file.name)
  return parseDrawing(
    Buffer.from(withMediaEmbedded(project, textOf(bytesOf(project, file), name), name)),
    name,
  )
}

/** It is not tried again until it changes. */
function unloadable(file: BoardFile, error: unknown): Failure {
  file.fault = `${shown(file.name)} cannot be loaded. ${failureOf(error).message}`
  return new Failure('failed', file.fault)
}

/** Makes the board its file, or a merge with that. Fails as `stale` if the board has been edited since it was read. */
async function replace(
  pass: Pass,
  board: Snapshot['board'],
  file: BoardFile,
  merged?: Drawing,
): Promise<void> {
  const { call, project, state } = pass
  const { name } = file
  const inFile = drawingIn(project, file)
  const drawing = merged ?? inFile
  const input = {
    board: board.id,
    name: 'board.tldr',
    replace: true,
    expect: board.clock,
    updatedAt: board.updatedAt,
  }
  const loaded = await call('import', { ...input, file: new Blob([JSON.stringify(drawing)]) }).catch(
    (error: unknown) => {
      if (!(['bad_file', 'too_large', 'invalid_change'] as const).some((code) => isProblem(error, code)))
        throw error
      throw unloadable(file, error)
    },
  )
  keepBase(project, board.id, JSON.stringify(inFile))
  const base = (state.bases[board.id] = { name, digest: file.summary!.digest, updatedAt: '' })
  pass.news.push(...loaded.repairs.map((repair) => `Repaired while loading ${shown(name)}: ${repair}`))

  const title = (merged ? summaryOf(merged).title : titleOf(pass, file, board)) ?? board.title
  if (title !== board.title) await call('renameBoard', { board: board.id, title })
  // Mark the board as unedited, so that the file is not rewritten in our formatting until the next edit.
  const now = await call('getBoard', { board: board.id })
  if (!merged && now.clock === loaded.clock && now.title === title) base.updatedAt = now.updatedAt
}

/** Creates a board for a file that has none, with its old id if that is free. */
export async function restore(pass: Pass, file: BoardFile): Promise<void> {
  const { call, boards, state } = pass
  const stated = file.summary?.id
  const id = boards.some((board) => board.id === stated) ? undefined : stated
  const board = await call('createBoard', { id, title: titleOf(pass, file) })
  try {
    await replace(pass, await call('getBoard', { board: board.id }), file)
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
  await replace(pass, board, file)
  pass.news.push(
    `${shown(file.name)} changed, and ${quote(board.title)} now shows it. The board as it was: ${kept}`,
  )
}

/** For a file and a board that have both changed. The board is then ahead of its file. */
export async function loadMerged(pass: Pass, { board, drawing }: Snapshot, file: BoardFile): Promise<void> {
  const { project, state } = pass

  // If no base was kept, the board may differ from it only in metadata that its file never had.
  const bare = {
    ...drawing,
    records: drawing.records.map((record) =>
      record.typeName === 'document' ? { ...record, meta: {} } : record,
    ),
  }
  const base = [readBase(project, board.id), bare].find(
    (each) => each && summaryOf(each).digest === state.bases[board.id]?.digest,
  )
  const theirs = drawingIn(project, file)
  const merged = await import('../merge/merge-drawings.ts')
    .then(({ mergeDrawings }) => mergeDrawings({ base, ours: drawing, theirs }, 'the merge'))
    .catch((error: unknown) => Promise.reject(unloadable(file, error)))
  const kept = keepVersion(project, board.id, 'load', stableText(drawing))
  await replace(pass, board, file, merged.drawing)
  pass.news.push(
    `${shown(file.name)} and its board had both changed, and are now merged. The board as it was: ${kept}`,
  )
}

/** Replaces a file that has git's conflict markers with a merge of the versions in git's index. Returns whether git had them. */
export async function mergeFromIndex({ project, news }: Pass, file: BoardFile): Promise<boolean> {
  const path = shown(file.name)
  const sides = sidesInIndex(project.root, path)
  if (!sides) return false
  const { drawing, conflicts } = (await import('../merge/merge-drawings.ts')).mergeDrawings(sides, path)
  const text = stableText(drawing)
  keepVersion(project, summaryOf(drawing).id ?? 'unknown', 'force', bytesOf(project, file))
  swap(project, file, { name: file.name, text, hash: hashOf(text) })
  const next = conflicts.length > 0 ? '' : ` Nothing conflicts, so run \`git add\` on it.`
  news.push(`${path} had git's conflict markers, and is now merged shape by shape.${next}`)
  return true
}
