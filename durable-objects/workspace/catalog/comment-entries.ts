import { mayReadComments } from '../../../protocol/guests.ts'
import type { Scope } from '../../../protocol/scope.ts'
import type { Sql } from '../../sql.ts'
import type { Item } from './items.ts'
import { keepEntries, putEntry, type SearchEntry } from './search-entries.ts'

/** Comments in search, which are hidden from some of those who may open their board. */

export interface CommentsReport {
  /** The id of each of the board's comments. */
  all: string[]
  /** A guest finds one only if their link was made before `hiddenFrom`. */
  changed: (SearchEntry & { hiddenFrom: number })[]
}

export function indexComments(sql: Sql, board: string, { all, changed }: CommentsReport): void {
  keepEntries(sql, board, 'comment', all)
  for (const entry of changed) {
    putEntry(sql, board, 'comment', entry)
    sql.exec(
      'UPDATE items SET hidden_from = ? WHERE board = ? AND record = ?',
      entry.hiddenFrom,
      board,
      entry.record,
    )
  }
}

export function isHiddenComment(sql: Sql, { links }: Scope, { kind, board, record }: Item): boolean {
  const link = kind === 'comment' && links?.[board]
  if (!link) return false
  const shown = 'SELECT 1 FROM items WHERE board = ? AND record = ? AND hidden_from > ?'
  return !mayReadComments(link) || !sql.has(shown, board, record, link.guest.since)
}
