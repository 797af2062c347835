import type { TLRecord } from '@tldraw/tlschema'
import type { Changes, RecordChange } from '../../../canvas/schema.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Sql } from '../../sql.ts'
import type { Gesture } from './gesture-buffer.ts'
import { jsonOfPacked, packRecord } from './packed-records.ts'

/** The operation that a tab's push is journalled as. */
export const SYNC = 'sync'
/** The operation that fills a copy of a board. All its batches are one entry, the first. */
export const COPY = 'duplicateBoard'

/** A pause that ends a gesture. */
const GESTURE_GAP = 1500
const PRUNE_EVERY = 100
const DAY = 86_400_000
const EXTEND_RECORD = 'UPDATE journal_records SET clock = ?, after = ? WHERE entry = ? AND record = ?'

export interface RecordHistory {
  /** `before` is the record before the first of these changes, and `last` its last stored state. */
  before?: TLRecord
  last: TLRecord
  by: string[]
}

export type Entry = { clock: number; at: number; by: string; operation: string; diff: Changes }

/** A record before and after a write, as the journal stores it. */
export type StoredChange = { before: ArrayBuffer | null; after: ArrayBuffer | null }

const recordOf = (sql: Sql, blob?: ArrayBuffer | null): TLRecord | undefined =>
  blob ? (JSON.parse(jsonOfPacked(sql, blob)) as TLRecord) : undefined

export const changeOf = (sql: Sql, row: StoredChange): RecordChange => ({
  before: recordOf(sql, row.before),
  after: recordOf(sql, row.after),
})

/** Who changed which records and when, with each record before and after. Replayed in order, it gives the board. */
export class Journal {
  /**
   * The entry of each tab's gesture in progress: every session has an `Actor` object of its own. It need not outlast
   * hibernation, which takes longer than a gesture's gap.
   */
  private gestures = new WeakMap<Actor, { entry: number; at: number }>()

  constructor(private readonly sql: Sql) {}

  append(actor: Actor, operation: string, changes: Changes, clock: number): void {
    const { sql } = this
    const now = Date.now()
    let entry = operation === SYNC ? this.gestureOf(actor, changes) : undefined
    if (operation === COPY && sql.has('SELECT 1 FROM journal WHERE id = 1')) entry = 1
    const isGesture = entry !== undefined
    if (entry) sql.exec('UPDATE journal SET at = ?, clock = ? WHERE id = ?', now, clock, entry)
    else {
      entry = sql.insertNumbered('journal', {
        actor_id: actor.id,
        actor_kind: actor.kind,
        actor_name: actor.name,
        operation,
        at: now,
        clock,
      })
      if (entry % PRUNE_EVERY === 0) this.prune(entry, now)
    }
    const rows = changes.entries().flatMap(([record, { before, after }]) => {
      const state = after ? packRecord(sql, after) : null
      if (isGesture && sql.writes(EXTEND_RECORD, clock, state, entry, record)) return []
      return [{ entry, record, clock, before: before ? packRecord(sql, before) : null, after: state }]
    })
    sql.insertAll('journal_records', rows)
    if (operation === SYNC) this.keepGestureOpen(actor, entry)
  }

  /** Brings a gesture's entry up to date with its buffered steps. */
  extend({ entry, at, clock, records }: Gesture): void {
    const { sql } = this
    sql.exec('UPDATE journal SET at = ?1, clock = ?2 WHERE id = ?3 AND clock < ?2', at, clock, entry)
    for (const step of Object.values(records))
      sql.exec(EXTEND_RECORD, step.clock, packRecord(sql, step.record), entry, step.record.id)
  }

  /** The entry of a tab's last push, if that was a moment ago. */
  openGestureOf(actor: Actor): number | undefined {
    const gesture = this.gestures.get(actor)
    return gesture && Date.now() - gesture.at <= GESTURE_GAP ? gesture.entry : undefined
  }

  keepGestureOpen(actor: Actor, entry: number): void {
    this.gestures.set(actor, { entry, at: Date.now() })
  }

  /** The last entry that changed a record, or 0. */
  lastEntryOf(record: string): number {
    return (
      this.sql.value<number | null>('SELECT max(entry) FROM journal_records WHERE record = ?', record) ?? 0
    )
  }

  /**
   * A drag is thirty pushes a second and one entry. A push joins its tab's last entry if it goes on
   * with one of its records, and nobody has written any of them since: so each record's history stays in order.
   */
  private gestureOf(actor: Actor, changes: Changes): number | undefined {
    const open = this.openGestureOf(actor)
    if (open === undefined) return undefined
    const latest = Array.from(changes.keys(), (record) => this.lastEntryOf(record))
    return latest.includes(open) && latest.every((entry) => entry <= open) ? open : undefined
  }

  /** Makes each tab's next push start a new entry. */
  endGestures(): void {
    this.gestures = new WeakMap()
  }

  private prune(newest: number, now: number): void {
    const { sql } = this
    const { id, clock } = sql.one<{ id: number | null; clock: number }>(
      'SELECT max(id) AS id, max(clock) AS clock FROM journal WHERE id <= ? OR at < ?',
      newest - LIMITS.journalEntries,
      now - LIMITS.journalDays * DAY,
    )
    if (id === null) return
    sql.exec('DELETE FROM journal_records WHERE entry <= ?', id)
    sql.exec('DELETE FROM journal WHERE id <= ?', id)
    sql.exec('UPDATE about SET journal_from = max(journal_from, ?)', clock)
  }

  /** A record as it last was, even if it has been removed. */
  lastSeen(record: string): TLRecord | undefined {
    const [row] = this.sql.exec<{ state: ArrayBuffer | null }>(
      'SELECT coalesce(after, before) AS state FROM journal_records WHERE record = ? ORDER BY entry DESC LIMIT 1',
      record,
    )
    return recordOf(this.sql, row?.state)
  }

  /** The first write to a record after a clock at which gestures were ended. Its `before` is the record at that clock. */
  firstChangeAfter(clock: number, record: string): RecordChange | undefined {
    const query =
      'SELECT before, after FROM journal_records WHERE record = ? AND clock > ? ORDER BY entry LIMIT 1'
    const row = this.sql.first<StoredChange>(query, record, clock)
    return row && changeOf(this.sql, row)
  }

  /** The clock after which the journal holds every change. */
  get start(): number {
    return this.sql.value<number>('SELECT journal_from FROM about')
  }

  /** The board's clock at a time, or the journal's start if that is later. */
  clockAt(time: number): number {
    const query = 'SELECT clock FROM journal WHERE at <= ? ORDER BY clock DESC LIMIT 1'
    return Math.max(this.start, this.sql.first<{ clock: number }>(query, time)?.clock ?? 0)
  }

  /** The first entries that were written to after a clock, each with what was written since. */
  entriesAfter(clock: number, limit: number): Entry[] {
    const entries = this.sql.exec<Omit<Entry, 'diff'> & { id: number }>(
      'SELECT id, clock, at, actor_name AS by, operation FROM journal WHERE clock > ? ORDER BY clock LIMIT ?',
      clock,
      limit,
    )
    return entries.toArray().map(({ id, ...entry }) => {
      const rows = this.sql.all<StoredChange & { record: string }>(
        `SELECT record, before, after FROM journal_records
         WHERE entry = ? AND clock > ? AND coalesce(before, after) IS NOT NULL ORDER BY rowid`,
        id,
        clock,
      )
      return { ...entry, diff: new Map(rows.map((row) => [row.record, changeOf(this.sql, row)])) }
    })
  }

  /** The records changed after a clock, or undefined if the journal no longer reaches it. */
  since(clock: number): RecordHistory[] | undefined {
    if (clock < this.start) return undefined
    const rows = this.sql.exec<StoredChange & { record: string; name: string }>(
      `SELECT record, actor_name AS name, before, after FROM journal JOIN journal_records ON entry = id
       WHERE journal.clock > ?1 AND journal_records.clock > ?1 AND coalesce(before, after) IS NOT NULL ORDER BY entry, journal_records.rowid`,
      clock,
    )
    const histories = new Map<string, RecordHistory>()
    for (const { record, name, before, after } of rows) {
      const last = recordOf(this.sql, after ?? before)!
      const earlier = histories.get(record) ?? { before: recordOf(this.sql, before), by: [] }
      histories.set(record, { ...earlier, last, by: [...new Set([...earlier.by, name])] })
    }
    return [...histories.values()]
  }
}
