import { aroundMark, MARKS_PARAMETER, mostMarked } from '../../../protocol/marks.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { badCursor } from '../../../protocol/problem.ts'
import type { Sql } from '../../sql.ts'
import { type CatalogCaller, placeOf } from './items.ts'
import { type Match, rankedMatches } from './ranking.ts'
import { phrasesOf } from './words.ts'

const RESULTS = 20
const EXCERPT = { before: 40, length: 160 }
const MOST_PHRASES = 20

function resultOf(sql: Sql, origin: string, match: Match): Output<'search'>['results'][number] {
  const { n, passage, kind, label, patterns, isInLabel, hasTypos } = match
  const { text, words } = sql.one<{ text: string; words: string }>(
    `SELECT text, words FROM ${passage ? 'passages' : 'items'} WHERE n = ?`,
    passage ?? n,
  )
  const found = patterns.map(
    (choices) =>
      choices
        .values()
        .flatMap((pattern) => pattern.exec(words) ?? [])
        .next().value,
  )
  const marks = kind === 'board' && isInLabel ? [] : [...new Set(found.filter((mark) => mark !== undefined))]
  const lines = text.split('\n')
  const best = mostMarked(lines, marks)
  const place = placeOf(origin, match)
  const isMarked = kind === 'card' && best !== undefined && !isInLabel
  return {
    ...place,
    url: isMarked ? `${place.url}&${new URLSearchParams({ [MARKS_PARAMETER]: marks.join() })}` : place.url,
    text: best ? aroundMark(lines[best.index]!.trim(), marks, EXCERPT.before, EXCERPT.length) : label,
    comment: kind === 'comment' ? match.record : undefined,
    approximate: hasTypos || undefined,
  }
}

/** A cursor counts the results before it. An item's number would tell how many there are on hidden boards. */
export function search(
  sql: Sql,
  { q, limit = RESULTS, cursor }: Input<'search'>,
  { scope, origin }: CatalogCaller,
): Output<'search'> {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
  const phrases = phrasesOf(q).slice(0, MOST_PHRASES)
  if (phrases.length === 0) return { results: [] }
  const start = Number(cursor ?? 0)
  const matches = rankedMatches(sql, scope, phrases)
    .drop(start)
    .take(limit + 1)
    .toArray()
  return {
    results: matches.slice(0, limit).map((match) => resultOf(sql, origin, match)),
    cursor: matches.length > limit ? String(start + limit) : undefined,
  }
}
