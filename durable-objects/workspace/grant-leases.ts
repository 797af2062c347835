import type { Confirmation, Visit } from '../board/core/workspace-api.ts'
import { boardAt } from '../board/stub.ts'
import type { ObjectsEnv } from '../env.ts'
import type { Sql } from '../sql.ts'
import { wakeBy } from './alarm.ts'
import { isHiddenFrom, isOpenTo } from './board-privacy.ts'
import { type Grants, IS_ACTIVE } from './grants.ts'

/** Milliseconds for which a board may cache a grant. It is told sooner if the grant ends. */
const TRUST = 60_000
const RETRY_DELAY = 10_000
const HAS_ENDED = `NOT EXISTS (SELECT 1 FROM grants WHERE grants.id = grant_id AND ${IS_ACTIVE})`

/** Tracks which boards have cached each grant, and tells them when it ends or its rights change. */
export class GrantLeases {
  constructor(
    private readonly sql: Sql,
    private readonly env: ObjectsEnv,
    private readonly grants: Grants,
  ) {}

  /** Validates a grant and records that a board has cached it. Returns undefined if the grant is not active. */
  confirm(id: string, { board, object, isLasting }: Visit): Confirmation | 'hidden' | undefined {
    const grant = this.grants.withId(id)
    if (!grant?.isActive) return undefined
    if (isHiddenFrom(this.sql, grant.member!, board)) return 'hidden'
    this.grants.noteUse(grant)
    const until = Math.min(grant.expiresAt ?? Infinity, Date.now() + TRUST)
    this.sql.exec(
      'INSERT INTO visits (grant_id, object, until) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET until = ?3 WHERE until < ?3',
      ...[id, object, isLasting ? Number.MAX_SAFE_INTEGER : until],
    )
    const { role, member, memberName, shared: isShared } = grant
    return {
      until,
      role,
      guest: this.grants.guestOf(grant),
      member: member!,
      memberName: memberName!,
      isShared,
    }
  }

  /** The next sweep has every board ask again about this member's grants. */
  expireOfMember(member: string): void {
    this.sql.exec(
      'UPDATE visits SET is_stale = 1 WHERE grant_id IN (SELECT id FROM grants WHERE member = ?)',
      member,
    )
  }

  /** The next sweep has a board drop the grants of those from whom it is now hidden. */
  expireOnBoard(board: string): void {
    this.sql.exec(
      `UPDATE visits SET is_stale = 1 WHERE object = ?2 AND EXISTS (
       SELECT 1 FROM grants, boards WHERE grants.id = grant_id AND boards.id = ?1 AND NOT ${isOpenTo('grants.member')})`,
      ...[board, this.env.BOARDS.idFromName(board).toString()],
    )
  }

  /** Tells boards of the grants that have ended. If it fails or is cut off, the alarm runs it again. */
  async sweep(): Promise<void> {
    const { sql } = this
    this.grants.removeExpired()
    sql.exec('DELETE FROM visits WHERE until <= ?', Date.now())
    const ended = sql.all<{ id: string; object: string }>(
      `SELECT grant_id AS id, object FROM visits WHERE is_stale OR ${HAS_ENDED}`,
    )
    if (ended.length > 0) await wakeBy(this.sql.storage, Date.now() + RETRY_DELAY)
    await Promise.all(
      ended.map(async ({ id, object }) => {
        await boardAt(this.env, object).dismiss(id)
        sql.exec('UPDATE visits SET is_stale = 0 WHERE grant_id = ? AND object = ?', id, object)
        sql.exec(`DELETE FROM visits WHERE grant_id = ? AND object = ? AND ${HAS_ENDED}`, id, object)
      }),
    )
    await wakeBy(this.sql.storage, this.grants.nextExpiry() ?? Infinity)
  }
}
