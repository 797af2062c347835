import { DurableObject } from 'cloudflare:workers'
import type { Actor } from '../../protocol/actor.ts'
import { noSuchBoard } from '../../protocol/board-id.ts'
import { refusalOf } from '../../protocol/guests.ts'
import { RESTORED } from '../../protocol/notices.ts'
import { isOperationName, OPERATIONS } from '../../protocol/operations.ts'
import type { BoardSummary } from '../../protocol/operations/boards.ts'
import { type Outcome, settle } from '../../protocol/problem.ts'
import { BackupEndpoint } from '../backup/backup-endpoint.ts'
import { checkDisk } from '../disk.ts'
import { MIGRATIONS } from '../migrations.ts'
import { type ObjectsEnv, workspaceAs } from '../env.ts'
import { logError } from '../log.ts'
import { hasMigrated } from '../migrate.ts'
import { oversizeOr } from '../oversize.ts'
import type { Caller } from '../idempotency-store.ts'
import { DrawingQueue } from './core/drawing-queue.ts'
import { Sql } from '../sql.ts'
import { GrantCache } from './core/grant-cache.ts'
import { createCore } from './core/core.ts'
import { createRecordTables } from './core/record-tables.ts'
import type { WorkspaceForBoards } from './core/workspace-api.ts'
import type { DrawServices } from './drawing/services.ts'
import { noteCall, steeringFor } from './features/steering/calls.ts'
import { refuseIfRestrained } from './features/steering/policy.ts'
import {
  BOARD_OPERATIONS,
  type BoardInput,
  type BoardOperation,
  type BoardOutput,
  type AnyHandler,
  traitsOf,
} from './operations.ts'
import { fillCopy } from './features/boards/fill-copy.ts'
import type { Batch } from './features/boards/read-original.ts'
import { type BoardDeps, installFeatures } from './assemble.ts'
import { joinRequestOf } from './core/sync/join-request.ts'
import type { PollingRequest } from './core/sync/polls.ts'
import { WritePause } from './core/write-pause.ts'

/** One board. This is only its shell: it hands sockets, calls and the alarm to the core and the features. */
export class Board extends DurableObject<ObjectsEnv> {
  /** Undefined until the board is created, so that asking for a board that does not exist stores nothing. */
  #deps: BoardDeps | undefined
  readonly #drawingQueue = new DrawingQueue()
  readonly #pause = new WritePause(this.ctx.storage.kv)
  readonly #workspace = workspaceAs<WorkspaceForBoards>(this.env)
  readonly #grants = new GrantCache(
    this.#workspace,
    this.ctx.id.toString(),
    (): string => this.#deps?.info.summary().id ?? '',
  )

  constructor(ctx: DurableObjectState, env: ObjectsEnv) {
    super(ctx, env)
    if (hasMigrated(ctx.storage)) this.#deps = this.#assemble()
  }

  #assemble(): BoardDeps {
    const shell = {
      env: this.env,
      workspace: this.#workspace,
      grants: this.#grants,
      drawingQueue: this.#drawingQueue,
      pause: this.#pause,
    }
    return installFeatures(createCore(this.ctx, { ...shell, onErase: () => (this.#deps = undefined) }))
  }

  create(id: string, title: string): Promise<Outcome<BoardSummary>> {
    return settle(() => {
      // It was made before, but the server stopped before the workspace listed it.
      if (this.#deps) return this.#deps.info.summary()
      const deps = (this.#deps = this.#assemble())
      deps.info.create(id, title)
      return deps.info.summary()
    })
  }

  /** Adds a batch of the board `from` to this one, which is paused. Returns how many shapes it now has. */
  fillCopy(actor: Actor, from: string, batch: Batch): Promise<Outcome<number>> {
    return settle(() => {
      fillCopy(this.#deps!, actor, from, batch)
      return this.#deps!.shapes.count()
    })
  }

  nameCopy(actor: Actor, title: string): BoardSummary {
    this.#deps!.info.rename(actor, title)
    return this.#deps!.info.summary()
  }

  /** The worker calls this before it stores uploads, so that they are not collected under it. */
  async keepUploads(ids: string[]): Promise<void> {
    this.#deps?.collector.collectLater()
    await this.#deps?.unused.keep(ids)
  }

  /** Stores a card's long text, which was made from the text with the id `base`. */
  writeRevision(text: string, base: string): Promise<Outcome<void>> {
    return settle(async () => void (await this.#deps?.texts.write(text, base)))
  }

  readRevision(id: string): Promise<Outcome<string | undefined>> {
    const deps = this.#deps
    return settle(() => (deps?.revisions.has(id) ? deps.texts.read({ text: '', whole: id }) : undefined))
  }

  /** Runs one operation. The `serial` ones take turns in the drawing queue. Tabs go on editing meanwhile. */
  async invoke<Name extends BoardOperation>(
    caller: Caller,
    operation: Name,
    input: BoardInput<Name>,
    services?: DrawServices,
  ): Promise<Outcome<BoardOutput<Name>> & { steering?: string }> {
    const { serial, passive, isRead, refusedIf, freesDisk } = traitsOf(operation)
    let { actor } = caller
    let isAdmitted = false
    let wasEnded = false
    const work = (): Promise<Outcome<BoardOutput<Name>>> =>
      settle(async () => {
        actor = await this.#grants.check(actor)
        isAdmitted = true
        // The worker's check may have used a cached grant, and it makes none for a fairy.
        const refusal = isOperationName(operation) && refusalOf(actor, operation, OPERATIONS[operation])
        if (refusal) throw refusal
        const deps = this.#deps
        if (!deps) throw noSuchBoard(this.ctx.id.name ?? '')
        actor = deps.directors.identify(actor)
        wasEnded =
          actor.kind === 'agent' &&
          (deps.agents.get(actor.name)?.ended === 1 || deps.agents.isJustEnded(actor))
        const paused = this.#pause.refusal
        const makesRoom = paused?.code === 'disk_full' && freesDisk
        if (paused && !isRead && !makesRoom) throw paused
        if (!paused && !passive) noteCall(deps, actor, operation)
        const repeated = deps.idempotency.recall<BoardOutput<Name>>(caller)
        if (repeated) return repeated
        if (refusedIf) refuseIfRestrained(deps.agents.restraintsOn(actor), refusedIf)
        const handler = BOARD_OPERATIONS[operation] as AnyHandler<unknown, BoardOutput<Name>>
        try {
          return await handler(deps, input, { ...caller, actor }, services!)
        } catch (error) {
          throw oversizeOr(error)
        }
      })
    const queued = (): ReturnType<typeof work> =>
      isRead ? this.#drawingQueue.read(work) : this.#drawingQueue.write(work)
    const outcome = await (serial ? queued() : work()).catch((error: unknown) => {
      // An error loses its stack on the way to the worker.
      logError('operation failed', error, { request: caller.trace, board: this.ctx.id.name, operation })
      throw new Error('A board failed')
    })
    return {
      ...outcome,
      steering: isAdmitted && this.#deps ? steeringFor(this.#deps, actor, wasEnded) : undefined,
    }
  }

  override async fetch(request: Request): Promise<Response> {
    const join = joinRequestOf(request)
    const admission = this.#deps && (await settle(() => this.#grants.check(join.actor, !join.line)))
    if (admission && 'problem' in admission) return new Response(null, { status: admission.problem.status })
    const deps = this.#deps
    if (!deps || !admission) return new Response(null, { status: 404 })
    join.actor = deps.directors.identify(admission.value)
    if (join.line) return deps.polls.accept(join)
    if (join.isWatcher) return deps.watchers.accept(join.actor)
    return join.isListener ? deps.listeners.accept(join.actor) : deps.sockets.accept(join)
  }

  /** Opens, sends on or closes the connection of a tab that syncs by long polling. */
  handlePolling(caller: Actor, request: PollingRequest): Promise<Outcome<string | undefined>> {
    return settle(async () => {
      const actor = this.#deps ? await this.#grants.check(caller, 'sessionId' in request) : caller
      if (!this.#deps) throw noSuchBoard(this.ctx.id.name ?? '')
      return this.#deps.polls.handle(actor, request)
    })
  }

  get backupEndpoint(): BackupEndpoint {
    const { storage } = this.ctx
    const prepare = (): void => createRecordTables(new Sql(storage))
    const swap = (replace: () => void): Promise<void> =>
      this.#drawingQueue.write(async () => {
        const clock = this.#deps?.records.clock
        replace()
        if (clock !== undefined) this.#pause.noteReplaced(clock)
        this.#deps?.close(RESTORED)
        this.#deps = this.#assemble()
      })
    return new BackupEndpoint(storage, { migrations: MIGRATIONS.board, prepare, swap })
  }

  fairyIds(): string[] {
    return this.#deps?.fairies.ids() ?? []
  }

  /** Refuses writes until `resume`. Resolves once the writes under way are done. */
  pause(): Promise<void> {
    this.#pause.setRestoring(true)
    return this.#drawingQueue.write(async () => {})
  }

  /** Accepts writes and runs jobs again after a restore. `origin` is given if the board came from an archive, which may be another server's. */
  resume(origin?: string): void {
    this.#pause.setRestoring(false)
    if (origin) this.#deps?.fairies.moveTo(origin)
    this.#deps?.scheduler.arm()
    this.reindex()
  }

  erase(): Promise<void> {
    return this.#drawingQueue.write(async () => this.#deps?.erase())
  }

  reindex(): void {
    this.#deps?.indexer.reset()
  }

  /** A link has been changed or revoked. Its guests' tabs join again, on its new terms. */
  reviseLink(link: string, mayDirectAgents: boolean): void {
    this.#grants.clear()
    for (const react of this.#deps?.hooks.onLinkChange ?? []) react(link, mayDirectAgents)
  }

  /** Forgets a grant that has ended or changed, and closes its sockets. A tab that still has access joins again. */
  async dismiss(grant: string): Promise<void> {
    this.#grants.dismiss(grant)
    this.#deps?.sockets.dismiss(grant)
    this.#deps?.listeners.close((actor) => actor.grant === grant)
    for (const react of this.#deps?.hooks.onGrantChange ?? []) await react(grant)
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    if (this.#deps?.polls.owns(socket)) this.#deps.polls.release(socket)
    else this.#deps?.sockets.receive(socket, message)
  }

  override webSocketClose(socket: WebSocket): void {
    if (this.#deps?.listeners.owns(socket)) this.#deps.listeners.drop(socket)
    else if (this.#deps?.watchers.owns(socket)) socket.close()
    else if (this.#deps?.polls.owns(socket)) this.#deps.polls.release(socket)
    else this.#deps?.sockets.drop(socket)
  }

  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket)
  }

  override async alarm(): Promise<void> {
    await checkDisk(this.env)
    if (this.#pause.refusal) this.#deps?.scheduler.postpone()
    else await this.#deps?.scheduler.runDue()
  }
}
