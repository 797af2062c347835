import { LIMITS } from '../../../protocol/limits.ts'
import type { Sql } from '../../sql.ts'
import { wordsOf } from '../../../protocol/words.ts'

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

/** Maps each item that matches all these FTS5 expressions, in any of its passages, to the passage that matches most. */
export function searchPassages(sql: Sql, expressions: string[]): Map<number, number> {
  if (!sql.has('SELECT 1 FROM passages LIMIT 1')) return new Map()
  const query =
    'SELECT item, n FROM passage_search CROSS JOIN passages ON n = passage_search.rowid WHERE passage_search MATCH ?'
  const hits = expressions.flatMap((expression, term) =>
    sql.all<{ item: number; n: number }>(query, expression).map((hit) => ({ ...hit, term })),
  )
  const best = new Map<number, number>()
  for (const [item, own] of Map.groupBy(hits, (hit) => hit.item)) {
    if (new Set(own.map(({ term }) => term)).size < expressions.length) continue
    const passages = [...Map.groupBy(own, ({ n }) => n)]
    best.set(item, passages.toSorted(([a, inA], [b, inB]) => inB.length - inA.length || a - b)[0]![0])
  }
  return best
}
