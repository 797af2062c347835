import type { Input, Output } from '../../../protocol/operations.ts'
import { clip } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import { scopeOf } from '../scope-sql.ts'
import { IS_LIVE, type Item, ITEM, placeOf, type CatalogCaller, JOIN_BOARD } from './items.ts'
import { searchPassages } from './passages.ts'
import { folded, phrasesOf, wordsOf } from './words.ts'

const RESULTS = 20
/** Only the newest matches are ranked, so that a common word costs no more in a large library. */
const RANKED = 200
const EXCERPT = { before: 40, length: 160 }
const MOST_PHRASES = 20

type Match = Item & { n: number; key: string }

function excerptOf(text: string, phrase: string): string | undefined {
  const [word] = phrase.split(' ') as [string]
  const line = text.split('\n').find((each) => wordsOf(each).includes(phrase))
  if (line === undefined) return undefined
  // Folding changes the length of few characters, so the place is near enough.
  const start = Math.max(0, folded(line).indexOf(word) - EXCERPT.before)
  return clip(
    start > 0 && line.length > EXCERPT.length ? `…${line.slice(start).toWellFormed()}` : line.trim(),
    EXCERPT.length,
  )
}

export function search(
  sql: Sql,
  { q, limit = RESULTS }: Input<'search'>,
  { scope, origin }: CatalogCaller,
): Output<'search'> {
  const phrases = phrasesOf(q).slice(0, MOST_PHRASES)
  if (phrases.length === 0) return { results: [] }
  // A phrase holds only letters, digits, + and #, so nothing in it is FTS5's syntax. The last may be half typed.
  const expressions = phrases.map((phrase, i) => `"${phrase}"${i === phrases.length - 1 ? '*' : ''}`)
  const expression = expressions.join(' ')
  const matching = (match: string): Match[] =>
    sql.all<Match>(
      `SELECT items.n, items.key, ${ITEM} FROM search CROSS JOIN items ON items.n = search.rowid ${JOIN_BOARD}
         WHERE search MATCH ?2 AND ${IS_LIVE} ORDER BY search.rowid DESC LIMIT ${RANKED}`,
      scopeOf(scope),
      match,
    )
  const whole = phrases.join(' ')
  const titled = matching(`key : (${expression})`)
  const inLabel = new Set(titled.map(({ n }) => n))
  const scoreOf = ({ n, key, kind, retiredAt }: Match): number =>
    (inLabel.has(n) ? 4 : 0) +
    (key === whole ? 3 : key.startsWith(whole) ? 1 : 0) +
    { board: 4, card: 1, shape: 0, arrow: -1 }[kind] -
    (retiredAt ? 8 : 0)
  // A board is found by its title however many shapes have the same words.
  const boards = sql.all<Match>(
    `SELECT items.n, key, ${ITEM} FROM items ${JOIN_BOARD} WHERE ${IS_LIVE} AND record = '' AND key >= ?2 AND key < ?2 || char(1114111) LIMIT ?3`,
    scopeOf(scope),
    whole,
    limit,
  )
  for (const { n } of boards) inLabel.add(n)
  const passages = searchPassages(sql, expressions)
  const long = sql.all<Match>(
    `SELECT items.n, key, ${ITEM} FROM items ${JOIN_BOARD} WHERE ${IS_LIVE} AND items.n IN (SELECT value FROM json_each(?2))
       ORDER BY items.n DESC LIMIT ${RANKED}`,
    scopeOf(scope),
    JSON.stringify([...passages.keys()]),
  )
  const found = new Map(
    [...boards, ...titled, ...matching(expression), ...long].map((match) => [match.n, match]),
  )
  const best = [...found.values()]
    .toSorted((a, b) => scoreOf(b) - scoreOf(a) || b.editedAt - a.editedAt)
    .slice(0, limit)
  return {
    results: best.map((match) => {
      const passage = passages.get(match.n)
      const query = `SELECT text FROM ${passage ? 'passages' : 'items'} WHERE n = ?`
      const text = sql.value<string>(query, passage ?? match.n)
      const excerpt =
        match.kind === 'board' && inLabel.has(match.n) ? undefined : excerptOf(text, phrases[0]!)
      return { ...placeOf(origin, match), text: excerpt ?? match.label }
    }),
  }
}
