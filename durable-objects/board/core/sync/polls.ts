import type { Actor } from '../../../../protocol/actor.ts'
import type { JoinRequest } from './join-request.ts'
import { PolledSocket } from './polled-socket.ts'
import type { Attachment, Sockets } from './sockets.ts'

const TAG = 'poll'

export type PollingRequest = { sessionId: string } | { line: string; frames: string[] } | { line: string }

/** The connections of the tabs that sync by long polling. Each is a session of the room, like any socket. */
export class Polls {
  private readonly connections = new Map<string, PolledSocket>()

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly sockets: Sockets,
  ) {
    for (const poll of ctx.getWebSockets(TAG)) {
      if (poll.readyState !== WebSocket.OPEN) continue
      const socket: PolledSocket = new PolledSocket(() => this.forget(socket), poll)
      this.connections.set(attachmentOf(socket).key, socket)
      sockets.resume(socket)
    }
  }

  /** Opens a connection, sends on one or ends one. Returns its id, or undefined if the caller has no such connection. */
  handle(actor: Actor, request: PollingRequest): string | undefined {
    if ('sessionId' in request) {
      const socket: PolledSocket = new PolledSocket(() => this.forget(socket))
      const key = this.sockets.open(socket, { actor, sessionId: request.sessionId })
      this.connections.set(key, socket)
      return key
    }
    const socket = this.find(actor, request.line)
    if (!socket) return undefined
    if ('frames' in request) for (const frame of request.frames) this.sockets.receive(socket, frame)
    else socket.end()
    return request.line
  }

  accept({ actor, line: key }: JoinRequest): Response {
    const socket = this.find(actor, key!)
    if (!socket) return new Response(null, { status: 410 })
    const { 0: client, 1: poll } = new WebSocketPair()
    this.ctx.acceptWebSocket(poll, [TAG])
    socket.attach(poll)
    return new Response(null, { status: 101, webSocket: client })
  }

  owns(socket: WebSocket): boolean {
    return this.ctx.getTags(socket).includes(TAG)
  }

  /** Answers a poll whose worker has waited long enough, or has gone. */
  release(poll: WebSocket): void {
    for (const socket of this.connections.values()) if (socket.isAttachedTo(poll)) socket.answer()
  }

  close(): void {
    for (const socket of this.connections.values()) socket.end()
  }

  private find(actor: Actor, key: string): PolledSocket | undefined {
    const socket = this.connections.get(key)
    return socket && attachmentOf(socket).actor.id === actor.id ? socket : undefined
  }

  private forget(socket: PolledSocket): void {
    if (this.connections.delete(attachmentOf(socket).key)) this.sockets.drop(socket)
  }
}

const attachmentOf = (socket: PolledSocket): Attachment => socket.deserializeAttachment() as Attachment
