import { hasRole } from '../../../protocol/actor.ts'
import { mayDirectAgents, mayReadComments } from '../../../protocol/guests.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Output } from '../../../protocol/operations.ts'
import { type Scope, whereLinksAllow } from '../../../protocol/scope.ts'
import type { Sql } from '../../sql.ts'
import { inScope, scopeOf } from '../scope-sql.ts'
import type { CatalogCaller } from './items.ts'

/** What waits for people, across boards. */

/** An unread mention of `person`, or with an empty one an open ask, which only `director` may answer if it has one. */
export type Waiting = {
  id: string
  person: string
  director: string | null
  author: string
  text: string
  at: number
}

/** Replaces all that waits on a board. Most reports change nothing, and then write nothing. */
export function putWaiting(sql: Sql, board: string, all: Waiting[]): void {
  const keyOf = ({ id, person, director, author, text }: Waiting): string =>
    JSON.stringify([id, person, director, author, text])
  const known = new Set(sql.all<Waiting>('SELECT * FROM waiting WHERE board = ?', board).map(keyOf))
  if (known.size === all.length && all.every((each) => known.has(keyOf(each)))) return
  sql.exec('DELETE FROM waiting WHERE board = ?', board)
  for (const each of all) sql.insert('waiting', { board, ...each })
}

export function listWaiting(
  sql: Sql,
  _input: object,
  { actor, scope, origin }: CatalogCaller,
): Output<'listWaiting'> {
  const list = (person: string, within: Scope): Output<'listWaiting'>['asks'] =>
    sql
      .all<{ id: string; board: string; title: string; by: string; text: string; at: number }>(
        `SELECT waiting.id, board, title, author AS "by", text, at FROM waiting CROSS JOIN boards ON boards.id = board
         WHERE person = ?2 AND ${inScope('board')} AND trashed_at IS NULL AND NOT deleted
         AND (director IS NULL OR director = ?4) ORDER BY at DESC LIMIT ?3`,
        ...[scopeOf(within), person, LIMITS.listedWaiting, actor.member],
      )
      .map((row) => ({
        ...row,
        at: new Date(row.at).toISOString(),
        url: `${origin}/b/${row.board}${person && `?comment=${row.id}`}`,
      }))

  return {
    mentions: list(actor.id, whereLinksAllow(scope, mayReadComments)),
    asks: hasRole(actor, 'editor') ? list('', whereLinksAllow(scope, mayDirectAgents)) : [],
  }
}
