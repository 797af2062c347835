import { quote } from '../../protocol/wording.ts'
import { Failure } from '../failure.ts'
import { markResolved } from '../git/unmerged.ts'
import { labelled, stableText } from './drawing.ts'
import { type BoardFile, bytesOf, hashOf, isNamedAfter, nameFor, pathOf, shown, stampOf } from './folder.ts'
import type { Pass, Snapshot } from './pass.ts'
import { swap } from './swap.ts'
import { keepBase, keepVersion } from './versions.ts'

/** Saves a board to its file. */

/** A file follows its board's title, unless someone has named it otherwise. */
function nameOf({ project, state }: Pass, { id, title }: Snapshot['board'], file?: BoardFile): string {
  const earlier = file?.summary?.title
  if (file && !(earlier && isNamedAfter(file.name, earlier) && !isNamedAfter(file.name, title)))
    return file.name
  const isAnothers = (name: string): boolean =>
    Object.entries(state.bases).some(([other, base]) => other !== id && base.name === name)
  const isFree = (name: string): boolean => !stampOf(pathOf(project, name)) && !isAnothers(name)
  const last = state.bases[id]?.name
  return !file && last && isFree(last) ? last : nameFor(title, isFree)
}

export function save(
  pass: Pass,
  { board, drawing, summary }: Snapshot,
  file: BoardFile | undefined,
  force: boolean,
): void {
  const { project, state } = pass
  const isEmptying = summary.shapes === 0 && Boolean(file?.summary?.shapes)
  if (file && isEmptying && !force) {
    throw new Failure(
      'conflict',
      `${quote(board.title)} is empty, so ${shown(file.name)} was left as it is. \`drawroom save ${board.id} --force\` overwrites the file; \`drawroom import FILE --replace --board ${board.id}\` brings it back.`,
    )
  }
  if (file)
    keepVersion(project, board.id, isEmptying || file.fault ? 'force' : 'save', bytesOf(project, file))
  const name = nameOf(pass, board, file)
  // Keep the id in the file, which other clones use, unless the file began as a copy of another board's.
  const stated = file?.summary?.id
  const id = stated && !pass.boards.some((other) => other.id === stated) ? stated : board.id
  const text = stableText(labelled(drawing, { id, title: board.title }))
  swap(project, file, { name, text, hash: hashOf(text) })
  keepBase(project, board.id, text)
  if (file?.summary?.conflicts && summary.conflicts === 0 && markResolved(project.root, shown(name)))
    pass.news.push(`The last conflict in ${shown(name)} is settled, and git has been told.`)
  state.bases[board.id] = { name, digest: summary.digest, updatedAt: board.updatedAt }
  pass.saved.push(name)
}

/** Takes away the file of a board that was deleted. */
export function retire(pass: Pass, board: string, file: BoardFile): void {
  const kept = keepVersion(pass.project, board, 'delete', bytesOf(pass.project, file))
  swap(pass.project, file, undefined)
  pass.news.push(`The board of ${shown(file.name)} was deleted, so the file was moved to ${kept}`)
}
