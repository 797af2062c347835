import { RpcTarget } from 'cloudflare:workers'
import { type Outcome, settle } from '../../protocol/problem.ts'
import { hasMigrated } from '../migrate.ts'
import { chunksOf, LineReader } from './lines.ts'
import { linesOf, replace, type Replacement, SPOOL, tablesOf } from './tables.ts'

export const CHUNK_BYTES = 512 * 1024
/** Milliseconds after which a spooled copy is assumed to be left over from an interrupted backup or restore. */
const ABANDONED = 6 * 3_600_000

interface Owner extends Omit<Replacement, 'applied'> {
  /** Whether a table goes in a backup. By default all do that are not `kept`. */
  isSaved?(table: string): boolean
  /** Calls `replace` while nothing is using the object's data, then reloads any state held in memory. */
  swap(replace: () => void): Promise<void> | void
}

/** Copies one Durable Object's tables out for a backup, and in for a restore. The chunks of a copy are spooled in a table, so the copy is consistent and is never held in memory. */
export class BackupEndpoint extends RpcTarget {
  readonly #storage: DurableObjectStorage
  readonly #owner: Owner

  constructor(storage: DurableObjectStorage, owner: Owner) {
    super()
    this.#storage = storage
    this.#owner = owner
  }

  /** Snapshots the tables. Returns the first chunk, which is usually the only one, or undefined for an empty object. */
  copyOut(copy: string): { applied: number; first: Uint8Array; chunks: number } | undefined {
    const { sql } = this.#storage
    if (!hasMigrated(this.#storage)) return undefined
    const { kept = [], isSaved = (table) => !kept.includes(table) } = this.#owner
    this.#dropAbandoned()
    let [first, chunks]: [Uint8Array, number] = [new Uint8Array(), 0]
    for (const chunk of chunksOf(linesOf(sql, tablesOf(sql).filter(isSaved)), CHUNK_BYTES))
      if (chunks++ === 0) first = chunk
      else this.put(copy, chunks - 1, chunk)
    return {
      ...sql.exec<{ applied: number }>('SELECT count(*) AS applied FROM migrations').one(),
      first,
      chunks,
    }
  }

  put(copy: string, index: number, chunk: Uint8Array): void {
    const { sql } = this.#storage
    sql.exec(
      `CREATE TABLE IF NOT EXISTS ${SPOOL} (n INTEGER PRIMARY KEY, copy TEXT NOT NULL, at INTEGER NOT NULL, chunk BLOB NOT NULL);
       CREATE INDEX IF NOT EXISTS ${SPOOL}_by_copy ON ${SPOOL} (copy)`,
    )
    if (index === 0) this.#dropAbandoned()
    sql.exec(`INSERT INTO ${SPOOL} (copy, at, chunk) VALUES (?, ?, ?)`, `${copy}/${index}`, Date.now(), chunk)
  }

  chunk(copy: string, index: number): ArrayBuffer {
    const query = `SELECT chunk FROM ${SPOOL} WHERE copy = ? LIMIT 1`
    return this.#storage.sql.exec<{ chunk: ArrayBuffer }>(query, `${copy}/${index}`).one().chunk
  }

  drop(copy: string): void {
    this.#dropWhere('copy GLOB ?', `${copy}/*`)
  }

  /** Replaces the object's data with the chunks that have been put. */
  copyIn(copy: string, chunks: number, applied: number): Promise<Outcome<void>> {
    const lines = this.#lines(copy, chunks)
    return settle(() =>
      this.#owner.swap(() => replace(this.#storage, lines, { ...this.#owner, applied })),
    ).finally(() => this.drop(copy))
  }

  *#lines(copy: string, chunks: number): Generator<string> {
    const reader = new LineReader()
    for (let index = 0; index < chunks; index++) yield* reader.take(this.chunk(copy, index))
  }

  #dropAbandoned(): void {
    this.#dropWhere('at < ?', Date.now() - ABANDONED)
  }

  #dropWhere(condition: string, value: string | number): void {
    const { sql } = this.#storage
    if (sql.exec('SELECT 1 FROM sqlite_master WHERE name = ?', SPOOL).toArray().length > 0)
      sql.exec(`DELETE FROM ${SPOOL} WHERE ${condition}`, value)
  }
}
