import { LIMITS } from '../../protocol/limits.ts'

/**
 * The MCP requests that clients have cancelled. A cancellation is a request of its own, which may reach another
 * isolate than the one in which the call waits, so they meet here.
 */
export class CancelledCalls {
  constructor(private readonly sql: SqlStorage) {}

  add(call: string): void {
    const now = Date.now()
    this.sql.exec('DELETE FROM cancelled_calls WHERE at < ?', now - 2 * LIMITS.waitSeconds * 1000)
    this.sql.exec('INSERT OR REPLACE INTO cancelled_calls (call, at) VALUES (?, ?)', call, now)
  }

  /** Whether it was cancelled at this time or later. Clients use their requests' ids again. */
  has(call: string, since: number): boolean {
    return (
      this.sql.exec('SELECT 1 FROM cancelled_calls WHERE call = ? AND at >= ?', call, since).toArray()
        .length > 0
    )
  }
}
