import { Problem } from '../../protocol/problem.ts'
import { migrate } from '../migrate.ts'

/** An object's database as lines of JSON, and back. The lines hold no SQL: the tables come from our own migrations. */

type Value = string | number | null | { bytes: string }
type Line = { table: string; columns: string[] } | Value[]

export const SPOOL = 'backup_spool'

/** The tables in order of creation, without FTS5's shadow tables, which are rebuilt from their content. */
const namesOf = (sql: SqlStorage): string[] =>
  Array.from(
    sql.exec<{ name: string }>(
      "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_cf_*' AND name NOT GLOB '__*' AND name NOT GLOB '*search_*' AND name != ?",
      SPOOL,
    ),
    ({ name }) => name,
  )

/** SQLite's own counters come last, since each row that is loaded moves them. */
export const tablesOf = (sql: SqlStorage): string[] =>
  namesOf(sql)
    .filter((name) => name !== 'migrations' && !name.endsWith('search'))
    .toSorted((a, b) => Number(a === 'sqlite_sequence') - Number(b === 'sqlite_sequence'))

/** Iterate to the end without an `await` to get a consistent snapshot. */
export function* linesOf(sql: SqlStorage, tables: string[]): Generator<string> {
  for (const table of tables) {
    const rows = sql.exec(`SELECT * FROM "${table}"`)
    yield JSON.stringify({ table, columns: rows.columnNames })
    for (const row of rows.raw())
      yield JSON.stringify(
        row.map((value) =>
          value instanceof ArrayBuffer ? { bytes: new Uint8Array(value).toBase64() } : value,
        ),
      )
  }
}

/** Inserts the lines. Each table is emptied first, of any rows that a migration or trigger added. */
export function load(sql: SqlStorage, lines: Iterable<string>): void {
  const tables = tablesOf(sql)
  let insert = ''
  for (const text of lines) {
    const line = JSON.parse(text) as Line
    if (Array.isArray(line)) {
      sql.exec(
        insert,
        ...line.map((value) =>
          value && typeof value === 'object' ? Uint8Array.fromBase64(value.bytes) : value,
        ),
      )
      continue
    }
    const known = tables.includes(line.table)
      ? sql.exec(`SELECT * FROM "${line.table}" LIMIT 0`).columnNames
      : []
    if (known.length === 0 || !line.columns.every((column) => known.includes(column)))
      throw new Problem('bad_file', 'The archive has a table that this Drawroom does not know.')
    sql.exec(`DELETE FROM "${line.table}"`)
    insert = `INSERT INTO "${line.table}" (${line.columns.map((column) => `"${column}"`).join()}) VALUES (${line.columns.map(() => '?').join()})`
  }
}

export interface Replacement {
  /** All of the object's migrations, and how many had been applied when the lines were saved. */
  migrations: string[]
  applied: number
  /** Tables that stay as they are. */
  kept?: string[]
  /** Creates any tables that our migrations do not. */
  prepare?(): void
}

/** Replaces the database with these lines, whole or not at all, and brings it up to date. */
export function replace(
  storage: DurableObjectStorage,
  lines: Iterable<string>,
  { migrations, applied, kept = [], prepare }: Replacement,
): void {
  const { sql } = storage
  storage.transactionSync(() => {
    const own = [...linesOf(sql, kept)]
    for (const table of namesOf(sql).toReversed())
      if (table !== 'sqlite_sequence') sql.exec(`DROP TABLE "${table}"`)
    migrate(storage, migrations.slice(0, applied))
    prepare?.()
    load(sql, lines)
    migrate(storage, migrations)
    load(sql, own)
    // A number is bound as a float, and this table's columns have no type to turn it back.
    sql.exec('UPDATE sqlite_sequence SET seq = CAST(seq AS INTEGER)')
  })
}
