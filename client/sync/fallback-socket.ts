import {
  ClientWebSocketAdapter,
  type TLPersistentClientSocket,
  TLSyncErrorCloseEventCode,
} from '@tldraw/sync'
import { atom } from 'tldraw'
import { checked } from '../../protocol/client.ts'
import { PollingSocket } from './polling-socket.ts'
import { framesOf } from '../../protocol/sync-frames.ts'

type Listener = Parameters<TLPersistentClientSocket['onStatusChange']>[0]
type Status = Parameters<Listener>[0]

interface Sent {
  type?: string
  clientClock?: number
  diff?: object
}

/** Milliseconds to wait for a socket that a proxy neither opens nor refuses. */
const TIMEOUT = 4000
const RETRY = 500

/**
 * The socket that tldraw syncs over: a WebSocket, or long polling if WebSockets fail while plain requests
 * succeed. `admit` resolves once the server has answered a plain request.
 */
export class FallbackSocket implements TLPersistentClientSocket {
  isDisposed = false
  /** A signal, as `useSync` follows it. */
  private readonly status = atom<Status['status']>('connection status', 'offline')
  private readonly onMessage = new Set<(message: object) => void>()
  private readonly onSent = new Set<(message: Sent) => void>()
  private readonly onStatus = new Set<Listener>()
  private socket: ClientWebSocketAdapter | undefined
  private polling: PollingSocket | undefined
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
      // Fall back only after two failures, since one may be a server restart.
      if (this.failures++ > 1) this.fallBack()
      else this.timer = setTimeout(() => this.fallBack(), TIMEOUT)
      return `${location.origin}/api/boards/${board}/sync?${new URLSearchParams({ sessionId })}`
    })
    this.socket.onReceiveMessage((message) => this.receive(message))
    this.socket.onStatusChange((status) => this.socket && this.setStatus(status))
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

  /** Checks the connection without waking the board. */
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
    if (this.connectionStatus !== 'online') return
    if (this.socket)
      return framesOf(JSON.stringify(message)).forEach((frame) => this.socket?._ws?.send(frame))
    // Answer pings locally, so as not to wake the board. An overdue poll closes the connection anyway.
    if (message.type === 'ping') queueMicrotask(() => this.receive({ type: 'pong' }))
    else this.polling!.send(JSON.stringify(message))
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
    this.polling?.close()
  }

  close(): void {
    this.isDisposed = true
    clearTimeout(this.timer)
    this.socket?.close()
    this.polling?.close()
  }

  private receive(message: object): void {
    for (const listener of this.onMessage) listener(message)
  }

  private setStatus(status: Status): void {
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
    this.polling = new PollingSocket(this.board, this.sessionId, {
      onOpen: () => this.setStatus({ status: 'online' }),
      onMessage: (message) => this.receive(message),
      onClose: ({ code, reason }) => {
        if (code === TLSyncErrorCloseEventCode) return this.setStatus({ status: 'error', reason })
        this.setStatus({ status: 'offline' })
        if (!this.isDisposed) this.timer = setTimeout(() => this.admit().then(() => this.poll()), RETRY)
      },
    })
  }
}
