import { DurableObject } from 'cloudflare:workers'
import { newBoardId } from '../../protocol/board-id.ts'
import { isWrite } from '../../protocol/contract.ts'
import { type Input, isOperationName, OPERATIONS, type Output } from '../../protocol/operations.ts'
import { type LastRestore } from '../../protocol/operations/backups.ts'
import { type BoardSummary } from '../../protocol/operations/boards.ts'
import { type Outcome, Problem, settle, unwrap } from '../../protocol/problem.ts'
import { type Scope } from '../../protocol/scope.ts'
import { BackupEndpoint } from '../backup/backup-endpoint.ts'
import { boardOf } from '../board/stub.ts'
import { type ObjectsEnv } from '../env.ts'
import { type Caller, IdempotencyStore } from '../idempotency-store.ts'
import { migrate } from '../migrate.ts'
import { MIGRATIONS } from '../migrations.ts'
import { SerialQueue } from '../serial-queue.ts'
import { Sql } from '../sql.ts'
import { createAccessParts } from './access-parts.ts'
import { Access } from './access.ts'
import { wakeBy } from './alarm.ts'
import { BackupPlan } from './backup-plan.ts'
import { currentScope, noteMaker } from './board-privacy.ts'
import { CancelledCalls } from './cancelled-calls.ts'
import { textOfCommand } from './catalog/commands.ts'
import { indexBoard, indexChanges, type IndexReport } from './catalog/intake.ts'
import { type CatalogCaller } from './catalog/items.ts'
import {
  CATALOG,
  type CatalogInput,
  type CatalogOperation,
  type CatalogOutput,
} from './catalog/operations.ts'
import { JobRunner } from './jobs/job-runner.ts'
import { Jobs } from './jobs/jobs.ts'
import { RestoreRecord } from './jobs/restore-record.ts'
import { Library } from './library.ts'
import { Membership } from './membership.ts'
import { Sessions } from './sessions.ts'
import { TokenBudget } from './token-budget.ts'

/** Tables that a restore leaves alone: it must not sign the owner out, or bring back a revoked token. */
const NOT_BACKED_UP = [
  'grants',
  'visits',
  'wrong_secrets',
  'access_log',
  'backup_plan',
  'model_usage',
  'last_restore',
  'restore_boards',
  'cancelled_calls',
  'jobs',
]
/** How many boards each alarm asks to send their shapes for indexing. */
const INDEXED_AT_ONCE = 20

export interface Creation {
  title?: string
  id?: string
  /** If a board has this title already, return it instead of creating another. */
  reuse?: boolean
}

/** Lists and indexes the boards, and holds who may open them. Each board is the source of truth for its own contents. */
export class Workspace extends DurableObject<ObjectsEnv> {
  readonly #sql = new Sql(this.ctx.storage)
  readonly #library = new Library(this.#sql)
  readonly #idempotency = new IdempotencyStore(this.#sql)
  readonly #serialQueue = new SerialQueue()
  readonly #accessParts = createAccessParts(this.#sql, this.env, this.#idempotency)
  readonly #access = new Access(this.#accessParts)
  readonly #tokens = new TokenBudget(this.#sql, this.env.DAILY_TOKENS)

  readonly #cancelled = new CancelledCalls(this.#sql)
  readonly #restore = new RestoreRecord(this.#sql)
  readonly #runner = new JobRunner(this.#sql)
  readonly #jobs = new Jobs({
    env: this.env,
    sql: this.#sql,
    library: this.#library,
    access: this.#access,
    idempotency: this.#idempotency,
    serialQueue: this.#serialQueue,
    runner: this.#runner,
    record: this.#restore,
    workspace: new BackupEndpoint(this.ctx.storage, {
      migrations: MIGRATIONS.workspace,
      kept: NOT_BACKED_UP,
      swap: (replace) => this.#serialQueue.run(replace),
    }),
  })
  readonly #backups = new BackupPlan(this.#sql, this.#jobs, this.#runner)

  constructor(ctx: DurableObjectState, env: ObjectsEnv) {
    super(ctx, env)
    migrate(ctx.storage, MIGRATIONS.workspace)
    void this.#indexSoon()
    if (this.#runner.running().length > 0) void wakeBy(ctx.storage, Date.now())
  }

  get access(): Access {
    return this.#access
  }

  get sessions(): Sessions {
    return new Sessions(this.#accessParts)
  }

  get membership(): Membership {
    return new Membership(this.#accessParts)
  }

  get jobs(): Jobs {
    return this.#jobs
  }

  /** Refuses once the day's budget is used, and otherwise takes `tokens` from it. */
  checkTokens(tokens = 0): Promise<Outcome<void>> {
    return settle(() => {
      this.#tokens.check()
      if (tokens > 0) this.#tokens.spend(tokens)
    })
  }

  spendTokens(tokens: number): void {
    this.#tokens.spend(tokens)
  }

  lastRestore(): LastRestore | undefined {
    return this.#restore.last()
  }

  textOfCommand(name: string): string | undefined {
    return textOfCommand(this.#sql, name)
  }

  cancelCall(call: string): void {
    this.#cancelled.add(call)
  }

  isCancelled(call: string, since: number): boolean {
    return this.#cancelled.has(call, since)
  }

  async backupPlan(change?: Input<'scheduleBackups'>): Promise<Output<'scheduleBackups'>> {
    return change ? this.#backups.set(change) : this.#backups.get()
  }

  override async alarm(): Promise<void> {
    await this.#runner.onAlarm()
    await this.#access.sweep()
    if (this.#restore.isRunning) return
    await this.#backups.onAlarm()
    for (const id of this.#library.unindexed(INDEXED_AT_ONCE)) {
      indexBoard(this.#sql, id)
      await boardOf(this.env, id).reindex()
      this.#library.markIndexed(id)
    }
    await this.#indexSoon()
  }

  async #indexSoon(): Promise<void> {
    if (this.#library.unindexed(1).length > 0) await wakeBy(this.ctx.storage, Date.now())
  }

  /** `board` is an id, an exact title, or '' if the operation is about no board. */
  callCatalog<Name extends CatalogOperation>(
    caller: Caller,
    { board: reference, ...visitor }: Omit<CatalogCaller, 'actor'>,
    operation: Name,
    input: CatalogInput<Name>,
  ): Promise<Outcome<CatalogOutput<Name>>> {
    const sql = this.#sql
    const run = CATALOG[operation] as unknown as (
      ...args: [Sql, CatalogInput<Name>, CatalogCaller]
    ) => CatalogOutput<Name>
    return settle(async () => {
      if (isOperationName(operation) ? isWrite(OPERATIONS[operation]) : operation === 'importRelations')
        this.#restore.refuseIfRunning()
      const scope = currentScope(sql, visitor.scope)
      const reply = this.#idempotency.once(caller, () => {
        const board =
          reference &&
          (
            this.#library.withId(reference, scope) ??
            this.#library.trashed(reference, scope) ??
            this.#library.require(reference, scope)
          ).id
        if (board) indexBoard(sql, board)
        const result = run(sql, input, { ...visitor, scope, board, actor: caller.actor })
        if (operation === 'fileBoard') this.#accessParts.leases.expireOnBoard(board)
        return result
      })
      // Disconnect whoever a board in the trash, or a private one, now shuts out before replying.
      if (operation === 'fileBoard') await this.#access.sweep()
      return reply
    })
  }

  list(
    limit: number,
    cursor: string | undefined,
    scope: Scope,
  ): Promise<Outcome<{ boards: BoardSummary[]; cursor?: string }>> {
    return settle(() => this.#library.page(limit, cursor, scope))
  }

  /** The id of the one board that has this title. */
  find(title: string, scope: Scope): Promise<Outcome<string>> {
    return settle(() => this.#library.require(title, currentScope(this.#sql, scope)).id)
  }

  /** Creations are serialised, so that two calls with the same title or idempotency key make one board. */
  create(
    caller: Caller,
    { title, id: oldId, reuse }: Creation,
    scope: Scope,
  ): Promise<Outcome<BoardSummary & { isNew: boolean }>> {
    const id = oldId ?? newBoardId()
    return this.#serialQueue.run(() =>
      settle(async () => {
        const known =
          this.#idempotency.recall<BoardSummary>(caller) ??
          (reuse ? this.#library.titled(title!, currentScope(this.#sql, scope)) : undefined)
        if (known) return { ...known, isNew: false }
        this.#restore.refuseIfRunning()
        if (this.#library.withId(id) || this.#runner.isWorkingOn(id))
          throw new Problem('taken', 'another board has it, which may be in the trash.', 'id')
        // A board removed by a restore leaves its links and tokens behind. A new board with its id must not
        // inherit them.
        if (oldId) await this.#access.end('board', id)
        const board = unwrap(await boardOf(this.env, id, caller.locationHint).create(id, title ?? 'Untitled'))
        const listed = this.#idempotency.keep(caller, () => {
          this.#library.add(board)
          noteMaker(this.#sql, id, caller.actor)
          return board
        })
        return { ...listed, isNew: true }
      }),
    )
  }

  report(board: BoardSummary, news?: IndexReport): void {
    this.#sql.transaction(() => {
      this.#library.put(board)
      if (news && this.#library.withId(board.id)) indexChanges(this.#sql, board.id, news)
    })
  }
}
