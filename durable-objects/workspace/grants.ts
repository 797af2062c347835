import type { Guest, Role } from '../../protocol/actor.ts'
import { mayDirectAgents } from '../../protocol/guests.ts'
import type { Identity } from '../../protocol/identity.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { isDiskFull } from '../disk.ts'
import type { Sql } from '../sql.ts'

export type GrantKind = 'link' | 'token' | 'session'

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
  createdAt: number
  expiresAt: number | null
  usedAt: number | null
}

export type NewGrant = Omit<Grant, 'agents' | 'createdAt' | 'usedAt'> &
  Partial<Pick<Grant, 'agents' | 'createdAt'>>
export type LinkChange = Partial<Pick<Grant, 'name' | 'role' | 'agents'>>

const COLUMNS = `id, kind, hash, holder, name, role, board, link, agents,
  created_at AS createdAt, expires_at AS expiresAt, used_at AS usedAt`
const MINUTE = 60_000
/** An SQL condition for a usable grant. A grant is suspended while its board is in the trash or removed by a restore. */
export const IS_ACTIVE = `(board IS NULL OR EXISTS (
  SELECT 1 FROM boards WHERE boards.id = grants.board AND NOT deleted AND trashed_at IS NULL))`

/** The table of links, tokens and sessions. One that has expired is never found. */
export class Grants {
  constructor(private readonly sql: Sql) {}

  add({ agents = false, createdAt = Date.now(), expiresAt, ...grant }: NewGrant): Grant {
    const { kind, board } = grant
    const others = kind === 'link' ? this.links(board!) : kind === 'token' ? this.tokens() : []
    if (others.length >= LIMITS.grants)
      throw new Problem('too_large', `There are ${LIMITS.grants} ${kind}s already. Revoke some first.`)
    const { id, hash, holder, name, role, link } = grant
    const row = { id, kind, hash, holder, name, role, board, link, agents }
    this.sql.insert('grants', { ...row, created_at: createdAt, expires_at: expiresAt })
    return { ...row, createdAt, expiresAt, usedAt: null }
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

  tokens(): Grant[] {
    return this.select("kind = 'token'")
  }

  withId(id: string): Grant | undefined {
    return this.select('id = ?', id)[0]
  }

  withHash(kind: GrantKind, hash: string): Grant[] {
    return this.select('hash = ? AND kind = ?', hash, kind)
  }

  isActive(id: string): boolean {
    return this.select(`id = ? AND ${IS_ACTIVE}`, id).length > 0
  }

  /** The terms of the link that a guest's session came by. */
  guestOf({ link: id }: Grant): Guest | undefined {
    if (!id) return undefined
    const link = this.withId(id)!
    return { link: id, since: link.createdAt, agents: mayDirectAgents({ role: link.role, guest: link }) }
  }

  identify(kind: 'token' | 'session', hash: string): Identity | undefined {
    const grants = this.select(`hash = ? AND kind = ? AND ${IS_ACTIVE}`, hash, kind)
    if (!grants[0]) return undefined
    if (kind === 'token') this.noteUse(grants[0])
    return {
      kind: kind === 'token' ? 'agent' : 'person',
      id: grants[0].holder,
      name: grants[0].name,
      passes: grants.map((grant) => ({
        grant: grant.id,
        role: grant.role,
        board: grant.board ?? undefined,
        guest: this.guestOf(grant),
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

  rename(hash: string, name: string): void {
    this.sql.exec(
      "UPDATE grants SET name = ?1 WHERE hash = ?2 AND kind = 'session' AND name != ?1",
      name,
      hash,
    )
  }

  remove(column: 'id' | 'hash' | 'board', value: string): void {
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
      .all<Omit<Grant, 'agents'> & { agents: number }>(
        `SELECT ${COLUMNS} FROM grants WHERE ${where} AND (expires_at IS NULL OR expires_at > ?) ORDER BY rowid DESC`,
        ...bindings,
        Date.now(),
      )
      .map((row) => ({ ...row, agents: row.agents === 1 }))
  }
}
