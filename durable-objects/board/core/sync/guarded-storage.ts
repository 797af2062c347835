import type {
  TLSyncForwardDiff,
  TLSyncStorage,
  TLSyncStorageGetChangesSinceResult,
  TLSyncStorageTransaction,
  TLSyncStorageTransactionCallback,
  TLSyncStorageTransactionOptions,
  TLSyncStorageTransactionResult,
} from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'
import type { Changes } from '../../../../canvas/schema.ts'
import type { Committed } from '../commit/commit.ts'
import { Proposal } from '../commit/proposal.ts'
import type { Records } from '../records.ts'

/** Commits a push, which it may repair in place. Returns nothing if it refuses the push. */
export type PushHandler = (changes: Changes, transaction: string | undefined) => Committed | undefined

/**
 * tldraw's storage interface, over the board's records. The room applies a push record by record; here those writes are
 * only gathered, and then go through the commit as one diff. When that stores something other than
 * what was pushed, the room is told what, and has the tab rebase onto it.
 */
export class GuardedStorage implements TLSyncStorage<TLRecord> {
  /** The records for a client that needs them all. The room's hook replaces it for the message that it is handling. */
  allRecords: (() => TLRecord[]) | undefined

  constructor(
    private readonly records: Records,
    private readonly onPush: PushHandler,
    /** With no client to tell, the changes of a write need not be read back. */
    private readonly hasClients: () => boolean = () => true,
  ) {}

  getClock(): number {
    return this.records.clock
  }

  onChange(listener: Parameters<TLSyncStorage<TLRecord>['onChange']>[0]): () => void {
    return this.records.onChange(listener)
  }

  transaction<T>(
    callback: TLSyncStorageTransactionCallback<TLRecord, T>,
    options?: TLSyncStorageTransactionOptions,
  ): TLSyncStorageTransactionResult<T, TLRecord> {
    const { records } = this
    const clock = records.clock
    // Only a push asks for this. The room's other transactions read, or run tldraw's own migrations.
    if (options?.emitChanges !== 'when-different') {
      const result = records.transaction(options?.id, () => callback(this.transactionOn(records, clock)) as T)
      const documentClock = records.clock
      return { result, documentClock, didChange: documentClock > clock }
    }

    const push = new Proposal(records, new Map())
    const result = callback(this.transactionOn(push, clock)) as T
    if (push.changes.size === 0) return { result, documentClock: clock, didChange: false }
    const { clock: documentClock = clock, isRepaired = true } = this.onPush(push.changes, options.id) ?? {}
    const didChange = documentClock > clock
    const changes = isRepaired ? forwardDiff(didChange ? push.changes : new Map()) : undefined
    return { result, documentClock, didChange, changes }
  }

  private transactionOn(target: Records | Proposal, clock: number): TLSyncStorageTransaction<TLRecord> {
    const { records } = this
    return {
      getClock: () => clock,
      getChangesSince: (since) =>
        since === clock || !this.hasClients() ? undefined : this.changesSince(since),
      get: (id) => target.get(id),
      set: (id, record) => target.set(id, record),
      delete: (id) => target.set(id, undefined),
      keys: () => records.each().map(({ id }) => id),
      values: () => records.each(),
      entries: () => records.each().map((record) => [record.id, record]),
      getSchema: () => records.schema,
      setSchema: (schema) => void (records.schema = schema),
    }
  }

  private changesSince(clock: number): TLSyncStorageGetChangesSinceResult<TLRecord> {
    const diff = this.records.changesSince(clock)
    if (diff) return { diff, wipeAll: false }
    const all = (clock < 0 && this.allRecords?.()) || this.records.all()
    const puts = Object.fromEntries(all.map((record) => [record.id, record]))
    return { diff: { puts, deletes: [] }, wipeAll: true }
  }
}

function forwardDiff(changes: Changes): TLSyncForwardDiff<TLRecord> {
  const diff: TLSyncForwardDiff<TLRecord> = { puts: {}, deletes: [] }
  for (const [id, { before, after }] of changes) {
    if (after) diff.puts[id] = before ? [before, after] : after
    else diff.deletes.push(id)
  }
  return diff
}
