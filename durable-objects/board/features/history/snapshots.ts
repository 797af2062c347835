import type { TLRecord } from '@tldraw/tlschema'
import { schema } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { historyStartOf } from '../../../../protocol/guests.ts'
import { LIMITS, megabytes } from '../../../../protocol/limits.ts'
import type { Snapshot } from '../../../../protocol/operations/history.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import { fromBlob } from '../../../blob.ts'
import type { Announce } from '../../core/announcer.ts'

export type SnapshotRow = Omit<Snapshot, 'at'> & { n: number; takerId: string; at: number }

const COLUMNS = "n, 's' || n AS id, name, taker_id AS takerId, taker AS by, at, clock, shapes"
/** An id, or what a URL's path cannot hold. */
const RESERVED = /^(s\d+|\.\.?)$/i

/** Named copies of a board's records. Images need no copy: a board keeps its uploads for as long as it lasts. */
export class Snapshots {
  constructor(
    private readonly sql: SqlStorage,
    private readonly announce: Announce,
  ) {}

  shownTo(actor: Actor): SnapshotRow[] {
    return this.select('WHERE at > ? ORDER BY n DESC', historyStartOf(actor))
  }

  require(actor: Actor, reference: string, field: string): SnapshotRow {
    const [row] = this.select(
      "WHERE (name = ?1 OR 's' || n = ?1) AND at > ?2",
      reference,
      historyStartOf(actor),
    )
    if (row) return row
    const names = this.shownTo(actor).map(({ name }) => name)
    const hint = names.length > 0 ? didYouMean(reference, names) : ' The board has none.'
    throw new Problem('not_found', `no snapshot is called ${quote(reference)}.${hint}`, field)
  }

  take(actor: Actor, name: string, board: { clock: number; shapes: number }): SnapshotRow {
    const { sql } = this
    this.refuseToTake(name)
    const { n } = sql
      .exec<{ n: number }>(
        'INSERT INTO snapshots (name, taker_id, taker, at, clock, shapes, schema) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING n',
        ...[name, actor.id, actor.name, Date.now(), board.clock, board.shapes],
        JSON.stringify(schema.serialize()),
      )
      .one()
    sql.exec('INSERT INTO snapshot_records (snapshot, state) SELECT ?, state FROM documents', n)
    this.announce('snapshots')
    return this.select('WHERE n = ?', n)[0]!
  }

  /** In the form that this version of tldraw has them. */
  recordsOf({ n, name }: SnapshotRow): TLRecord[] {
    const { sql } = this
    const stored = sql.exec<{ schema: string }>('SELECT schema FROM snapshots WHERE n = ?', n).one()
    const records = Array.from(
      sql.exec<{ state: ArrayBuffer }>('SELECT state FROM snapshot_records WHERE snapshot = ?', n),
      ({ state }) => fromBlob<TLRecord>(state),
    )
    const migrated = schema.migrateStoreSnapshot(
      {
        store: Object.fromEntries(records.map((record) => [record.id, record])),
        schema: JSON.parse(stored.schema) as ReturnType<typeof schema.serialize>,
      },
      { mutateInputStore: true },
    )
    if (migrated.type === 'success') return Object.values(migrated.value)
    throw new Problem('invalid_change', `This version of tldraw cannot read the snapshot ${quote(name)}.`)
  }

  delete({ n }: SnapshotRow): void {
    this.sql.exec('DELETE FROM snapshot_records WHERE snapshot = ?', n)
    this.sql.exec('DELETE FROM snapshots WHERE n = ?', n)
    this.announce('snapshots')
  }

  private refuseToTake(name: string): void {
    if (RESERVED.test(name))
      throw new Problem('bad_input', `${quote(name)} is reserved. Choose another name.`, 'name')
    if (this.select('WHERE name = ?', name).length > 0)
      throw new Problem('taken', `A snapshot is already called ${quote(name)}. Choose another name.`)
    if (this.select('').length >= LIMITS.snapshots)
      throw new Problem('too_large', `A board keeps ${LIMITS.snapshots} snapshots at most. Delete one first.`)
    const size = 'SELECT total(length(state)) AS bytes FROM documents'
    if (this.sql.exec<{ bytes: number }>(size).one().bytes > LIMITS.snapshotBytes)
      throw new Problem(
        'too_large',
        `A snapshot holds ${megabytes(LIMITS.snapshotBytes)} of records at most. Export the board instead.`,
      )
  }

  private select(where: string, ...bindings: (string | number)[]): SnapshotRow[] {
    return this.sql.exec<SnapshotRow>(`SELECT ${COLUMNS} FROM snapshots ${where}`, ...bindings).toArray()
  }
}
