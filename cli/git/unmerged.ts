import { type Drawing, parseDrawing } from '../mirror/drawing.ts'
import { git, literal, tryGit } from './run.ts'

/** Files that git holds as conflicted. Paths are from `root`. */

/** Each stage's blob, by its number. */
function stagesOf(root: string, path: string): Map<string, string> {
  const entries = tryGit(root, 'ls-files', '-z', '--unmerged', '--', literal(path)) ?? []
  return new Map(entries.map((entry) => entry.split(/\s/)).map(([, blob, stage]) => [stage!, blob!]))
}

export const drawingInGit = (root: string, blob: string, name: string): Drawing =>
  parseDrawing(git(root, 'cat-file', 'blob', blob), name)

export function sidesInIndex(
  root: string,
  path: string,
): { base?: Drawing; ours: Drawing; theirs: Drawing } | undefined {
  const stages = stagesOf(root, path)
  const [base, ours, theirs] = ['1', '2', '3'].map((stage) =>
    stages.has(stage) ? drawingInGit(root, stages.get(stage)!, path) : undefined,
  )
  return ours && theirs && { base, ours, theirs }
}

/** Tells git that a file's conflicts are settled. Returns whether git had it as conflicted. */
export const markResolved = (root: string, path: string): boolean =>
  stagesOf(root, path).size > 0 && tryGit(root, 'add', '--', literal(path)) !== undefined
