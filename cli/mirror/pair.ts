import type { Board } from '../../protocol/operations/boards.ts'
import type { BoardFile } from './folder.ts'
import type { Base } from './state.ts'

type Match = (file: BoardFile, board: string, base?: Base) => boolean

/** Tests for whether a file is a board's, surest first. A file may have been renamed, copied, or replaced by another's. */
const MATCHES: Match[] = [
  ({ name, summary }, board, base) =>
    name === base?.name && (!summary || summary.id === board || summary.digest === base.digest),
  ({ summary }, board) => summary?.id === board,
  ({ summary }, _, base) => base !== undefined && summary?.digest === base.digest,
  ({ name }, _, base) => name === base?.name,
]

export function pair(
  boards: Board[],
  files: BoardFile[],
  bases: Record<string, Base>,
): Map<string, BoardFile> {
  const pairs = new Map<string, BoardFile>()
  const free = new Set(files)
  for (const matches of MATCHES) {
    for (const { id } of boards) {
      const file = pairs.has(id) ? undefined : free.values().find((other) => matches(other, id, bases[id]))
      if (!file) continue
      pairs.set(id, file)
      free.delete(file)
    }
  }
  return pairs
}
