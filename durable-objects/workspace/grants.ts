import type { Role } from '../../protocol/actor.ts'
import type { Identity } from '../../protocol/identity.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

export type GrantKind = 'link' | 'token' | 'session'

export type Grant = {
  id: string
  kind: GrantKind
  /** Of its secret. */
  hash: string
  /** The actor's id. */
  holder: string
  name: string
  role: Role
  board: string | null
  /** The link that a guest's session came by, and ends with. */
  link: string | null
  createdAt: number
  expiresAt: number | null
  usedAt: number | null
}

export type NewGrant = Omit<Grant, 'createdAt' | 'usedAt'>

const COLUMNS = `id, kind, hash, holder, name, role, board, link,
  created_at AS createdAt, expires_at AS expiresAt, used_at AS usedAt`
const MINUTE = 60_000

/** The table of links, tokens and sessions. One that has expired is never found. */
export class Grants {
  constructor(private readonly sql: SqlStorage) {}

  add(grant: NewGrant): Grant {
    const { id, kind, hash, holder, name, role, board, link, expiresAt } = grant
    const others = kind === 'link' ? this.links(board!) : kind === 'token' ? this.tokens() : []
    if (others.length >= LIMITS.grants)
      throw new Problem('too_large', `There are ${LIMITS.grants} ${kind}s already. Revoke some first.`)
    const createdAt = Date.now()
    this.sql.exec(
      'INSERT INTO grants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)',
      ...[id, kind, hash, holder, name, role, board, link, createdAt, expiresAt],
    )
    return { ...grant, createdAt, usedAt: null }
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

  identify(kind: 'token' | 'session', hash: string): Identity | undefined {
    const grants = this.withHash(kind, hash)
    if (!grants[0]) return undefined
    if (kind === 'token') this.noteUse(grants[0])
    return {
      kind: kind === 'token' ? 'agent' : 'person',
      id: grants[0].holder,
      name: grants[0].name,
      passes: grants.map(({ id, role, board }) => ({ grant: id, role, board: board ?? undefined })),
    }
  }

  /** To the minute, so that a busy agent's calls are not each a write. */
  noteUse({ id, link }: Grant): void {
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
    return this.sql.exec<{ next: number | null }>('SELECT min(expires_at) AS next FROM grants').one().next
  }

  private select(where: string, ...bindings: string[]): Grant[] {
    return this.sql
      .exec<Grant>(
        `SELECT ${COLUMNS} FROM grants WHERE ${where} AND (expires_at IS NULL OR expires_at > ?) ORDER BY rowid DESC`,
        ...bindings,
        Date.now(),
      )
      .toArray()
  }
}
