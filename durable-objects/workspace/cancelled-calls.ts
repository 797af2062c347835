import { LIMITS } from '../../protocol/limits.ts'
import type { Sql } from '../sql.ts'

/**
 * The MCP requests that clients have cancelled. A cancellation is a separate request, which may reach a
 * different isolate from the waiting call, so it is recorded here.
 */
export class CancelledCalls {
  constructor(private readonly sql: Sql) {}

  add(call: string): void {
    const now = Date.now()
    this.sql.exec('DELETE FROM cancelled_calls WHERE at < ?', now - 2 * LIMITS.waitSeconds * 1000)
    this.sql.replace('cancelled_calls', { call, at: now })
  }

  /** Whether it was cancelled at or after `since`. The time matters because clients reuse request ids. */
  has(call: string, since: number): boolean {
    return this.sql.has('SELECT 1 FROM cancelled_calls WHERE call = ? AND at >= ?', call, since)
  }
}
