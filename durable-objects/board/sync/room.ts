import { TLSocketRoom, type TLSocketRoomOptions } from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { schema } from '../../../canvas/schema.ts'
import type { Records } from '../records.ts'
import { FanOut } from './fan-out.ts'
import { GuardedStorage, type PushHandler } from './guarded-storage.ts'

type Options = Pick<TLSocketRoomOptions<TLRecord, void>, 'log' | 'onSessionSnapshot' | 'onSessionRemoved'>

const SERIALISED = schema.serialize()

/** From a client with our own schema, which needs no record migrated. */
function isFirstJoin(received: object): boolean {
  // tldraw leaves the parsed message out of its published types.
  const { message } = received as { message: { type: string; lastServerClock?: number; schema?: unknown } }
  return message.type === 'connect' && message.lastServerClock! < 0 && isEqual(message.schema, SERIALISED)
}

/** tldraw's room, on the board's write path and with our way of sending. */
export function createRoom(records: Records, onPush: PushHandler, options: Options): TLSocketRoom<TLRecord> {
  const storage = new GuardedStorage(records, onPush)
  const room = new TLSocketRoom<TLRecord>({
    ...options,
    schema,
    storage,
    // The runtime answers pings and reports closed sockets, so the room needs no timer to watch them.
    clientTimeout: Infinity,
    onAfterReceiveMessage(received) {
      // A first join's records go from the database to the socket as the text that they are.
      storage.leavesRecordsOut = isFirstJoin(received)
    },
  })
  FanOut.install(room, () => (storage.leavesRecordsOut ? records.asPuts() : ''))
  return room
}
