/** A boolean is stored as 1 or 0, and `undefined` as NULL. */
type Binding = SqlStorageValue | Uint8Array | boolean | undefined
type Row = Record<string, SqlStorageValue>
type NewRow = Record<string, Binding>

/** The most values that Cloudflare binds to a statement. */
const MOST_BINDINGS = 100

/**
 * A Durable Object's SQLite database, with a method for each shape of result. Tables and columns are named by our
 * code alone, and values are always bound.
 *
 * @example
 * const n = sql.insertNumbered('events', { at: Date.now(), text })
 * const total = sql.value<number>('SELECT count(*) FROM events WHERE n <= ?', n)
 */
export class Sql {
  /** Called before each statement and transaction, to store any writes that have been put off. */
  beforeUse: (() => unknown) | undefined

  constructor(readonly storage: DurableObjectStorage) {}

  transaction<T>(work: () => T): T {
    this.beforeUse?.()
    return this.storage.transactionSync(work)
  }

  /** A cursor, which reads its rows one at a time. */
  exec<T extends Row>(query: string, ...bindings: Binding[]): SqlStorageCursor<T> {
    this.beforeUse?.()
    const values = bindings.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)))
    return this.storage.sql.exec<T>(query, ...values)
  }

  all<T extends Row>(query: string, ...bindings: Binding[]): T[] {
    return this.exec<T>(query, ...bindings).toArray()
  }

  first<T extends Row>(query: string, ...bindings: Binding[]): T | undefined {
    return this.all<T>(query, ...bindings)[0]
  }

  /** Throws unless there is exactly one row. */
  one<T extends Row>(query: string, ...bindings: Binding[]): T {
    return this.exec<T>(query, ...bindings).one()
  }

  /** The first column of the only row. */
  value<T>(query: string, ...bindings: Binding[]): T {
    return Object.values(this.one(query, ...bindings))[0] as T
  }

  /** The first column of each row. */
  values<T>(query: string, ...bindings: Binding[]): T[] {
    return Array.from(this.exec(query, ...bindings).raw(), ([value]) => value as T)
  }

  has(query: string, ...bindings: Binding[]): boolean {
    return this.all(query, ...bindings).length > 0
  }

  /** Runs a statement, and returns whether it wrote any row. */
  writes(query: string, ...bindings: Binding[]): boolean {
    return this.exec(query, ...bindings).rowsWritten > 0
  }

  insert(table: string, row: NewRow): void {
    this.exec(`INSERT ${into(table, row)}`, ...Object.values(row))
  }

  /** Inserts rows that have the same columns, many to a statement, which halves the time of a large write. */
  insertAll(table: string, rows: Iterable<NewRow>, onConflict = ''): void {
    const batch: NewRow[] = []
    const flush = (): unknown =>
      this.exec(
        `INSERT ${into(table, batch[0]!, batch.length)} ${onConflict}`,
        ...batch.splice(0).flatMap(Object.values),
      )
    for (const row of rows) if ((batch.push(row) + 1) * Object.keys(row).length > MOST_BINDINGS) flush()
    if (batch.length > 0) flush()
  }

  /** Returns the new row's integer primary key. */
  insertNumbered(table: string, row: NewRow): number {
    return this.value(`INSERT ${into(table, row)} RETURNING rowid`, ...Object.values(row))
  }

  /** Returns false if a row has its key already. */
  insertIfNew(table: string, row: NewRow): boolean {
    return this.writes(`INSERT OR IGNORE ${into(table, row)}`, ...Object.values(row))
  }

  replace(table: string, row: NewRow): void {
    this.exec(`REPLACE ${into(table, row)}`, ...Object.values(row))
  }
}

function into(table: string, row: NewRow, count = 1): string {
  const columns = Object.keys(row)
  const places = `(${columns.map(() => '?').join()})`
  return `INTO ${table} (${columns.join()}) VALUES ${Array(count).fill(places).join()}`
}
