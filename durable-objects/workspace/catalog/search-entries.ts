import { wordsOf } from '../../../protocol/words.ts'
import type { Sql } from '../../sql.ts'
import type { EntryKind } from './items.ts'

/**
 * The items that are neither a board nor a shape, such as a page's name. Search finds them, and that is all: they
 * are no link's target, never due for review, and flag nothing.
 */

export interface SearchEntry {
  /** Unique on its board, among shapes too. Its address has this as the parameter that is named after its kind. */
  record: string
  label: string
  text?: string
}

/** Adds an entry or brings it up to date. */
export function putEntry(
  sql: Sql,
  board: string,
  kind: EntryKind,
  { record, label, text = '' }: SearchEntry,
): void {
  sql.exec(
    `INSERT INTO items (board, record, name, kind, label, summary, text, key, words, print, created_at, edited_at)
     VALUES (?1, ?2, '', ?3, ?4, '', ?5, ?6, ?7, '', ?8, ?8)
     ON CONFLICT DO UPDATE SET label = ?4, text = ?5, key = ?6, words = ?7, edited_at = ?8 WHERE label != ?4 OR text != ?5`,
    ...[board, record, kind, label, text, wordsOf(label), wordsOf(text), Date.now()],
  )
}

/** Removes a board's entries of a kind, but for these. */
export function keepEntries(sql: Sql, board: string, kind: EntryKind, records: string[]): void {
  sql.exec(
    "DELETE FROM items WHERE board = ? AND kind = ? AND name = '' AND record NOT IN (SELECT value FROM json_each(?))",
    ...[board, kind, JSON.stringify(records)],
  )
}

/** Makes these a board's only entries of their kind. */
export function replaceEntries(sql: Sql, board: string, kind: EntryKind, entries: SearchEntry[]): void {
  keepEntries(
    sql,
    board,
    kind,
    entries.map(({ record }) => record),
  )
  for (const entry of entries) putEntry(sql, board, kind, entry)
}
