import { LIMITS } from '../../../../protocol/limits.ts'
import type { Batch } from '../../../../protocol/polling.ts'

/** What a session needs of its socket. */
export type SessionSocket = Pick<
  WebSocket,
  'readyState' | 'bufferedAmount' | 'serializeAttachment' | 'deserializeAttachment'
> & {
  send(message: string): void
  close(code: number, reason?: string): void
}

interface Kept {
  batches: number
  attachment?: unknown
}

/**
 * Takes the place of a WebSocket for a tab that syncs by long polling. While a poll waits in the worker, the state is attached
 * to that poll's socket, so the board can hibernate. Between two polls the state is in memory, and a timer keeps the board awake.
 */
export class PolledSocket implements SessionSocket {
  private kept: Kept = { batches: 0 }
  private outbox: string[] = []
  bufferedAmount = 0
  private closed: Batch['closed']
  private patience: ReturnType<typeof setTimeout> | undefined

  constructor(
    private readonly onOver: () => void,
    private poll?: WebSocket,
  ) {
    if (poll) this.kept = poll.deserializeAttachment() as Kept
    else this.awaitPoll()
  }

  get readyState(): SessionSocket['readyState'] {
    return this.closed ? WebSocket.CLOSED : WebSocket.OPEN
  }

  serializeAttachment(attachment: unknown): void {
    this.kept.attachment = attachment
    this.poll?.serializeAttachment(this.kept)
  }

  deserializeAttachment(): unknown {
    return this.kept.attachment
  }

  /** All that one event has to say goes in one answer. */
  send(message: string): void {
    this.bufferedAmount += message.length
    if (this.outbox.push(message) === 1) queueMicrotask(() => this.answer())
  }

  close(code: number, reason = ''): void {
    this.closed ??= { code, reason }
    this.answer()
  }

  attach(poll: WebSocket): void {
    clearTimeout(this.patience)
    this.poll?.close(1000)
    this.poll = poll
    poll.serializeAttachment(this.kept)
    if (this.outbox.length > 0 || this.closed) this.answer()
  }

  isAttachedTo(poll: WebSocket): boolean {
    return this.poll === poll
  }

  /** The board alone decides when a poll is over, so no message can fall between two. */
  answer(): void {
    const { poll, closed } = this
    if (!poll) return
    if (poll.readyState === WebSocket.OPEN) {
      const rest = JSON.stringify({ n: ++this.kept.batches, closed }).slice(1)
      poll.send(`{"messages":[${this.outbox.splice(0).join()}],${rest}`)
      this.bufferedAmount = 0
    }
    poll.close(1000)
    this.poll = undefined
    if (closed) this.end()
    else this.awaitPoll()
  }

  end(): void {
    clearTimeout(this.patience)
    this.closed ??= { code: 1000, reason: '' }
    this.answer()
    this.onOver()
  }

  private awaitPoll(): void {
    this.patience = setTimeout(() => this.end(), LIMITS.pollGapSeconds * 1000)
  }
}
