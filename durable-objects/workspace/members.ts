import { type Actor, FIRST_OWNER, type MemberRole } from '../../protocol/actor.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Member } from '../../protocol/operations/members.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Sql } from '../sql.ts'
import { logAccessChange } from './access-log.ts'
import { isHiddenFrom } from './board-privacy.ts'
import { type Grant, type Grants, isoOf } from './grants.ts'

export const ARTICLES = {
  viewer: 'a viewer',
  commenter: 'a commenter',
  editor: 'an editor',
  owner: 'an owner',
}

/** The people who belong to the server. Each is a grant, from which their sessions, tokens and links hang. */
export class Members {
  constructor(
    private readonly sql: Sql,
    private readonly grants: Grants,
  ) {}

  list(): Member[] {
    const emails = new Map(this.grants.all('oidc').map(({ member, name }) => [member, name]))
    return this.grants
      .all('member')
      .toReversed()
      .map(({ id, name, role, createdAt }) => ({
        id,
        name,
        role: role as MemberRole,
        email: emails.get(id),
        joinedAt: isoOf(createdAt)!,
      }))
  }

  on(board: string): Grant[] {
    return this.grants.all('member').filter(({ id }) => !isHiddenFrom(this.sql, id, board))
  }

  require(id: string, field = 'id'): Grant {
    const member = this.grants.withId(id)
    if (member?.kind === 'member') return member
    throw new Problem('not_found', 'no member has it. They may have been removed.', field)
  }

  /** `how` ends the log's line. */
  add(name: string, role: Grant['role'], how: string): Grant {
    if (this.grants.all('member').length >= LIMITS.members)
      throw new Problem(
        'too_large',
        `A server has ${LIMITS.members} members at most. An owner can remove some.`,
      )
    const id = crypto.randomUUID()
    logAccessChange(this.sql, name, `joined as ${ARTICLES[role]}, ${how}`)
    return this.grants.add({ id, kind: 'member', hash: '', holder: `person:${id}`, name, role, member: id })
  }

  /** What was lowered with a member is not raised with them, since its holder was never meant to keep it. */
  setRole(by: Actor, id: string, role: MemberRole): void {
    const { sql } = this
    const member = this.requireOther(id)
    if (member.role === role) return
    sql.exec(
      "UPDATE grants SET role = ? WHERE member = ? AND kind IN ('member', 'session') AND link IS NULL",
      role,
      id,
    )
    if (role !== 'owner') sql.exec("DELETE FROM grants WHERE member = ? AND kind = 'invite'", id)
    if (role === 'viewer') sql.exec("UPDATE grants SET role = 'viewer', agents = 0 WHERE member = ?", id)
    logAccessChange(sql, by.name, `made ${member.name} ${ARTICLES[role]}`)
  }

  remove(by: Actor, id: string): void {
    const { sql } = this
    const { name, holder } = this.requireOther(id)
    sql.exec('UPDATE boards SET maker = ? WHERE maker = ?', by.member === id ? FIRST_OWNER : by.member, id)
    sql.exec(
      `UPDATE boards SET members = (SELECT json_group_array(value) FROM json_each(boards.members) WHERE value != ?1)
       WHERE ?1 IN (SELECT value FROM json_each(boards.members))`,
      id,
    )
    // Their company account stays, as nobody's, or it would make them a member again.
    sql.exec("UPDATE grants SET member = NULL, holder = '' WHERE member = ? AND kind = 'oidc'", id)
    // By holder, so that the links which they opened and the invitations for them go too.
    this.grants.remove('holder', holder)
    logAccessChange(sql, by.name, `removed ${name}`)
  }

  requireOther(id: string, field = 'id'): Grant {
    if (id === FIRST_OWNER)
      throw new Problem(
        'forbidden',
        "The first owner signs in with the server's secret, and is always an owner.",
      )
    return this.require(id, field)
  }
}
