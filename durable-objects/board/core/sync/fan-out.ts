import type { TLSocketRoom } from '@tldraw/sync-core'
import type { TLRecord } from '@tldraw/tlschema'
import { internalsOf, type RoomInternals, type RoomSession, type SentMessage } from './tldraw-internals.ts'

interface Entry {
  text: string
  /** The one session that it is for, or else the one that it is not for. */
  only?: string
  except?: string
}

/**
 * Sends what the room has to say. The stock room works out and serialises each patch again for every session, and keeps
 * a timer for each. Here a patch is serialised once, and each session gets one frame for all the pushes of a tick.
 * The messages are the same.
 */
export class FanOut {
  private readonly room: RoomInternals
  private log: Entry[] = []

  /** Takes over the room's sending. `joining` gives more of a `connect` message's diff, as JSON members. */
  constructor(
    socketRoom: TLSocketRoom<TLRecord>,
    private readonly joining: () => string,
  ) {
    const room = (this.room = internalsOf(socketRoom))
    const oneByOne = room.broadcastPatch.bind(room)
    room.broadcastPatch = (diff, networkDiff, except) => {
      if (room.sessions.size === 0) return
      // An older client needs records of its own.
      if (room.sessions.values().some((session) => session.requiresDownMigrations))
        return void oneByOne(diff, networkDiff, except)
      const patch = networkDiff ?? room.migrateDiffOrRejectSession('', null, false, diff).value
      this.add({
        text: JSON.stringify({ type: 'patch', diff: patch, serverClock: room.lastDocumentClock }),
        except,
      })
    }
    room._unsafe_sendMessage = (only, message) => {
      if (message.type === 'patch' || message.type === 'push_result')
        return this.add({ text: JSON.stringify(message), only })
      const isConnect = message.type === 'connect'
      // What came before a session's connect message is in it.
      this.flush(isConnect ? only : undefined)
      const session = room.sessions.get(only)
      if (session) this.send(session, isConnect ? this.connectText(message) : JSON.stringify(message))
    }
  }

  /** Gives one session a record that has not changed. */
  put(only: string, record: TLRecord): void {
    const patch = {
      type: 'patch',
      diff: { [record.id]: ['put', record] },
      serverClock: this.room.lastDocumentClock,
    }
    this.add({ text: JSON.stringify(patch), only })
  }

  private connectText({ diff, ...rest }: SentMessage): string {
    const members = [JSON.stringify(diff).slice(1, -1), this.joining()].filter(Boolean).join()
    return `${JSON.stringify(rest).slice(0, -1)},"diff":{${members}}}`
  }

  private add(entry: Entry): void {
    if (this.log.push(entry) === 1) queueMicrotask(() => this.flush())
  }

  private flush(skipped?: string): void {
    const { log } = this
    if (log.length === 0) return
    this.log = []
    const frameFor = (id: string): string =>
      log
        .filter(({ only = id, except }) => only === id && except !== id)
        .map(({ text }) => text)
        .join()
    const named = new Set(log.map(({ only, except }) => only ?? except))
    let common: string | undefined
    for (const session of this.room.sessions.values()) {
      const id = session.sessionId
      const data = named.has(id) ? frameFor(id) : (common ??= frameFor(''))
      if (data && id !== skipped) this.send(session, `{"type":"data","data":[${data}]}`)
    }
  }

  private send({ sessionId, state, socket }: RoomSession, text: string): void {
    if (state !== 'connected') return
    if (socket.isOpen) socket.opts.ws.send(text)
    else this.room.cancelSession(sessionId)
  }
}
