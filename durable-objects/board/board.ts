import { DurableObject } from 'cloudflare:workers'
import type { Actor } from '../../protocol/actor.ts'
import { noSuchBoard } from '../../protocol/board-id.ts'
import { refusalOfGuest } from '../../protocol/guests.ts'
import { RESTORED } from '../../protocol/notices.ts'
import { isOperationName, OPERATIONS } from '../../protocol/operations.ts'
import type { BoardSummary } from '../../protocol/operations/boards.ts'
import { type Outcome, settle } from '../../protocol/problem.ts'
import { BackupEndpoint } from '../backup/backup-endpoint.ts'
import { checkDisk } from '../disk.ts'
import { MIGRATIONS } from '../migrations.ts'
import type { ObjectsEnv } from '../env.ts'
import { logError } from '../log.ts'
import { hasMigrated } from '../migrate.ts'
import { oversizeOr } from '../oversize.ts'
import type { Caller } from '../idempotency-store.ts'
import { SerialQueue } from '../serial-queue.ts'
import { Admissions } from './admissions.ts'
import { reviseLink } from './guests/sharing.ts'
import { steeringFor } from './agents/steering.ts'
import {
  BOARD_OPERATIONS,
  type BoardInput,
  type BoardOperation,
  type BoardOutput,
  traitsOf,
} from './operations.ts'
import { copyInto, type Original } from './operations/duplicate.ts'
import { assemble, type Parts } from './parts.ts'
import { Records } from './records.ts'
import { ShapeTable } from './shape-table.ts'
import { joinerOf } from './sync/joiner.ts'
import type { LineRequest } from './sync/polls.ts'
import { WritePause } from './write-pause.ts'

/** One board. This is only its shell: the work is in its parts, and in the operations on them. */
export class Board extends DurableObject<ObjectsEnv> {
  /** Nothing until the board is created, so that asking for a board that does not exist stores nothing. */
  #parts: Parts | undefined
  readonly #serialQueue = new SerialQueue()
  readonly #pause = new WritePause(this.ctx.storage.kv)
  readonly #admissions = new Admissions(this.env, this.ctx.id.toString())

  constructor(ctx: DurableObjectState, env: ObjectsEnv) {
    super(ctx, env)
    if (hasMigrated(ctx.storage)) this.#parts = this.#assemble()
  }

  #assemble(): Parts {
    return assemble(this.ctx, this.env, this.#serialQueue, this.#pause, () => (this.#parts = undefined))
  }

  create(actor: Actor, id: string, title: string, original?: Original): Promise<Outcome<BoardSummary>> {
    return settle(() => {
      // It was made before, but the server stopped before the workspace listed it.
      if (this.#parts) return this.#parts.info.summary()
      const parts = (this.#parts = this.#assemble())
      parts.info.create(id, title)
      if (original) this.ctx.storage.transactionSync(() => copyInto(parts, actor, original))
      return parts.info.summary()
    })
  }

  /** Runs one operation. The `serial` ones run one at a time, even while one waits on the studio. Tabs go on editing meanwhile. */
  async invoke<Name extends BoardOperation>(
    caller: Caller,
    operation: Name,
    input: BoardInput<Name>,
  ): Promise<Outcome<BoardOutput<Name>> & { steering?: string }> {
    const { serial, passive, isRead } = traitsOf(operation)
    let { actor } = caller
    let isAdmitted = false
    let wasEnded = false
    const work = (): Promise<Outcome<BoardOutput<Name>>> =>
      settle(async () => {
        actor = await this.#admissions.check(actor)
        isAdmitted = true
        // The worker may have gone by what it remembers of a link, and knows nothing of a fairy's.
        const refusal = isOperationName(operation) && refusalOfGuest(actor, OPERATIONS[operation])
        if (refusal) throw refusal
        const parts = this.#parts
        if (!parts) throw noSuchBoard(this.ctx.id.name ?? '')
        wasEnded = actor.kind === 'agent' && parts.agents.get(actor.name)?.ended === 1
        const paused = this.#pause.refusal
        const makesRoom = paused?.code === 'disk_full' && operation === 'destroy'
        if (paused && !isRead && !makesRoom) throw paused
        if (actor.kind === 'agent' && !paused && !passive && parts.agents.noteCall(actor))
          parts.messages.catchUp(actor.under ?? actor.name)
        const run = BOARD_OPERATIONS[operation] as unknown as (
          ...args: [Parts, BoardInput<Name>, Caller]
        ) => BoardOutput<Name>
        try {
          return (
            parts.idempotency.recall<BoardOutput<Name>>(caller) ??
            (await run(parts, input, { ...caller, actor }))
          )
        } catch (error) {
          throw oversizeOr(error)
        }
      })
    const outcome = await (serial ? this.#serialQueue.run(work) : work()).catch((error: unknown) => {
      // An error loses its stack on the way to the worker.
      logError('operation failed', error, { request: caller.trace, board: this.ctx.id.name, operation })
      throw new Error('A board failed')
    })
    return {
      ...outcome,
      steering: isAdmitted && this.#parts ? steeringFor(this.#parts, actor, wasEnded) : undefined,
    }
  }

  override async fetch(request: Request): Promise<Response> {
    const joiner = joinerOf(request)
    const admission = this.#parts && (await settle(() => this.#admissions.check(joiner.actor, !joiner.line)))
    if (admission && 'problem' in admission) return new Response(null, { status: 401 })
    const parts = this.#parts
    if (!parts) return new Response(null, { status: 404 })
    if (joiner.line) return parts.polls.accept(joiner)
    if (joiner.isWatcher) return parts.watchers.accept(joiner.actor)
    return joiner.isListener ? parts.listeners.accept(joiner.actor) : parts.sockets.accept(joiner)
  }

  line(actor: Actor, request: LineRequest): Promise<Outcome<string | undefined>> {
    return settle(async () => {
      if (this.#parts) await this.#admissions.check(actor, 'sessionId' in request)
      if (!this.#parts) throw noSuchBoard(this.ctx.id.name ?? '')
      return this.#parts.polls.handle(actor, request)
    })
  }

  get backupEndpoint(): BackupEndpoint {
    const { storage } = this.ctx
    const prepare = (): void => new Records(storage, new ShapeTable(storage.sql)).close()
    const swap = (replace: () => void): Promise<void> =>
      this.#serialQueue.run(async () => {
        const clock = this.#parts?.records.clock
        replace()
        if (clock !== undefined) this.#pause.noteReplaced(clock)
        this.#parts?.close(RESTORED)
        this.#parts = this.#assemble()
      })
    return new BackupEndpoint(storage, { migrations: MIGRATIONS.board, prepare, swap })
  }

  fairyIds(): string[] {
    return this.#parts?.fairies.ids() ?? []
  }

  /** Takes no more writes until it is resumed. It answers once those that were under way are done. */
  pause(): Promise<void> {
    this.#pause.setRestoring(true)
    return this.#serialQueue.run(async () => {})
  }

  /** Takes up its work once all of a restore is in place. `origin` is given if the board came from an archive, which may be another server's. */
  resume(origin?: string): void {
    this.#pause.setRestoring(false)
    if (origin) this.#parts?.fairies.moveTo(origin)
    this.#parts?.scheduler.arm()
    this.reindex()
  }

  erase(): Promise<void> {
    return this.#serialQueue.run(async () => this.#parts?.erase())
  }

  reindex(): void {
    this.#parts?.indexer.reset()
  }

  /** A link has been changed or revoked. Its guests' tabs join again, on its new terms. */
  reviseLink(link: string, mayDirectAgents: boolean): void {
    this.#admissions.clear()
    if (this.#parts) reviseLink(this.#parts, link, mayDirectAgents)
  }

  /** A grant has ended. */
  dismiss(grant: string): void {
    this.#admissions.dismiss(grant)
    this.#parts?.sockets.dismiss(grant)
    this.#parts?.listeners.close((actor) => actor.grant === grant)
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    if (this.#parts?.polls.owns(socket)) this.#parts.polls.release(socket)
    else this.#parts?.sockets.receive(socket, message)
  }

  override webSocketClose(socket: WebSocket): void {
    if (this.#parts?.listeners.owns(socket)) this.#parts.listeners.drop(socket)
    else if (this.#parts?.watchers.owns(socket)) socket.close()
    else if (this.#parts?.polls.owns(socket)) this.#parts.polls.release(socket)
    else this.#parts?.sockets.drop(socket)
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket)
  }

  override async alarm(): Promise<void> {
    await checkDisk(this.env)
    if (this.#pause.refusal) this.#parts?.scheduler.postpone()
    else await this.#parts?.scheduler.runDue()
  }
}
