import type { RecordChange } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import type { Sql } from '../../../sql.ts'
import { changeOf, type StoredChange } from '../../core/journal.ts'

/** The operation that an undo is journalled as. */
export const UNDO = 'undo'

export type JournalEntry = {
  id: number
  actorId: string
  kind: Actor['kind']
  name: string
  operation: string
  at: number
  clock: number
}

/** One entry's write to one record. */
export interface Step extends RecordChange {
  entry: number
}

const COLUMNS = 'id, actor_id AS actorId, actor_kind AS kind, actor_name AS name, operation, at, clock'
/** A gesture can make a record and remove it again, and a tab writes some records by merely opening the board. */
const IS_WORK =
  "coalesce(before, after) IS NOT NULL AND record NOT GLOB 'user:*' AND record NOT GLOB 'document:*'"

/** SQL for whether a column names the agent `?1` or one of its workers. */
export const isOfFamily = (column: string): string =>
  `(${column} = ?1 OR substr(${column}, 1, length(?1) + 1) = ?1 || '/')`

/** The journal as undo and receipts read it, and which of its writes have been taken back. */
export class ChangeHistory {
  constructor(private readonly sql: Sql) {}

  entryAt(clock: number): JournalEntry | undefined {
    return this.entries('clock = ?', clock)[0]
  }

  /** The entries of an agent and its workers, newest first. */
  entriesOf(agent: string): JournalEntry[] {
    return this.entries(`actor_kind = 'agent' AND ${isOfFamily('actor_name')} ORDER BY id DESC`, agent)
  }

  /** By name, how many entries each agent has after a clock. */
  agentsSince(clock: number): Map<string, number> {
    const rows = this.sql.exec<{ name: string; n: number }>(
      "SELECT actor_name AS name, count(*) AS n FROM journal WHERE actor_kind = 'agent' AND clock > ? GROUP BY 1",
      clock,
    )
    return new Map(Array.from(rows, ({ name, n }) => [name, n]))
  }

  /** The ids of the records that an entry wrote. */
  recordsOf(entry: number): string[] {
    return this.sql.values<string>(
      `SELECT record FROM journal_records WHERE entry = ? AND ${IS_WORK} ORDER BY rowid`,
      entry,
    )
  }

  stepOf(entry: number, record: string): Step {
    const row = this.sql.one<StoredChange>(
      'SELECT before, after FROM journal_records WHERE entry = ? AND record = ?',
      entry,
      record,
    )
    return { entry, ...changeOf(this.sql, row) }
  }

  /** The first write to a record by this entry or a later one, whose `before` is the record as the entry found it. */
  nextStep(entry: number, record: string): RecordChange | undefined {
    const [row] = this.sql.exec<StoredChange>(
      'SELECT before, after FROM journal_records WHERE record = ? AND entry >= ? ORDER BY entry LIMIT 1',
      record,
      entry,
    )
    return row && changeOf(this.sql, row)
  }

  /** The entries that wrote to a record after another did, newest first. */
  entriesAfter(entry: number, record: string): JournalEntry[] {
    return this.entries(
      'id IN (SELECT entry FROM journal_records WHERE record = ? AND entry > ?) ORDER BY id DESC',
      record,
      entry,
    )
  }

  /** Whose work a record last was, where undos and what they took back do not count. */
  lastNotUndone(record: string): JournalEntry | undefined {
    const undone = this.undoneOf(record)
    return this.entriesAfter(0, record).find(({ id, operation }) => operation !== UNDO && !undone.has(id))
  }

  /** The entries whose write to a record stands undone. */
  undoneOf(record: string): Set<number> {
    const undone = new Set<number>()
    const marks = this.sql.exec<{ entry: number; undo: number }>(
      'SELECT entry, undo FROM undone WHERE record = ? ORDER BY undo DESC',
      record,
    )
    for (const { entry, undo } of marks) if (!undone.has(undo)) undone.add(entry)
    return undone
  }

  /** The records that an undo took back without writing them, as the work on them had cancelled out. */
  unwrittenBy(undo: number): string[] {
    return this.sql.values<string>(
      `SELECT DISTINCT record FROM undone WHERE undo = ?1
         AND record NOT IN (SELECT record FROM journal_records WHERE entry = ?1)`,
      undo,
    )
  }

  /** Notes, by record, the entries that the change at a clock took back. */
  markUndone(clock: number, taken: Map<string, number[]>): void {
    const { sql } = this
    const undo = this.entryAt(clock)!.id
    for (const [record, entries] of taken) {
      for (const entry of entries) sql.insert('undone', { record, entry, undo })
    }
    sql.exec('DELETE FROM undone WHERE entry < (SELECT min(id) FROM journal)')
  }

  private entries(where: string, ...bindings: (string | number)[]): JournalEntry[] {
    return this.sql.all<JournalEntry>(`SELECT ${COLUMNS} FROM journal WHERE ${where}`, ...bindings)
  }
}
