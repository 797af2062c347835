import { TLSyncErrorCloseEventCode } from '@tldraw/sync'
import { checked } from '../../protocol/client.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { MESSAGE_TOO_LARGE } from '../../protocol/notices.ts'
import { type Batch, linesPath, LOST } from '../../protocol/polling.ts'

/** Seconds. Proxies tend to give up on a quiet request after 30. */
const WAIT = 20
const TIMEOUT = (WAIT + 20) * 1000

interface Events {
  onOpen(): void
  onMessage(message: object): void
  onClose(closed: NonNullable<Batch['closed']>): void
}

/**
 * A WebSocket substitute over long polling, which the server calls a line. It keeps messages in order, and
 * closes at any error.
 */
export class PollingSocket {
  private readonly life = new AbortController()
  private readonly unsent: string[] = []
  private isSending = false
  private path: string

  constructor(
    board: string,
    sessionId: string,
    private readonly events: Events,
  ) {
    this.path = linesPath(board)
    this.listen(sessionId).catch(() => this.close())
  }

  send(frame: string): void {
    if (frame.length > LIMITS.syncMessageBytes)
      return this.close({ code: TLSyncErrorCloseEventCode, reason: MESSAGE_TOO_LARGE })
    this.unsent.push(frame)
    if (!this.isSending) this.flush().catch(() => this.close())
  }

  close(closed = LOST.closed!): void {
    if (this.life.signal.aborted) return
    this.life.abort()
    this.events.onClose(closed)
  }

  private async request<Reply>(query: string, body?: object): Promise<Reply> {
    const response = await fetch(this.path + query, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      signal: AbortSignal.any([this.life.signal, AbortSignal.timeout(TIMEOUT)]),
    })
    return (await checked(response)).json()
  }

  private async listen(sessionId: string): Promise<void> {
    const { signal } = this.life
    this.path += `/${(await this.request<{ line: string }>('', { sessionId })).line}`
    // Tell the server on leaving, or others would see this cursor linger.
    const leave = (): void => void fetch(this.path, { method: 'DELETE', keepalive: true }).catch(() => {})
    addEventListener('pagehide', leave, { signal })
    this.events.onOpen()
    for (let expected = 1; !signal.aborted; expected++) {
      const { n, messages, closed } = await this.request<Batch>(`?wait=${WAIT}`)
      // A browser or a proxy may repeat a request whose answer it has lost.
      if (n !== expected) return this.close()
      for (const message of messages) if (!signal.aborted) this.events.onMessage(message)
      if (closed) this.close(closed)
    }
  }

  private async flush(): Promise<void> {
    this.isSending = true
    while (this.unsent.length > 0) {
      let length = 0
      const over = this.unsent.findIndex((frame) => (length += frame.length) > LIMITS.syncMessageBytes / 4)
      await this.request('', { frames: this.unsent.splice(0, over < 0 ? Infinity : over || 1) })
    }
    this.isSending = false
  }
}
