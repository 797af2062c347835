import type { TLBinding, TLRecord, TLShape } from 'tldraw'
import type { Changes } from '../../../canvas/schema.ts'
import { fromBlob, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'

/** What a tab's drag has come to, since it was last folded. */
export interface Gesture {
  /** Its entry in the journal, which already has a row for each of its records. */
  entry: number
  changer: string
  /** The time and the clock of its latest push. */
  at: number
  clock: number
  records: Record<string, { clock: number; record: TLShape | TLBinding }>
}

/** Half of the most that Cloudflare stores in a row. */
const MOST_BYTES = 1_000_000

/**
 * Stores each further step of a drag by rewriting one row, where a full commit writes about ten. Cloudflare bills by rows written.
 * The steps are folded into the records and the journal before any other code uses the database, so none has to know of them.
 */
export class GestureBuffer {
  /** The board's clock while any step is buffered, and otherwise 0. */
  clock = 0
  private readonly byEntry = new Map<number, Gesture>()
  private readonly byRecord = new Map<string, Gesture>()
  private isHeld = false

  constructor(private readonly sql: Sql) {
    for (const blob of sql.values<ArrayBuffer>('SELECT gesture FROM gesture_buffer'))
      this.remember(fromBlob(blob))
  }

  /** The board's clock has moved on, by a write that is not buffered. */
  noteClock(clock: number): void {
    if (this.clock) this.clock = Math.max(this.clock, clock)
  }

  get needsFolding(): boolean {
    return !this.isHeld && this.byEntry.size > 0
  }

  get(id: string): TLRecord | undefined {
    return this.byRecord.get(id)?.records[id]?.record
  }

  entryOf(id: string): number | undefined {
    return this.byRecord.get(id)?.entry
  }

  /** Lets `work` use the database as it is. It must read only what no buffered step changes, or records by their ids. */
  withoutFolding<T>(work: () => T): T {
    const wasHeld = this.isHeld
    this.isHeld = true
    try {
      return work()
    } finally {
      this.isHeld = wasHeld
    }
  }

  /** Stores a step, which only updates shapes and bindings. Returns false, with nothing done, if the gesture is too large for a row. */
  add(step: Omit<Gesture, 'records'>, changes: Changes): boolean {
    const earlier = this.byEntry.get(step.entry)
    const gesture: Gesture = { ...step, records: { ...earlier?.records } }
    for (const [id, { after }] of changes)
      gesture.records[id] = { clock: step.clock, record: after as TLShape | TLBinding }
    const blob = toBlob(gesture)
    if (blob.length > MOST_BYTES) return false
    if (earlier) this.sql.exec('UPDATE gesture_buffer SET gesture = ? WHERE entry = ?', blob, step.entry)
    else this.sql.insert('gesture_buffer', { entry: step.entry, gesture: blob })
    this.remember(gesture)
    return true
  }

  /** Empties the buffer into `store`, in one transaction. Call it outside any other, whose rollback would lose the steps from memory. */
  drain(store: (gestures: Gesture[]) => void): void {
    const { sql } = this
    // From the table and not from memory, since a restore may have replaced it.
    const take = (): Gesture[] =>
      sql.values<ArrayBuffer>('DELETE FROM gesture_buffer RETURNING gesture').map((blob) => fromBlob(blob))
    this.withoutFolding(() => sql.transaction(() => store(take())))
    this.byEntry.clear()
    this.byRecord.clear()
    this.clock = 0
  }

  private remember(gesture: Gesture): void {
    this.byEntry.set(gesture.entry, gesture)
    for (const id in gesture.records) this.byRecord.set(id, gesture)
    this.clock = Math.max(this.clock, gesture.clock)
  }
}
