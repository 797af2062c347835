import { TLSocketRoom, type TLSocketRoomOptions } from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { schema } from '../../../../canvas/schema.ts'
import type { Records } from '../records.ts'
import { FanOut } from './fan-out.ts'
import { GuardedStorage, type PushHandler } from './guarded-storage.ts'
import { messageIn } from './tldraw-internals.ts'

type Options = Pick<TLSocketRoomOptions<TLRecord, void>, 'log' | 'onSessionRemoved'>

const SERIALISED = schema.serialize()

interface Hooks {
  onPush: PushHandler
  hasClients(): boolean
  /** Whether the message that is being handled is a guest's. */
  isGuest(): boolean
  /** A client whose clock is no later than this may have a board from before a restore. */
  staleUpTo: number
}

/** tldraw's room, on the board's write path and with our way of sending. */
export function createRoom(
  records: Records,
  { onPush, hasClients, isGuest, staleUpTo }: Hooks,
  options: Options,
): { room: TLSocketRoom<TLRecord>; fanOut: FanOut } {
  const storage = new GuardedStorage(records, onPush, hasClients)
  let joining = (): string => ''
  const room = new TLSocketRoom<TLRecord>({
    ...options,
    schema,
    storage,
    // The runtime answers pings and reports closed sockets, so the room needs no timer to watch them.
    clientTimeout: Infinity,
    onAfterReceiveMessage(received) {
      const message = messageIn(received)
      storage.allRecords = undefined
      if (message.type !== 'connect') return
      const isShownOnly = isGuest()
      // The changes since a clock of the guest's choosing would name the shapes removed since.
      if (isShownOnly || message.lastServerClock <= staleUpTo) message.lastServerClock = -1
      // Records that need no migrating go from the database to the socket as the text that they are.
      const isVerbatim = message.lastServerClock < 0 && isEqual(message.schema, SERIALISED)
      joining = () => (isVerbatim ? records.asPuts(isShownOnly) : '')
      if (isVerbatim || isShownOnly) storage.allRecords = () => (isVerbatim ? [] : records.shown())
    },
  })
  return { room, fanOut: new FanOut(room, () => joining()) }
}
