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
    let [first, chunks]: [Uint8Array, number] = [new Uint8Array(), 0]
    for (const chunk of chunksOf(linesOf(sql, tablesOf(sql).filter(isSaved)), CHUNK_BYTES))
      if (chunks++ === 0) first = chunk
      else this.put(copy, chunk)
    return {
      ...sql.exec<{ applied: number }>('SELECT count(*) AS applied FROM migrations').one(),
      first,
      chunks,
    }
  }

  put(copy: string, chunk: Uint8Array): void {
    const { sql } = this.#storage
    sql.exec(
      `CREATE TABLE IF NOT EXISTS ${SPOOL} (n INTEGER PRIMARY KEY, copy TEXT NOT NULL, at INTEGER NOT NULL, chunk BLOB NOT NULL)`,
    )
    sql.exec(
      `DELETE FROM ${SPOOL} WHERE n = (SELECT min(n) FROM ${SPOOL}) AND at < ?`,
      Date.now() - ABANDONED,
    )
    sql.exec(`INSERT INTO ${SPOOL} (copy, at, chunk) VALUES (?, ?, ?)`, copy, Date.now(), chunk)
  }

  /** Removes and returns the next spooled chunk. */
  take(copy: string): ArrayBuffer | undefined {
    const next = `DELETE FROM ${SPOOL} WHERE n = (SELECT min(n) FROM ${SPOOL} WHERE copy = ?) RETURNING chunk`
    return this.#storage.sql.exec<{ chunk: ArrayBuffer }>(next, copy).toArray()[0]?.chunk
  }

  /** Replaces the object's data with the chunks that have been put. */
  copyIn(copy: string, applied: number): Promise<Outcome<void>> {
    return settle(() =>
      this.#owner.swap(() => replace(this.#storage, this.#lines(copy), { ...this.#owner, applied })),
    )
  }

  *#lines(copy: string): Generator<string> {
    const reader = new LineReader()
    for (let chunk; (chunk = this.take(copy));) yield* reader.take(chunk)
  }
}
