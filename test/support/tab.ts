import { once } from 'node:events'
import { TLSyncClient } from '@tldraw/sync-core'
import { atom, createTLStore, type TLInstancePresence, type TLRecord } from 'tldraw'
import { expect, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { schema } from '../../canvas/schema.ts'
import type { Notice } from '../../protocol/notices.ts'
import type { Board } from './board.ts'
import { type Headers, person } from './http.ts'
import { framesOf } from '../../protocol/sync-frames.ts'

/** A bare sync socket, open until the test ends. */
export async function openSocket(board: Board, headers: Headers, sessionId: string = crypto.randomUUID()) {
  const socket = new WebSocket(
    `${board.server.origin.replace('http', 'ws')}${board.path}/sync?sessionId=${sessionId}`,
    {
      headers,
    },
  )
  onTestFinished(() => socket.terminate())
  const closed = new Promise<{ code: number; reason: string }>((resolve) =>
    socket.on('close', (code, reason) => resolve({ code, reason: String(reason) })),
  )
  await once(socket, 'open')
  return { socket, closed }
}

/**
 * A person on a board: tldraw's own store and sync client over a real socket, until the test ends.
 * It has no editor, so it sends whatever it is given.
 */
export async function openTab(
  board: Board,
  options: { headers?: Headers; sessionId?: string; schema?: typeof schema } = {},
) {
  const headers = options.headers ?? (await person('Pat'))
  const { socket, closed } = await openSocket(board, headers, options.sessionId)
  const store = createTLStore({ schema: options.schema ?? schema })
  const presence = atom<TLInstancePresence | null>('presence', null)
  const notices: Notice[] = []
  /** What it has been told to fetch again. */
  const topics: string[] = []
  let unanswered = 0
  let clock = -1

  const client = new TLSyncClient({
    store,
    presence,
    presenceMode: atom('mode', 'full' as const),
    onLoad() {},
    onSyncError() {},
    onCustomMessageReceived: (notice) =>
      notice.type === 'changed' ? topics.push(notice.topic) : notices.push(notice),
    socket: {
      connectionStatus: 'online',
      sendMessage(message) {
        if (message.type === 'push') unanswered++
        for (const part of framesOf(JSON.stringify(message))) socket.send(part)
      },
      onReceiveMessage(receive) {
        socket.on('message', (data) => {
          const message = JSON.parse(String(data))
          receive(message)
          for (const part of message.type === 'data' ? message.data : [message]) {
            if (part.type === 'push_result') unanswered--
            clock = Math.max(clock, part.serverClock ?? -1)
          }
        })
        return () => socket.removeAllListeners('message')
      },
      onStatusChange: () => () => {},
      restart() {},
      close() {},
    },
  })
  onTestFinished(() => client.close())

  /** Waits until its pushes are answered, and it has all that the board holds. */
  const settled = async () => {
    await expect.poll(() => unanswered).toBe(0)
    const latest = await board.clock()
    await expect.poll(() => clock).toBeGreaterThanOrEqual(latest)
  }
  const records = () => JSON.parse(JSON.stringify(store.serialize('document')))
  await settled()
  return {
    headers,
    socket,
    closed,
    store,
    presence,
    notices,
    topics,
    settled,
    /** Its document, by record id. */
    records,
    /** The other cursors that it shows. */
    cursors: () => store.query.records('instance_presence').get(),
    /** Writes and removes records in one push. */
    async push(puts: TLRecord[], removals: string[] = []) {
      store.atomic(() => {
        store.put(puts)
        store.remove(removals as TLRecord['id'][])
      })
      await settled()
    },
  }
}
