import type { Confirmation } from '../board/core/workspace-api.ts'
import { boardAt } from '../board/stub.ts'
import type { ObjectsEnv } from '../env.ts'
import type { Sql } from '../sql.ts'
import { wakeBy } from './alarm.ts'
import { type Grants, IS_ACTIVE } from './grants.ts'

/** Milliseconds for which a board may cache a grant. It is told sooner if the grant ends. */
const TRUST = 60_000
const RETRY_DELAY = 10_000

/** Tracks which boards have cached each grant, and tells them when it ends. */
export class GrantLeases {
  constructor(
    private readonly sql: Sql,
    private readonly env: ObjectsEnv,
    private readonly grants: Grants,
  ) {}

  /** Validates a grant and records that a board has cached it. Returns undefined if the grant is not active. */
  confirm(id: string, object: string, isSocket: boolean): Confirmation | undefined {
    const grant = this.grants.withId(id)
    if (!grant || !this.grants.isActive(id)) return undefined
    this.grants.noteUse(grant)
    const until = Math.min(grant.expiresAt ?? Infinity, Date.now() + TRUST)
    this.sql.exec(
      'INSERT INTO visits (grant_id, object, until) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET until = max(until, excluded.until)',
      id,
      object,
      isSocket ? Number.MAX_SAFE_INTEGER : until,
    )
    return { until, role: grant.role, guest: this.grants.guestOf(grant) }
  }

  /** Tells boards of the grants that have ended. If it fails or is cut off, the alarm runs it again. */
  async sweep(): Promise<void> {
    const { sql } = this
    this.grants.removeExpired()
    sql.exec('DELETE FROM visits WHERE until <= ?', Date.now())
    const ended = sql.all<{ id: string; object: string }>(
      `SELECT grant_id AS id, object FROM visits WHERE NOT EXISTS (SELECT 1 FROM grants WHERE grants.id = grant_id AND ${IS_ACTIVE})`,
    )
    if (ended.length > 0) await wakeBy(this.sql.storage, Date.now() + RETRY_DELAY)
    await Promise.all(
      ended.map(async ({ id, object }) => {
        await boardAt(this.env, object).dismiss(id)
        sql.exec('DELETE FROM visits WHERE grant_id = ? AND object = ?', id, object)
      }),
    )
    await wakeBy(this.sql.storage, this.grants.nextExpiry() ?? Infinity)
  }
}
