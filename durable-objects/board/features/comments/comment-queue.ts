import type { Caller, IdempotencyStore } from '../../../idempotency-store.ts'
import { SerialQueue } from '../../../serial-queue.ts'

/** Runs writes to comments one at a time. They wait on uploads and the workspace, and a repeat must not overtake the first. */
export class CommentQueue {
  private readonly queue = new SerialQueue()

  constructor(private readonly idempotency: IdempotencyStore) {}

  /** Like `IdempotencyStore.once`, for a write that waits. */
  once<Reply>(caller: Caller, write: () => Promise<Reply>): Promise<Reply> {
    return this.queue.run(async () => {
      const reply = this.idempotency.recall<Reply>(caller) ?? (await write())
      return this.idempotency.once(caller, () => reply)
    })
  }
}
