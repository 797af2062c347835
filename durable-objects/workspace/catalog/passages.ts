import { LIMITS } from '../../../protocol/limits.ts'
import type { Sql } from '../../sql.ts'
import { wordsOf } from './words.ts'

/** Search in texts too long for one row. They are stored as passages, which overlap by more than the longest query. */

/** UTF-16 units in a passage, and in an item's own row. */
export const PASSAGE_LENGTH = 100_000
const OVERLAP = 2 * LIMITS.queryLength
const LETTERS = /[\p{L}\p{N}\p{M}]{1,100}/u.source

export const hasPassages = (sql: Sql, item: number): boolean =>
  sql.has('SELECT 1 FROM passages WHERE item = ? LIMIT 1', item)

/** Replaces an item's passages. A short text has none. */
export function putPassages(sql: Sql, item: number, label: string, text: string): void {
  sql.exec('DELETE FROM passages WHERE item = ?', item)
  if (text.length <= PASSAGE_LENGTH) return
  for (let at = 0; at + OVERLAP < text.length; at += PASSAGE_LENGTH - OVERLAP) {
    // A word that the cut has split is whole in the passage next to this one.
    let passage = text.slice(at, at + PASSAGE_LENGTH).toWellFormed()
    if (at > 0) passage = passage.replace(new RegExp(`^${LETTERS}`, 'u'), '')
    if (at + PASSAGE_LENGTH < text.length)
      passage = passage.slice(0, -100) + passage.slice(-100).replace(new RegExp(`${LETTERS}$`, 'u'), '')
    sql.insert('passages', { item, text: passage, words: wordsOf(at > 0 ? passage : `${label}\n${passage}`) })
  }
}

/** Maps each item that matches all these FTS5 expressions, in any of its passages, to a passage that matches the first. */
export function searchPassages(sql: Sql, expressions: string[]): Map<number, number> {
  const query =
    'SELECT item, min(n) AS passage FROM passage_search CROSS JOIN passages ON n = passage_search.rowid WHERE passage_search MATCH ? GROUP BY item'
  const [first, ...others] = expressions.map(
    (expression) =>
      new Map(
        sql
          .all<{ item: number; passage: number }>(query, expression)
          .map(({ item, passage }) => [item, passage]),
      ),
  )
  return new Map([...first!].filter(([item]) => others.every((found) => found.has(item))))
}
