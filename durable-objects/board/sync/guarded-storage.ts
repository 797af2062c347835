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
import type { Changes } from '../../../canvas/schema.ts'
import { Proposal } from '../commit/proposal.ts'
import type { Records } from '../records.ts'

/** Commits a push, which it may repair in place. It gives false if it refuses the push or alters it. */
export type PushHandler = (changes: Changes, transaction: string | undefined) => boolean

/**
 * The storage that the room is given. The room applies a push record by record; here those writes are
 * only gathered, and then go through the commit as one diff. When that stores something other than
 * what was pushed, the room is told what, and has the tab rebase onto it.
 */
export class GuardedStorage implements TLSyncStorage<TLRecord> {
  /** While set, it stands for all the records in a read of them. */
  allRecords: (() => TLRecord[]) | undefined

  constructor(
    private readonly records: Records,
    private readonly onPush: PushHandler,
  ) {}

  getClock(): number {
    return this.records.clock
  }

  onChange(listener: Parameters<TLSyncStorage<TLRecord>['onChange']>[0]): () => void {
    return this.records.storage.onChange(listener)
  }

  transaction<T>(
    callback: TLSyncStorageTransactionCallback<TLRecord, T>,
    options?: TLSyncStorageTransactionOptions,
  ): TLSyncStorageTransactionResult<T, TLRecord> {
    const { allRecords } = this
    if (allRecords && !options) {
      const documentClock = this.getClock()
      const txn = this.gathering(new Proposal(this.records, new Map()), documentClock)
      const everything = (): TLSyncStorageGetChangesSinceResult<TLRecord> => ({
        diff: { puts: Object.fromEntries(allRecords().map((record) => [record.id, record])), deletes: [] },
        wipeAll: true,
      })
      const result = callback({
        ...txn,
        getChangesSince: (since) => (since < 0 ? everything() : txn.getChangesSince(since)),
      })
      return { result: result as T, documentClock, didChange: false }
    }
    // Only a push asks for this. The room's other transactions read, or run tldraw's own migrations.
    if (options?.emitChanges !== 'when-different') return this.records.storage.transaction(callback, options)
    return this.records.sqlite.holdingClock(() => this.push(callback, options.id))
  }

  private push<T>(
    callback: TLSyncStorageTransactionCallback<TLRecord, T>,
    transaction: string | undefined,
  ): TLSyncStorageTransactionResult<T, TLRecord> {
    const clock = this.getClock()
    const push = new Proposal(this.records, new Map())
    const result = callback(this.gathering(push, clock)) as T
    if (push.changes.size === 0) return { result, documentClock: clock, didChange: false }
    const isVerbatim = this.onPush(push.changes, transaction)
    const documentClock = this.getClock()
    const didChange = documentClock > clock
    return {
      result,
      documentClock,
      didChange,
      changes: isVerbatim ? undefined : forwardDiff(didChange ? push.changes : new Map()),
    }
  }

  private gathering(push: Proposal, clock: number): TLSyncStorageTransaction<TLRecord> {
    const unused = (): never => {
      throw new Error('A push neither lists records nor changes the schema')
    }
    return {
      getClock: () => clock,
      getChangesSince: (since) =>
        since === clock
          ? undefined
          : this.records.storage.transaction((txn) => txn.getChangesSince(since)).result,
      get: (id) => push.get(id),
      set: (id, record) => push.set(id, record),
      delete: (id) => push.set(id, undefined),
      keys: unused,
      values: unused,
      entries: unused,
      getSchema: unused,
      setSchema: unused,
    }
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
