import { DurableObject } from 'cloudflare:workers'
import first from '../../migrations/workspace/0001_workspace.sql'
import { newBoardId } from '../../protocol/board-id.ts'
import type { BoardSummary } from '../../protocol/operations/boards.ts'
import { type Outcome, Problem, settle, unwrap } from '../../protocol/problem.ts'
import type { Condition } from '../board/operations/manage.ts'
import { boardOf, type ObjectsEnv } from '../env.ts'
import { migrate } from '../migrate.ts'
import { type Caller, Replies } from '../replies.ts'
import { Turns } from '../turns.ts'
import { Access } from './access.ts'
import { Library } from './library.ts'

export interface Creation {
  title?: string
  id?: string
  /** The id of a board to copy. */
  from?: string
  /** Gives the board that has this title, if there is one, rather than a second. */
  reuse?: boolean
}

/** The library of boards, and who may open them. A board is the truth about itself; this is the list that finds it. */
export class Workspace extends DurableObject<ObjectsEnv> {
  readonly #library = new Library(this.ctx.storage.sql)
  readonly #replies = new Replies(this.ctx.storage)
  readonly #turns = new Turns()
  readonly #access = new Access(this.ctx.storage, this.env, this.#replies)

  constructor(ctx: DurableObjectState, env: ObjectsEnv) {
    super(ctx, env)
    migrate(ctx.storage, [first])
  }

  get access(): Access {
    return this.#access
  }

  override alarm(): Promise<void> {
    return this.#access.sweep()
  }

  /** `scope` holds it, and `find`, to the boards with those ids. */
  list(
    limit: number,
    cursor?: string,
    scope?: string[],
  ): Promise<Outcome<{ boards: BoardSummary[]; cursor?: string }>> {
    return settle(() => this.#library.page(limit, cursor, scope))
  }

  /** The id of the one board that has this title. */
  find(title: string, scope?: string[]): Promise<Outcome<string>> {
    return settle(() => (scope ? this.#library.requireAmong(title, scope) : this.#library.require(title)).id)
  }

  /** One at a time, so that two calls for the same title or key make one board. */
  create(
    caller: Caller,
    { title, id = newBoardId(), from, reuse }: Creation,
  ): Promise<Outcome<BoardSummary & { isNew: boolean }>> {
    return this.#turns.take(() =>
      settle(async () => {
        const known =
          this.#replies.recall<BoardSummary>(caller) ?? (reuse ? this.#library.titled(title!) : undefined)
        if (known) return { ...known, isNew: false }
        if (this.#library.withId(id)) throw new Problem('taken', 'another board has it.', 'id')
        const original =
          from === undefined
            ? undefined
            : unwrap(await boardOf(this.env, from).invoke({ actor: caller.actor }, 'original', {}))
        const name = title ?? (original ? this.#library.titleForCopy(original.title) : 'Untitled')
        const board = unwrap(await boardOf(this.env, id).create(caller.actor, id, name, original))
        return { ...this.#replies.keep(caller, () => this.#library.add(board)), isNew: true }
      }),
    )
  }

  report(board: BoardSummary): void {
    this.#library.put(board)
  }

  /** Deletes a board, if the board agrees, and takes it off the list. */
  remove(
    caller: Caller,
    reference: string,
    condition: Condition = {},
  ): Promise<Outcome<{ deleted: string }>> {
    return this.#turns.take(() =>
      settle(async () => {
        const known = this.#replies.recall<{ deleted: string }>(caller)
        if (known) return known
        const { id } = this.#library.withId(reference) ?? this.#library.require(reference)
        const outcome = await boardOf(this.env, id).invoke({ actor: caller.actor }, 'destroy', condition)
        // A board that is gone but still listed was being deleted when the server stopped.
        if ('problem' in outcome && outcome.problem.code !== 'not_found') unwrap(outcome)
        await this.#access.end('board', id)
        return this.#replies.keep(caller, () => {
          this.#library.remove(id)
          return { deleted: id }
        })
      }),
    )
  }
}
