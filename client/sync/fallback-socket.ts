import {
  ClientWebSocketAdapter,
  type TLPersistentClientSocket,
  TLSyncErrorCloseEventCode,
} from '@tldraw/sync'
import { atom } from 'tldraw'
import { checked } from '../../protocol/client.ts'
import { Line } from './line.ts'

type Listener = Parameters<TLPersistentClientSocket['onStatusChange']>[0]
type Status = Parameters<Listener>[0]

interface Sent {
  type?: string
  clientClock?: number
  diff?: object
}

/** For a socket that a proxy neither opens nor refuses. */
const PATIENCE = 4000
const RETRY = 500

/**
 * What tldraw syncs over: its own WebSocket, until one fails to open while plain requests get through, and then
 * long polling. `admit` settles once the server has answered such a request.
 */
export class FallbackSocket implements TLPersistentClientSocket {
  isDisposed = false
  /** A signal, as `useSync` follows it. */
  private readonly status = atom<Status['status']>('connection status', 'offline')
  private readonly onMessage = new Set<(message: object) => void>()
  private readonly onSent = new Set<(message: Sent) => void>()
  private readonly onStatus = new Set<Listener>()
  private socket: ClientWebSocketAdapter | undefined
  private line: Line | undefined
  private failures = 0
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(
    private readonly board: string,
    private readonly sessionId: string,
    private readonly admit: () => Promise<void>,
  ) {
    this.socket = new ClientWebSocketAdapter(async () => {
      clearTimeout(this.timer)
      await admit()
      // One failure may be the server's restart.
      if (this.failures++ > 1) this.fallBack()
      else this.timer = setTimeout(() => this.fallBack(), PATIENCE)
      return `${location.origin}/api/boards/${board}/sync?${new URLSearchParams({ sessionId })}`
    })
    this.socket.onReceiveMessage((message) => this.receive(message))
    this.socket.onStatusChange((status) => this.socket && this.become(status))
  }

  get connectionStatus(): Status['status'] {
    return this.status.get()
  }

  get transport(): string {
    return this.socket ? 'WebSocket' : 'long polling'
  }

  onSend(listener: (message: Sent) => void): void {
    this.onSent.add(listener)
  }

  /** Asks for a sign of life that does not wake the board. */
  async ping(): Promise<void> {
    if (!this.socket) return void (await fetch('/api/config', { cache: 'no-store' }).then(checked))
    const { promise, resolve } = Promise.withResolvers<unknown>()
    const stops = [this.onReceiveMessage(resolve), this.onStatusChange(resolve)]
    this.socket.sendMessage({ type: 'ping' })
    await promise
    for (const stop of stops) stop()
  }

  sendMessage(message: Sent): void {
    for (const listener of this.onSent) listener(message)
    if (this.socket) return this.socket.sendMessage(message)
    if (this.connectionStatus !== 'online') return
    // A poll that is overdue closes the line, so a ping need not wake the board.
    if (message.type === 'ping') queueMicrotask(() => this.receive({ type: 'pong' }))
    else this.line!.send(JSON.stringify(message))
  }

  onReceiveMessage(listener: (message: object) => void): () => void {
    this.onMessage.add(listener)
    return () => void this.onMessage.delete(listener)
  }

  onStatusChange(listener: Listener): () => void {
    this.onStatus.add(listener)
    return () => void this.onStatus.delete(listener)
  }

  restart(): void {
    this.socket?.restart()
    this.line?.close()
  }

  close(): void {
    this.isDisposed = true
    clearTimeout(this.timer)
    this.socket?.close()
    this.line?.close()
  }

  private receive(message: object): void {
    for (const listener of this.onMessage) listener(message)
  }

  private become(status: Status): void {
    if (status.status === 'online') {
      clearTimeout(this.timer)
      this.failures = 0
    }
    if (this.isDisposed || status.status === this.connectionStatus) return
    this.status.set(status.status)
    for (const listener of this.onStatus) listener(status)
  }

  private fallBack(): void {
    const { socket } = this
    if (!socket || this.connectionStatus !== 'offline') return
    this.socket = undefined
    socket.close()
    this.poll()
  }

  private poll(): void {
    if (this.isDisposed) return
    this.line = new Line(this.board, this.sessionId, {
      onOpen: () => this.become({ status: 'online' }),
      onMessage: (message) => this.receive(message),
      onClose: ({ code, reason }) => {
        if (code === TLSyncErrorCloseEventCode) return this.become({ status: 'error', reason })
        this.become({ status: 'offline' })
        if (!this.isDisposed) this.timer = setTimeout(() => this.admit().then(() => this.poll()), RETRY)
      },
    })
  }
}
