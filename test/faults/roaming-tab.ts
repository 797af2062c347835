import { once } from 'node:events'
import { TLSyncClient } from '@tldraw/sync-core'
import { atom, createTLStore } from 'tldraw'
import { onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { schema } from '../../canvas/schema.ts'
import type { Board } from '../support/board.ts'
import { framesOf } from '../../protocol/sync-frames.ts'

/** tldraw's own store and sync client, on a connection that the test cuts and makes again. */
export async function roamingTab(board: Board, headers) {
  const store = createTLStore({ schema })
  const address = `${board.server.origin.replace('http', 'ws')}${board.path}/sync?sessionId=${crypto.randomUUID()}`
  const listeners = {}
  const faults = []
  const loaded = Promise.withResolvers()
  let socket: WebSocket | undefined

  function become(status) {
    line.connectionStatus = status
    listeners.status({ status })
  }
  function cut() {
    if (!socket) return
    socket
      .removeAllListeners()
      .on('error', () => {})
      .terminate()
    socket = undefined
    become('offline')
  }
  async function connect() {
    if (socket) return
    const opening = new WebSocket(address, { headers })
    await once(opening, 'open')
    socket = opening.on('message', (data) => listeners.message(JSON.parse(String(data))))
    socket
      .on('error', cut)
      .on('close', (code, reason) => (code === 4099 && faults.push(String(reason)), cut()))
    become('online')
  }
  const line = {
    connectionStatus: 'offline',
    sendMessage: (message) => framesOf(JSON.stringify(message)).forEach((part) => socket?.send(part)),
    onReceiveMessage: (listener) => ((listeners.message = listener), () => {}),
    onStatusChange: (listener) => ((listeners.status = listener), () => {}),
    restart: cut,
    close() {},
  }
  const client = new TLSyncClient({
    store,
    socket: line,
    presence: atom('presence', null),
    presenceMode: atom('mode', 'full'),
    onLoad: loaded.resolve,
    onSyncError: (reason) => faults.push(reason),
  })
  onTestFinished(() => (client.close(), socket?.removeAllListeners().terminate()))
  await connect()
  await loaded.promise
  return {
    store,
    cut,
    connect,
    faults,
    records: () => JSON.parse(JSON.stringify(store.serialize('document'))),
  }
}
