import { FIRST_OWNER, type Guest, type Role } from '../../protocol/actor.ts'
import { mayDirectAgents } from '../../protocol/guests.ts'
import type { Identity } from '../../protocol/identity.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { isDiskFull } from '../disk.ts'
import type { Sql } from '../sql.ts'
import { boardsHiddenFrom, isOpenTo, MAKER } from './board-privacy.ts'

/** An `oidc` is an account at the company's provider, and a `challenge` what a passkey is about to sign. */
export type GrantKind = 'member' | 'link' | 'token' | 'session' | 'invite' | 'passkey' | 'oidc' | 'challenge'

export type Grant = {
  id: string
  kind: GrantKind
  /** The hash of its secret. */
  hash: string
  /** The actor's id. */
  holder: string
  name: string
  role: Role
  board: string | null
  /** For a guest's session, the id of the link that started it. The session ends with that link. */
  link: string | null
  /** Of a link: whether its guests may direct agents. */
  agents: boolean
  /** The member whose it is. For a guest's session, the one who made the link. */
  member: string | null
  memberName: string | null
  /** Of a token: whether every editor may direct its agent. */
  shared: boolean
  /** Of a session, its browser. Of a passkey, its credential as JSON. */
  data: string | null
  isActive: boolean
  createdAt: number
  expiresAt: number | null
  usedAt: number | null
}

export type NewGrant = Pick<Grant, 'kind' | 'hash' | 'holder' | 'name' | 'role' | 'member'> &
  Partial<Omit<Grant, 'memberName' | 'usedAt' | 'isActive'>>
export type LinkChange = Partial<Pick<Grant, 'name' | 'role' | 'agents'>>

type Flag = 'agents' | 'shared' | 'isActive'

const COLUMNS = `id, kind, hash, holder, name, role, board, link, agents, member, shared, data,
  (SELECT name FROM grants AS own WHERE own.id = grants.member) AS memberName,
  created_at AS createdAt, expires_at AS expiresAt, used_at AS usedAt`
const MINUTE = 60_000
/**
 * An SQL condition for a usable grant. A grant is suspended while its board is in the trash, removed by a restore or
 * hidden from its member. Of the links to a private board, only its maker's work.
 */
export const IS_ACTIVE = `(board IS NULL OR EXISTS (
  SELECT 1 FROM boards WHERE boards.id = grants.board AND NOT deleted AND trashed_at IS NULL
  AND iif(grants.kind = 'token', ${isOpenTo('grants.member')}, NOT is_private OR ${MAKER} = grants.member)))`

export const isoOf = (time: number | null): string | undefined =>
  time === null ? undefined : new Date(time).toISOString()

/** The table of all that lets someone in. A row that has expired is never found. */
export class Grants {
  constructor(private readonly sql: Sql) {}

  add({
    id = crypto.randomUUID(),
    createdAt = Date.now(),
    expiresAt,
    agents = false,
    shared = false,
    ...grant
  }: NewGrant): Grant {
    const { kind, hash, holder, name, role, board, link, member, data } = grant
    const others =
      kind === 'link' ? this.links(board!) : member && kind !== 'session' ? this.all(kind, member) : []
    if (others.length >= LIMITS.grants)
      throw new Problem('too_large', `There are ${LIMITS.grants} ${kind}s already. Revoke some first.`)
    const row = { id, kind, hash, holder, name, role, board, link, agents, member, shared, data }
    this.sql.insert('grants', { ...row, created_at: createdAt, expires_at: expiresAt })
    return this.withId(id)!
  }

  /** The sessions of the link's guests get the new role too. */
  updateLink(link: Grant, { name = link.name, role = link.role, agents = link.agents }: LinkChange): Grant {
    this.sql.exec('UPDATE grants SET name = ?, agents = ? WHERE id = ?', name, agents, link.id)
    this.sql.exec('UPDATE grants SET role = ?1 WHERE id = ?2 OR link = ?2', role, link.id)
    return { ...link, name, role, agents }
  }

  links(board: string): Grant[] {
    return this.select("board = ? AND kind = 'link'", board)
  }

  /** Newest first, and without the sessions of guests. */
  all(kind: GrantKind, member?: string): Grant[] {
    return member
      ? this.select('member = ? AND kind = ? AND link IS NULL', member, kind)
      : this.select('kind = ?', kind)
  }

  withId(id: string): Grant | undefined {
    return this.select('id = ?', id)[0]
  }

  withHash(kind: GrantKind, hash: string): Grant[] {
    return this.select('hash = ? AND kind = ?', hash, kind)
  }

  /** The terms of the link that a guest's session came by. */
  guestOf({ link: id }: Grant): Guest | undefined {
    if (!id) return undefined
    const link = this.withId(id)!
    return { link: id, since: link.createdAt, agents: mayDirectAgents({ role: link.role, guest: link }) }
  }

  identify(kind: 'token' | 'session', hash: string): Identity | undefined {
    const grants = this.withHash(kind, hash).filter(({ isActive }) => isActive)
    if (!grants[0]) return undefined
    for (const grant of grants) if (!grant.link) this.noteUse(grant)
    return {
      kind: kind === 'token' ? 'agent' : 'person',
      id: grants[0].holder,
      name: grants[0].name,
      passes: grants.map((grant) => ({
        grant: grant.id,
        role: grant.role,
        board: grant.board ?? undefined,
        guest: this.guestOf(grant),
        member: grant.member!,
        hidden: grant.board ? undefined : boardsHiddenFrom(this.sql, grant.member!),
      })),
    }
  }

  /** Records the last use, at most once a minute, so that a busy agent's calls are not each a write. */
  noteUse({ id, link }: Grant): void {
    if (isDiskFull()) return
    this.sql.exec(
      'UPDATE grants SET used_at = ?1 WHERE id = ?2 AND coalesce(used_at, 0) < ?1 - ?3',
      Date.now(),
      link ?? id,
      MINUTE,
    )
  }

  /** A member has one name in all their browsers. The first owner's secret may be shared, so there each keeps its own. */
  rename(hash: string, name: string): void {
    const member = this.withHash('session', hash).find(({ link }) => !link)?.member ?? undefined
    this.sql.exec(
      `UPDATE grants SET name = ?1 WHERE name != ?1 AND (id = ?3
       OR kind = 'session' AND (hash = ?2 OR member = ?3 AND link IS NULL AND member != '${FIRST_OWNER}'))`,
      ...[name, hash, member],
    )
  }

  remove(column: 'id' | 'hash' | 'board' | 'holder', value: string): void {
    this.sql.exec(`DELETE FROM grants WHERE ${column} = ?`, value)
  }

  removeExpired(): void {
    this.sql.exec('DELETE FROM grants WHERE expires_at <= ?', Date.now())
  }

  nextExpiry(): number | null {
    return this.sql.value<number | null>('SELECT min(expires_at) FROM grants')
  }

  private select(where: string, ...bindings: string[]): Grant[] {
    return this.sql
      .all<Omit<Grant, Flag> & Record<Flag, number>>(
        `SELECT ${COLUMNS}, ${IS_ACTIVE} AS isActive FROM grants WHERE ${where} AND (expires_at IS NULL OR expires_at > ?) ORDER BY rowid DESC`,
        ...bindings,
        Date.now(),
      )
      .map((row) => ({
        ...row,
        agents: row.agents === 1,
        shared: row.shared === 1,
        isActive: row.isActive === 1,
      }))
  }
}
