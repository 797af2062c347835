import { SQLiteSyncStorage } from '@tldraw/sync-core'
import type { TLBinding, TLPage, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { sortByIndex } from '@tldraw/utils'
import type { Source } from '../../canvas/editor/source.ts'
import { fromBlob } from '../blob.ts'
import { LeanSqlite } from './lean-sqlite.ts'
import type { ShapeTable } from './shape-table.ts'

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
  asPuts(): string {
    const rows = this.sql.exec(
      `SELECT json_quote(id) || ':["put",' || CAST(state AS TEXT) || ']' FROM documents`,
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
