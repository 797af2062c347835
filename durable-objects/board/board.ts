import { DurableObject } from 'cloudflare:workers'
import type { Actor } from '../../protocol/actor.ts'
import { noSuchBoard } from '../../protocol/board-id.ts'
import type { BoardSummary } from '../../protocol/operations/boards.ts'
import { type Outcome, settle } from '../../protocol/problem.ts'
import type { ObjectsEnv } from '../env.ts'
import { hasMigrated } from '../migrate.ts'
import type { Caller } from '../replies.ts'
import { Turns } from '../turns.ts'
import { Admissions } from './admissions.ts'
import { BOARD_OPERATIONS, type BoardInput, type BoardOperation, type BoardOutput } from './operations.ts'
import { copyInto, type Original } from './operations/duplicate.ts'
import { assemble, type Parts } from './parts.ts'
import { joinerOf } from './sync/joiner.ts'

/** One board. This is only its shell: the work is in its parts, and in the operations on them. */
export class Board extends DurableObject<ObjectsEnv> {
  /** Nothing until the board is created, so that asking for a board that does not exist stores nothing. */
  #parts: Parts | undefined
  readonly #turns = new Turns()
  readonly #admissions = new Admissions(this.env, this.ctx.id.toString())

  constructor(ctx: DurableObjectState, env: ObjectsEnv) {
    super(ctx, env)
    if (hasMigrated(ctx.storage)) this.#parts = this.#assemble()
  }

  #assemble(): Parts {
    return assemble(this.ctx, this.env, () => (this.#parts = undefined))
  }

  create(actor: Actor, id: string, title: string, original?: Original): Promise<Outcome<BoardSummary>> {
    return settle(() => {
      // It was made before, but the server stopped before the workspace listed it.
      if (this.#parts) return this.#parts.about.summary()
      const parts = (this.#parts = this.#assemble())
      parts.about.create(id, title)
      if (original) copyInto(parts, actor, original)
      return parts.about.summary()
    })
  }

  /** Operations take turns, though one may be waiting on the studio. Tabs go on editing meanwhile. */
  invoke<Name extends BoardOperation>(
    caller: Caller,
    operation: Name,
    input: BoardInput<Name>,
  ): Promise<Outcome<BoardOutput<Name>>> {
    return this.#turns.take(() =>
      settle(async () => {
        await this.#admissions.check(caller.actor)
        const parts = this.#parts
        if (!parts) throw noSuchBoard(this.ctx.id.name ?? '')
        const run = BOARD_OPERATIONS[operation] as unknown as (
          ...args: [Parts, BoardInput<Name>, Caller]
        ) => BoardOutput<Name>
        return parts.replies.recall<BoardOutput<Name>>(caller) ?? run(parts, input, caller)
      }),
    )
  }

  override async fetch(request: Request): Promise<Response> {
    const joiner = joinerOf(request)
    const admission = this.#parts && (await settle(() => this.#admissions.check(joiner.actor, true)))
    if (admission && 'problem' in admission) return new Response(null, { status: 401 })
    return this.#parts?.sockets.accept(joiner) ?? new Response(null, { status: 404 })
  }

  /** A grant has ended. */
  dismiss(grant: string): void {
    this.#admissions.dismiss(grant)
    this.#parts?.sockets.dismiss(grant)
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    this.#parts?.sockets.receive(socket, message)
  }

  override webSocketClose(socket: WebSocket): void {
    this.#parts?.sockets.drop(socket)
  }

  override webSocketError(socket: WebSocket): void {
    this.#parts?.sockets.drop(socket)
  }

  override async alarm(): Promise<void> {
    await this.#parts?.scheduler.runDue()
  }
}
