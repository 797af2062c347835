import type { Actor } from '../../../../protocol/actor.ts'
import type { Joiner } from './joiner.ts'
import { PolledSocket } from './polled-socket.ts'
import type { Attachment, Sockets } from './sockets.ts'

const TAG = 'poll'

export type LineRequest = { sessionId: string } | { line: string; frames: string[] } | { line: string }

/** The lines of the tabs that sync by long polling. Each is a session of the room, like any socket. */
export class Polls {
  private readonly lines = new Map<string, PolledSocket>()

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly sockets: Sockets,
  ) {
    for (const poll of ctx.getWebSockets(TAG)) {
      if (poll.readyState !== WebSocket.OPEN) continue
      const line: PolledSocket = new PolledSocket(() => this.forget(line), poll)
      this.lines.set(attachmentOf(line).key, line)
      sockets.resume(line)
    }
  }

  /** Opens a line, sends on one or ends one. It gives the line's id, or nothing if the caller has no such line. */
  handle(actor: Actor, request: LineRequest): string | undefined {
    if ('sessionId' in request) {
      const line: PolledSocket = new PolledSocket(() => this.forget(line))
      const key = this.sockets.open(line, { actor, sessionId: request.sessionId })
      this.lines.set(key, line)
      return key
    }
    const line = this.find(actor, request.line)
    if (!line) return undefined
    if ('frames' in request) for (const frame of request.frames) this.sockets.receive(line, frame)
    else line.end()
    return request.line
  }

  accept({ actor, line: key }: Joiner): Response {
    const line = this.find(actor, key!)
    if (!line) return new Response(null, { status: 410 })
    const { 0: client, 1: poll } = new WebSocketPair()
    this.ctx.acceptWebSocket(poll, [TAG])
    line.attach(poll)
    return new Response(null, { status: 101, webSocket: client })
  }

  owns(socket: WebSocket): boolean {
    return this.ctx.getTags(socket).includes(TAG)
  }

  /** The worker has waited long enough, or has gone. */
  release(poll: WebSocket): void {
    for (const line of this.lines.values()) if (line.isAttachedTo(poll)) line.answer()
  }

  close(): void {
    for (const line of this.lines.values()) line.end()
  }

  private find(actor: Actor, key: string): PolledSocket | undefined {
    const line = this.lines.get(key)
    return line && attachmentOf(line).actor.id === actor.id ? line : undefined
  }

  private forget(line: PolledSocket): void {
    if (this.lines.delete(attachmentOf(line).key)) this.sockets.drop(line)
  }
}

const attachmentOf = (line: PolledSocket): Attachment => line.deserializeAttachment() as Attachment
