import type { TLRecord } from '@tldraw/tlschema'
import { schema } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { historyStartOf } from '../../../../protocol/guests.ts'
import { LIMITS, megabytes } from '../../../../protocol/limits.ts'
import { namesOf } from '../../../../protocol/lists.ts'
import type { Snapshot } from '../../../../protocol/operations/history.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import { fromBlob } from '../../../blob.ts'
import { Store } from '../../core/store.ts'

export type SnapshotRow = Omit<Snapshot, 'at'> & { n: number; takerId: string; at: number }

const COLUMNS = "n, 's' || n AS id, name, taker_id AS takerId, taker AS by, at, clock, shapes"
/** Names that would be taken for an id, or that a URL's path cannot hold. */
const RESERVED = /^(s\d+|\.\.?)$/i

/** Named copies of a board's records. Images need no copy: a board keeps the uploads that a snapshot refers to. */
export class Snapshots extends Store {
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
    const names = namesOf(this.shownTo(actor))
    const hint = names.length > 0 ? didYouMean(reference, names) : ' The board has none.'
    throw new Problem('not_found', `no snapshot is called ${quote(reference)}.${hint}`, field)
  }

  take(actor: Actor, name: string, board: { clock: number; shapes: number }): SnapshotRow {
    const { sql } = this
    this.refuseToTake(name)
    const n = sql.insertNumbered('snapshots', {
      name,
      taker_id: actor.id,
      taker: actor.name,
      at: Date.now(),
      clock: board.clock,
      shapes: board.shapes,
      schema: JSON.stringify(schema.serialize()),
    })
    sql.exec('INSERT INTO snapshot_records (snapshot, state) SELECT ?, state FROM documents', n)
    this.announce('snapshots')
    return this.select('WHERE n = ?', n)[0]!
  }

  /** A snapshot's records, migrated to this version of tldraw. */
  recordsOf({ n, name }: SnapshotRow): TLRecord[] {
    const { sql } = this
    const stored = sql.one<{ schema: string }>('SELECT schema FROM snapshots WHERE n = ?', n)
    const rows = sql.exec<{ state: ArrayBuffer }>('SELECT state FROM snapshot_records WHERE snapshot = ?', n)
    const records = Array.from(rows, ({ state }) => fromBlob<TLRecord>(state))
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
    if (this.sql.value<number>(size) > LIMITS.snapshotBytes)
      throw new Problem(
        'too_large',
        `A snapshot holds ${megabytes(LIMITS.snapshotBytes)} of records at most. Export the board instead.`,
      )
  }

  private select(where: string, ...bindings: (string | number)[]): SnapshotRow[] {
    return this.sql.all<SnapshotRow>(`SELECT ${COLUMNS} FROM snapshots ${where}`, ...bindings)
  }
}
