import { sleep } from '../sleep.ts'
import type { FallbackSocket } from './fallback-socket.ts'

/** The parts of tldraw's sync messages that tell the answer to a push. */
interface Received {
  type?: string
  clientClock?: number
  data?: Received[]
}

/** Milliseconds that `saved` waits at most, since edits that cancel out are never sent, and offline nothing is answered. */
const TIMEOUT = 3000

/** Tracks when the server has a person's last edit. A tab that is alone holds edits back for up to a second. */
export class SaveTracker {
  private unsaved: PromiseWithResolvers<void> | undefined
  private lastPush: number | undefined
  /** Typing in cards, which is sent apart from the records. */
  private readonly typing = new Set<Promise<void>>()

  get hasRecordsSaved(): boolean {
    return !this.unsaved
  }

  get isSaved(): boolean {
    return !this.unsaved && this.typing.size === 0
  }

  noteEdit(): void {
    this.unsaved ??= Promise.withResolvers()
    this.lastPush = undefined
  }

  waitFor(sending: Promise<void>): void {
    this.typing.add(sending)
    void sending.finally(() => this.typing.delete(sending))
  }

  /** Ends the wait for the edits of records. */
  settle(): void {
    this.unsaved?.resolve()
    this.unsaved = undefined
  }

  async saved(): Promise<void> {
    const all = Promise.all([this.unsaved?.promise, ...this.typing])
    await Promise.race([all, sleep(TIMEOUT)])
  }

  watch(socket: FallbackSocket): void {
    socket.onSend(
      ({ type, diff, clientClock }) => void (type === 'push' && diff && (this.lastPush = clientClock)),
    )
    socket.onReceiveMessage((message: Received) => {
      const events = message.type === 'data' ? message.data! : [message]
      if (events.some(({ type, clientClock }) => type === 'push_result' && clientClock === this.lastPush))
        this.settle()
    })
  }
}
