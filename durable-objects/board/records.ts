import { SQLiteSyncStorage } from '@tldraw/sync-core'
import type { TLBinding, TLPage, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { sortByIndex } from '@tldraw/utils'
import type { Source } from '../../canvas/editor/source.ts'
import { fromBlob } from '../blob.ts'
import { LeanSqlite } from './lean-sqlite.ts'
import type { ShapeTable } from './shape-table.ts'

/** SQL for a record that is not the asset of a removed shape. tldraw keeps those, so that an undo finds them. */
const IS_SHOWN = `(id NOT GLOB 'asset:*' OR id IN (SELECT CAST(state AS TEXT) ->> '$.props.assetId' FROM documents
  WHERE id GLOB 'shape:*' AND instr(CAST(state AS TEXT), '"assetId":"')))`

/** A board's tldraw records. Only the commit writes them. */
export class Records implements Source {
  readonly storage: SQLiteSyncStorage<TLRecord>
  readonly sqlite: LeanSqlite
  private readonly sql: SqlStorage

  constructor(
    storage: DurableObjectStorage,
    private readonly shapes: ShapeTable,
  ) {
    this.sql = storage.sql
    this.sqlite = new LeanSqlite(storage)
    this.storage = new SQLiteSyncStorage({ sql: this.sqlite })
  }

  get clock(): number {
    return this.storage.getClock()
  }

  get(id: string): TLRecord | undefined {
    return this.select('WHERE id = ?', id)[0]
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
  offPages(): TLRecord[] {
    return this.select("WHERE id NOT LIKE 'shape:%' AND id NOT LIKE 'binding:%'")
  }

  /** The bytes of all the records. It reads every row. */
  size(): number {
    return this.sql.exec<{ bytes: number }>('SELECT total(length(state)) AS bytes FROM documents').one().bytes
  }

  /** No less than `size`, and free. */
  get mostSize(): number {
    return this.sql.databaseSize
  }

  /** Every record as a member of a sync diff, in JSON, without parsing any. */
  asPuts(isShownOnly: boolean): string {
    const rows = this.sql.exec(
      `SELECT json_quote(id) || ':["put",' || CAST(state AS TEXT) || ']' FROM documents ${isShownOnly ? `WHERE ${IS_SHOWN}` : ''}`,
    )
    return Array.from(rows.raw(), ([member]) => member).join()
  }

  /** Stops the timer that tldraw's storage starts after a deletion. */
  close(): void {
    ;(this.storage as unknown as { pruneTombstones: { cancel(): void } }).pruneTombstones.cancel()
  }

  /** Reads tldraw's table directly: through its storage, every read is a transaction and four more queries. */
  private select<Found extends TLRecord>(where: string, ...bindings: string[]): Found[] {
    return Array.from(
      this.sql.exec<{ state: ArrayBuffer }>(`SELECT state FROM documents ${where}`, ...bindings),
      ({ state }) => fromBlob<Found>(state),
    )
  }
}
