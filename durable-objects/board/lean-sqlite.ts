import {
  DurableObjectSqliteSyncWrapper,
  type TLSqliteInputValue,
  type TLSqliteRow,
  type TLSyncSqliteStatement,
} from '@tldraw/sync-core'

const READ_CLOCK = 'SELECT documentClock FROM metadata LIMIT 1'
const ADVANCE_CLOCK = 'UPDATE metadata SET documentClock = documentClock + 1'
const PUT = 'INTO documents (id, state, lastChangedClock) VALUES (?, ?, ?)'
const UPSERT = `INSERT ${PUT} ON CONFLICT (id) DO UPDATE SET state = excluded.state, lastChangedClock = excluded.lastChangedClock`

/**
 * tldraw's way to SQLite, with less work for a push. A changed record is updated where it is, since `REPLACE` moves its row and
 * so writes several more pages. The clock is read once and not six times, since each query leaves work for a major collection.
 */
export class LeanSqlite extends DurableObjectSqliteSyncWrapper {
  private isHolding = false
  private clock: number | undefined

  /** For work that is in no outer transaction, whose rollback this would not see. */
  holdingClock<T>(work: () => T): T {
    this.isHolding = true
    try {
      return work()
    } finally {
      this.isHolding = false
      this.clock = undefined
    }
  }

  override transaction<T>(work: () => T): T {
    try {
      return super.transaction(work)
    } catch (error) {
      this.clock = undefined
      throw error
    }
  }

  override prepare<Row extends TLSqliteRow | void = void, Values extends TLSqliteInputValue[] = []>(
    query: string,
  ): TLSyncSqliteStatement<Row, Values> {
    const statement = super.prepare<Row, Values>(query === `INSERT OR REPLACE ${PUT}` ? UPSERT : query)
    if (query === READ_CLOCK) {
      const read = statement.all.bind(statement)
      statement.all = (...values) => {
        if (!this.isHolding) return read(...values)
        this.clock ??= (read(...values)[0] as { documentClock: number }).documentClock
        return [{ documentClock: this.clock } as TLSqliteRow as Row]
      }
    }
    if (query === ADVANCE_CLOCK) {
      const advance = statement.run.bind(statement)
      statement.run = (...values) => {
        advance(...values)
        if (this.clock !== undefined) this.clock++
      }
    }
    return statement
  }
}
