import type { SerializedSchema } from '@tldraw/store'
import type { TLSyncForwardDiff } from '@tldraw/sync-core'
import type { TLBinding, TLPage, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { sortByIndex } from '@tldraw/utils'
import type { Source } from '../../../canvas/editor/source.ts'
import { idsOf } from '../../../protocol/lists.ts'
import { AMONG, fromBlob, toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'
import type { GestureBuffer } from './gesture-buffer.ts'
import { createRecordTables } from './record-tables.ts'
import type { ShapeTable } from './shape-table.ts'

/** SQL for a record that is not the asset of a removed shape. tldraw keeps those, so that an undo finds them. */
const IS_SHOWN = `(id NOT GLOB 'asset:*' OR id IN (SELECT CAST(state AS TEXT) ->> '$.props.assetId' FROM documents
  WHERE id GLOB 'shape:*' AND instr(CAST(state AS TEXT), '"assetId":"')))`

/** How many removed ids are remembered. A tab that has missed more removals than that is sent the whole board. */
const TOMBSTONES = 5000

type Listener = (change: { id?: string; documentClock: number }) => unknown

/** A board's tldraw records. Only the commit and tldraw's schema migrations write them. */
export class Records implements Source {
  private readonly listeners = new Set<Listener>()
  /** The clock that the transaction under way writes at, once it has written. */
  private writingAt: number | undefined
  private hasPruned = false

  constructor(
    private readonly sql: Sql,
    private readonly shapes: ShapeTable,
    private readonly buffer: GestureBuffer,
  ) {
    createRecordTables(sql)
    buffer.noteClock(this.storedClock)
  }

  get clock(): number {
    return this.writingAt ?? (this.buffer.clock || this.storedClock)
  }

  private get storedClock(): number {
    return this.sql.value<number>('SELECT documentClock FROM metadata')
  }

  advanceTo(clock: number): void {
    this.sql.exec('UPDATE metadata SET documentClock = ?1 WHERE documentClock < ?1', clock)
  }

  /** The schema of the tldraw version that last wrote the records. */
  get schema(): SerializedSchema {
    return JSON.parse(this.sql.value<string>('SELECT schema FROM metadata')) as SerializedSchema
  }

  set schema(schema: SerializedSchema) {
    this.sql.exec('UPDATE metadata SET schema = ?', JSON.stringify(schema))
  }

  /** Listeners hear of a transaction that wrote, under its `id`, once the code that ran it has returned. */
  onChange(listener: Listener): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  transaction<T>(id: string | undefined, work: () => T): T {
    try {
      const result = this.sql.transaction(work)
      const documentClock = this.writingAt
      if (!documentClock) return result
      this.buffer.noteClock(documentClock)
      queueMicrotask(() => this.listeners.forEach((listener) => listener({ id, documentClock })))
      return result
    } finally {
      this.writingAt = undefined
      this.hasPruned = false
    }
  }

  /** The clock of this transaction's writes. The first call moves the board's clock on to it. */
  writeClock(): number {
    const advance =
      'UPDATE metadata SET documentClock = max(documentClock, ?) + 1 RETURNING documentClock AS clock'
    return (this.writingAt ??= this.sql.value<number>(advance, this.buffer.clock))
  }

  /** Stores a record, or removes it if `record` is undefined. Call inside a transaction. */
  set(id: string, record: TLRecord | undefined): void {
    const { sql } = this
    if (record) this.putAll([record])
    else if (sql.writes('DELETE FROM documents WHERE id = ?', id)) {
      this.pruneTombstones()
      sql.exec('INSERT OR REPLACE INTO tombstones (id, clock) VALUES (?, ?)', id, this.writeClock())
    }
  }

  /** Call inside a transaction. Each is written in place: REPLACE would move its row, and so write several more pages. */
  putAll(records: TLRecord[]): void {
    const lastChangedClock = this.writeClock()
    this.sql.insertAll(
      'documents',
      records.values().map((record) => ({ id: record.id, state: toBlob(record), lastChangedClock })),
      'ON CONFLICT (id) DO UPDATE SET state = excluded.state, lastChangedClock = excluded.lastChangedClock',
    )
    this.sql.exec(`DELETE FROM tombstones WHERE id IN ${AMONG}`, toBlob(idsOf(records)))
  }

  update(record: TLRecord, clock: number): void {
    this.sql.exec(
      'UPDATE documents SET state = ?, lastChangedClock = ? WHERE id = ?',
      toBlob(record),
      clock,
      record.id,
    )
  }

  /** Returns undefined if the removals since that clock are no longer all known. */
  changesSince(clock: number): TLSyncForwardDiff<TLRecord> | undefined {
    const { sql } = this
    const known = 'SELECT 1 FROM metadata WHERE ? BETWEEN tombstoneHistoryStartsAtClock AND documentClock'
    if (!sql.has(known, clock)) return undefined
    return {
      puts: Object.fromEntries(
        this.select('WHERE lastChangedClock > ?', clock).map((record) => [record.id, record]),
      ),
      deletes: sql.values<string>('SELECT id FROM tombstones WHERE clock > ?', clock),
    }
  }

  /** Yields every record in turn, so that a large board is never in memory whole. */
  *each(): Generator<TLRecord> {
    for (const { state } of this.sql.exec<{ state: ArrayBuffer }>('SELECT state FROM documents'))
      yield fromBlob(state)
  }

  get(id: string): TLRecord | undefined {
    return this.buffer.get(id) ?? this.buffer.withoutFolding(() => this.select('WHERE id = ?', id)[0])
  }

  childIds(parent: string): TLShapeId[] {
    return this.shapes.childIds(parent)
  }

  bindingsOf(id: TLShapeId): TLBinding[] {
    return this.select(
      'WHERE id IN (SELECT id FROM bindings WHERE from_id = ?1 UNION SELECT id FROM bindings WHERE to_id = ?1)',
      id,
    )
  }

  pages(): TLPage[] {
    return this.select<TLPage>("WHERE id > 'page:' AND id < 'page;'").toSorted(sortByIndex)
  }

  all(): TLRecord[] {
    return this.select('')
  }

  /** The board as it is now, with nothing that a removed shape has left. */
  shown(): TLRecord[] {
    return this.select(`WHERE ${IS_SHOWN}`)
  }

  /** Whether a record that is shown has this text in it. */
  refersTo(text: string): boolean {
    return this.select(`WHERE instr(CAST(state AS TEXT), ?) AND ${IS_SHOWN} LIMIT 1`, text).length > 0
  }

  hasShapeOfType(type: string): boolean {
    const isOfType = `instr(CAST(state AS TEXT), json_quote(?1)) AND CAST(state AS TEXT) ->> '$.type' = ?1`
    return this.select(`WHERE id GLOB 'shape:*' AND ${isOfType} LIMIT 1`, type).length > 0
  }

  /** A page's shapes, and the bindings of its arrows. */
  onPage(page: string): TLRecord[] {
    const shapes = 'SELECT id FROM shapes WHERE page = ?1'
    return this.select(
      `WHERE id IN (${shapes} UNION ALL SELECT id FROM bindings WHERE from_id IN (${shapes}))`,
      page,
    )
  }

  /** All but shapes and bindings. */
  offPages(isShownOnly = false): TLRecord[] {
    // As ranges, so that only their rows are read.
    const ranges = ["id < 'binding:'", "id > 'binding;' AND id < 'shape:'", "id > 'shape;'"]
    return ranges.flatMap((range) => this.select(`WHERE ${range} ${isShownOnly ? `AND ${IS_SHOWN}` : ''}`))
  }

  /** The bytes of all the records. It reads every row. */
  size(): number {
    return this.sql.value<number>('SELECT total(length(state)) FROM documents')
  }

  /** An upper bound on `size` that reads no rows. */
  get mostSize(): number {
    return this.sql.storage.sql.databaseSize
  }

  /** Every record as a member of a sync diff, in JSON, without parsing any. */
  asPuts(isShownOnly: boolean): string {
    const rows = this.sql.exec(
      `SELECT json_quote(id) || ':["put",' || CAST(state AS TEXT) || ']' FROM documents ${isShownOnly ? `WHERE ${IS_SHOWN}` : ''}`,
    )
    return Array.from(rows.raw(), ([member]) => member).join()
  }

  /** Runs before a transaction's first removal, so that none of that transaction's own tombstones is pruned. */
  private pruneTombstones(): void {
    if (this.hasPruned) return
    this.hasPruned = true
    const { sql } = this
    const [last] = sql.exec<{ clock: number }>(
      'SELECT clock FROM tombstones ORDER BY clock DESC LIMIT 1 OFFSET ?',
      TOMBSTONES,
    )
    if (!last) return
    sql.exec('DELETE FROM tombstones WHERE clock <= ?', last.clock)
    sql.exec('UPDATE metadata SET tombstoneHistoryStartsAtClock = ?', last.clock)
  }

  private select<Found extends TLRecord>(where: string, ...bindings: (string | number)[]): Found[] {
    const rows = this.sql.exec<{ state: ArrayBuffer }>(`SELECT state FROM documents ${where}`, ...bindings)
    return Array.from(rows, ({ state }) => {
      const stored = fromBlob<Found>(state)
      return (this.buffer.get(stored.id) as Found | undefined) ?? stored
    })
  }
}
