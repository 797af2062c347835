import { type Actor, FIRST_OWNER } from '../../protocol/actor.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Scope } from '../../protocol/scope.ts'
import { quote, some } from '../../protocol/wording.ts'
import type { Sql } from '../sql.ts'
import { logAccessChange } from './access-log.ts'

/** SQL for a board's maker. A backup may name one who is no member here, and the first owner then has the board. */
export const MAKER = `coalesce((SELECT id FROM grants AS makers WHERE makers.id = boards.maker), '${FIRST_OWNER}')`

/** An SQL condition on a row of `boards`, given SQL for a member's id. */
export const isOpenTo = (member: string): string =>
  `(NOT is_private OR ${MAKER} = ${member} OR ${member} IN (SELECT value FROM json_each(boards.members)))`

export const boardsHiddenFrom = (sql: Sql, member: string): string[] =>
  sql.values(`SELECT id FROM boards WHERE is_private AND NOT deleted AND NOT ${isOpenTo('?1')}`, member)

export const isHiddenFrom = (sql: Sql, member: string, board: string): boolean =>
  sql.has(`SELECT 1 FROM boards WHERE id = ?2 AND NOT ${isOpenTo('?1')}`, member, board)

export const currentScope = (sql: Sql, scope: Scope): Scope =>
  scope.member ? { hidden: boardsHiddenFrom(sql, scope.member) } : scope

export function privacyOf(sql: Sql, board: string): { maker: string; isPrivate: boolean; members: string[] } {
  const { maker, isPrivate, members } = sql.one<{ maker: string; isPrivate: number; members: string }>(
    `SELECT ${MAKER} AS maker, is_private AS isPrivate, members FROM boards WHERE id = ?`,
    board,
  )
  return { maker, isPrivate: isPrivate === 1, members: JSON.parse(members) as string[] }
}

/** A copy of a private board is private too, to whoever made the copy. */
export function noteMaker(sql: Sql, board: string, { member = FIRST_OWNER }: Actor, original?: string): void {
  const isPrivate = original !== undefined && privacyOf(sql, original).isPrivate
  sql.exec('UPDATE boards SET maker = ?, is_private = ? WHERE id = ?', member, isPrivate, board)
}

export function changePrivacy(
  sql: Sql,
  board: string,
  actor: Actor,
  change: { private?: boolean; members?: string[] },
): void {
  const before = privacyOf(sql, board)
  const { member } = actor
  if (!member)
    throw new Problem(
      'forbidden',
      'Local mode has no sign-in, so no board is private. To have members, set OWNER_SECRET.',
    )
  const isMaker = member === before.maker
  if (actor.kind !== 'person' || !(isMaker || (actor.role === 'owner' && !before.isPrivate)))
    throw new Problem('forbidden', "Only the board's maker, in person, says who can open it.")

  const { private: isPrivate = before.isPrivate, members: given = before.members } = change
  // An owner who makes another's board private does not lock themselves out.
  const members = [...new Set([...given, member])].filter((id) => id !== before.maker)
  const nameOf = (id: string): string | undefined =>
    sql.values<string>("SELECT name FROM grants WHERE id = ? AND kind = 'member'", id)[0]
  const unknown = change.members?.find((id) => !nameOf(id))
  if (unknown) throw new Problem('bad_input', `no member has the id ${quote(unknown)}.`, 'members')
  sql.exec(
    'UPDATE boards SET is_private = ?, members = ? WHERE id = ?',
    isPrivate,
    JSON.stringify(members),
    board,
  )

  const names = members.flatMap((id) => nameOf(id) ?? [])
  if (isPrivate)
    logAccessChange(sql, actor.name, `made a board private, with ${some(names, 20) || 'nobody else'}`, board)
  else if (before.isPrivate) logAccessChange(sql, actor.name, 'opened a board to all members', board)
}
