import type { Scope } from '../../../protocol/scope.ts'
import type { Sql } from '../../sql.ts'
import { scopeOf } from '../scope-sql.ts'
import { isHiddenComment } from './comment-entries.ts'
import { IS_LIVE, type Item, ITEM, JOIN_BOARD } from './items.ts'
import { searchPassages } from './passages.ts'
import { expressionOf, patternOf, readingsOf } from './readings.ts'
import { sieveOf } from './vocabulary.ts'

/** Matches are ranked this many at a time, newest first, so that a common word costs no more in a large library. */
const RANKED = 200
const KIND_SCORES: Record<Item['kind'], number> = {
  board: 4,
  page: 2,
  card: 1,
  shape: 0,
  arrow: -1,
  comment: -2,
}

type Row = Item & { n: number; key: string }

export interface Match extends Row {
  /** The part of a long text that matches. */
  passage?: number
  /** For each phrase of the query, what finds it in the item's words, strictest first. */
  patterns: RegExp[][]
  isInLabel: boolean
  hasTypos: boolean
}

/** All that matches an FTS5 expression, in batches. The first also has the long texts, and the best of the later ones. */
function* batchesOf(sql: Sql, scope: Scope, expression: string, long: number[]): Generator<Row[]> {
  const newest = (index: string, match: string, before = Number.MAX_SAFE_INTEGER): Row[] =>
    sql.all<Row>(
      `SELECT items.n, items.key, ${ITEM} FROM ${index} CROSS JOIN items ON items.n = ${index}.rowid ${JOIN_BOARD}
       WHERE ${index} MATCH ?2 AND ${index}.rowid < CAST(?3 AS INTEGER) AND ${IS_LIVE} ORDER BY ${index}.rowid DESC LIMIT ${RANKED}`,
      ...[scopeOf(scope), match, before],
    )
  const numbered = `SELECT items.n, key, ${ITEM} FROM items ${JOIN_BOARD} WHERE ${IS_LIVE} AND items.n IN (SELECT value FROM json_each(?2))`
  let batch = newest('search', expression)
  yield [
    ...batch,
    ...(long.length > 0 ? sql.all<Row>(numbered, scopeOf(scope), JSON.stringify(long)) : []),
    ...(batch.length === RANKED
      ? [...newest('board_search', expression), ...newest('search', `key : (${expression})`)]
      : []),
  ]
  while (batch.length === RANKED) yield (batch = newest('search', expression, batch.at(-1)!.n))
}

/** Every match, best first. It is lazy: a looser reading of the query is tried only once the stricter ones run out. */
export function* rankedMatches(sql: Sql, scope: Scope, phrases: string[]): Generator<Match> {
  const query = phrases.join(' ')
  const seen = new Set<number>()
  let patterns: RegExp[][] = phrases.map(() => [])
  for (const { terms, hasTypos = false } of readingsOf(phrases, sieveOf(sql), () => seen.size > 0)) {
    const own = terms.map(patternOf)
    patterns = patterns.map((stricter, i) => [...stricter, own[i]!])
    const expressions = terms.map(expressionOf)
    const passages = searchPassages(sql, expressions)
    for (const batch of batchesOf(sql, scope, expressions.join(' AND '), [...passages.keys()])) {
      const scored = batch
        .filter((row) => !seen.has(row.n) && !isHiddenComment(sql, scope, row) && seen.add(row.n))
        .map((row) => {
          const { key, kind, retiredAt } = row
          const isInLabel = own.every((pattern) => pattern.test(key))
          const isAllOfLabel =
            isInLabel && own.reduce((rest, each) => rest.replace(each, ''), key).trim() === ''
          const closeness = key === query ? 3 : isAllOfLabel ? 2 : key.startsWith(query) ? 1 : 0
          return {
            row,
            isInLabel,
            score: (isInLabel ? 4 : 0) + closeness + KIND_SCORES[kind] - (retiredAt ? 8 : 0),
          }
        })
        .toSorted((a, b) => b.score - a.score || b.row.editedAt - a.row.editedAt || b.row.n - a.row.n)
      for (const { row, isInLabel } of scored)
        yield { ...row, passage: passages.get(row.n), patterns, isInLabel, hasTypos }
    }
  }
}
