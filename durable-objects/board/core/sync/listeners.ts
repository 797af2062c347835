import type { Actor } from '../../../../protocol/actor.ts'
import type { Announce } from '../announcer.ts'

/** A poll ends and the next begins within this, and between them the agent is still listening. */
const BETWEEN_POLLS = 5000

/**
 * The sockets on which the worker waits for an agent, in a long poll or a subscription. They hibernate, and
 * carry only a nudge: whoever is nudged then asks for what they wait on.
 */
export class Listeners {
  private readonly leftAt = new Map<string, number>()

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly announce: Announce,
    private readonly tag = 'listener',
  ) {}

  owns(socket: WebSocket): boolean {
    return this.ctx.getTags(socket).includes(this.tag)
  }

  accept(actor: Actor): Response {
    const { 0: client, 1: socket } = new WebSocketPair()
    if (!this.names().has(actor.name)) this.announce('agents')
    this.ctx.acceptWebSocket(socket, [this.tag])
    socket.serializeAttachment(actor)
    return new Response(null, { status: 101, webSocket: client })
  }

  drop(socket: WebSocket): void {
    this.leftAt.set((socket.deserializeAttachment() as Actor).name, Date.now())
    socket.close()
  }

  /** Wakes an agent's sockets, or with no name all of them, once the write under way has been stored. */
  nudge(name?: string): void {
    queueMicrotask(() => {
      for (const { socket, actor } of this.all()) if (!name || actor.name === name) socket.send('news')
    })
  }

  close(matches: (actor: Actor) => boolean): void {
    for (const { socket, actor } of this.all()) if (matches(actor)) socket.close(1000)
  }

  /** The agents that are listening. */
  names(): Set<string> {
    for (const [name, at] of this.leftAt) if (Date.now() - at > BETWEEN_POLLS) this.leftAt.delete(name)
    return new Set([...this.all().map(({ actor }) => actor.name), ...this.leftAt.keys()])
  }

  private all(): { socket: WebSocket; actor: Actor }[] {
    return this.ctx
      .getWebSockets(this.tag)
      .filter(({ readyState }) => readyState === WebSocket.OPEN)
      .map((socket) => ({ socket, actor: socket.deserializeAttachment() as Actor }))
  }
}
