import type { Actor } from '../protocol/actor.ts'
import { LIMITS } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'
import { fromBlob, toBlob } from './blob.ts'
import type { Sql } from './sql.ts'

/** Who calls, and under which idempotency key, with a digest of the request that the key stands for. */
export interface Caller {
  actor: Actor
  key?: { value: string; request: string }
  /** The request's id, for the log. */
  trace?: string
  /** Where a board that this call makes should be. */
  locationHint?: DurableObjectLocationHint
}

const HOUR = 3_600_000
/** A row on Cloudflare holds 2 MB. In place of a longer reply, an empty one is stored. */
const REPLY_BYTES = 1_900_000

export class IdempotencyStore {
  constructor(private readonly sql: Sql) {}

  recall<T>({ actor, key }: Caller): T | undefined {
    if (!key) return undefined
    const [row] = this.sql.exec<{ request: string; reply: ArrayBuffer }>(
      'SELECT request, reply FROM replies WHERE actor = ? AND key = ? AND at > ?',
      actor.id,
      key.value,
      Date.now() - LIMITS.keyHours * HOUR,
    )
    if (row && row.request !== key.request) {
      throw new Problem(
        'key_reused',
        'it was used for another request. Give each request a key of its own.',
        'key',
      )
    }
    if (row?.reply.byteLength === 0)
      throw new Problem(
        'key_reused',
        'its request has been carried out, but the reply was too long to keep.',
        'key',
      )
    return row && fromBlob<T>(row.reply)
  }

  /** Returns the stored reply, or else does the write and stores its reply. For a write outside the serial queue, whose repeat may have finished since the call began. */
  once<T>(caller: Caller, write: () => T): T {
    return this.recall<T>(caller) ?? this.keep(caller, write)
  }

  /** Does a write and keeps its reply, both or neither. */
  keep<T>({ actor, key }: Caller, write: () => T): T {
    const { sql } = this
    return this.sql.transaction(() => {
      const reply = write()
      if (key) {
        const blob = toBlob(reply)
        sql.exec('DELETE FROM replies WHERE at <= ?', Date.now() - LIMITS.keyHours * HOUR)
        sql.insert('replies', {
          actor: actor.id,
          key: key.value,
          request: key.request,
          reply: blob.length > REPLY_BYTES ? new Uint8Array() : blob,
          at: Date.now(),
        })
      }
      return reply
    })
  }
}
