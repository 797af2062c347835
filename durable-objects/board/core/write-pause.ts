import type { Problem } from '../../../protocol/problem.ts'
import { restoring } from '../../backup/restoring.ts'
import { diskRefusal } from '../../disk.ts'

/**
 * Whether a board takes writes now: it does not during a restore, or while the disk is full.
 * This is kept in the key-value store, which a restore does not replace.
 */
export class WritePause {
  private isRestoring: boolean

  constructor(private readonly kv: SyncKvStorage) {
    this.isRestoring = kv.get('restoring') === true
  }

  /** Why a write is refused, if it is. */
  get refusal(): Problem | undefined {
    return this.isRestoring ? restoring() : diskRefusal()
  }

  setRestoring(isRestoring: boolean): void {
    this.isRestoring = isRestoring
    if (isRestoring) this.kv.put('restoring', true)
    else this.kv.delete('restoring')
  }

  /** A restore sets the clock back, so a client with this clock or an earlier one may hold another board than this. */
  get staleUpTo(): number {
    return this.kv.get<number>('staleUpTo') ?? -1
  }

  noteReplaced(clock: number): void {
    this.kv.put('staleUpTo', Math.max(clock, this.staleUpTo))
  }
}
