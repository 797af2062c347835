import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { Progress } from '../../../protocol/operations/jobs.ts'
import { type Problem, type ProblemDocument, unwrap } from '../../../protocol/problem.ts'
import type { Scope } from '../../../protocol/scope.ts'
import { uploadKeyOf } from '../../../protocol/uploads.ts'
import type { Original } from '../../board/features/boards/read-original.ts'
import { boardOf } from '../../board/stub.ts'
import { removeSomeUnder } from '../../bucket.ts'
import type { Caller } from '../../idempotency-store.ts'
import { copyUpload } from '../../stored-uploads.ts'
import { letOthersRun } from '../../yielding.ts'
import { noteMaker } from '../board-privacy.ts'
import { indexCopy } from '../catalog/intake.ts'
import type { BoardJobDeps } from './board-job-deps.ts'
import type { Job, Step } from './job.ts'

/** `board` is the id of the copy. */
type Order = { board: string; from: string; title?: string; caller: Caller; scope: Scope }
type Filling = { stage: 'fill'; original: Original; cursor?: string; shapes: number }

export type CopyState = Order &
  (
    | { stage: 'create' }
    | Filling
    | { stage: 'list'; original: Original }
    | { stage: 'open' }
    | { stage: 'discard'; problem: ProblemDocument }
  )

/** A step ends after this many batches of records, or uploads. */
const STEP = { batches: 20, uploads: 20 }

/** Copies a board as it was at one moment, with the uploads that it shows. The copy is paused and unlisted until it is whole. */
export class CopyJob implements Job<CopyState, BoardSummary> {
  constructor(private readonly deps: BoardJobDeps) {}

  async step(state: CopyState): Promise<Step<CopyState, BoardSummary>> {
    const { env, serialQueue, idempotency, library } = this.deps
    const { board, from, caller } = state
    switch (state.stage) {
      case 'create': {
        const original = unwrap(await boardOf(env, from).invoke({ actor: caller.actor }, 'original', {}))
        await boardOf(env, board, caller.locationHint).pause()
        unwrap(await boardOf(env, board).create(board, original.title))
        return { next: { ...state, stage: 'fill', original, shapes: 0 } }
      }
      case 'fill':
        return { next: await this.fill(state) }
      case 'list':
        await serialQueue.run(() => this.list(state, state.original))
        return { next: { ...state, stage: 'open' } }
      case 'open':
        await boardOf(env, board).resume()
        return { value: idempotency.once(caller, () => library.withId(board)!) }
      case 'discard':
        await boardOf(env, board).erase()
        if (await removeSomeUnder(env.UPLOADS, uploadKeyOf(board, ''))) return { next: state }
        return { problem: state.problem }
    }
  }

  giveUp(state: CopyState, problem: Problem): Step<CopyState, BoardSummary> | undefined {
    if (problem.code === 'key_reused') return { problem: problem.toJSON() }
    if (state.stage === 'discard' || this.deps.library.withId(state.board)) return undefined
    return { next: { ...state, stage: 'discard', problem: problem.toJSON() } }
  }

  progressOf(state: CopyState): Progress {
    if (state.stage !== 'fill')
      return { stage: state.stage === 'discard' ? 'Cleaning up' : 'Copying the board' }
    return { stage: 'Copying shapes', done: state.shapes, total: state.original.shapes }
  }

  private async fill(state: Order & Filling): Promise<CopyState> {
    const { env } = this.deps
    const { board, from, original } = state
    const { actor } = state.caller
    let { cursor, shapes } = state
    for (let [batches, uploads] = [0, 0]; batches < STEP.batches && uploads < STEP.uploads; batches++) {
      const place = { clock: original.clock, cursor }
      const read = unwrap(await boardOf(env, from).invoke({ actor }, 'readOriginal', place))
      for (const id of read.uploads) await copyUpload(env, from, board, id)
      uploads += read.uploads.length
      await letOthersRun()
      shapes = unwrap(await boardOf(env, board).fillCopy(actor, from, read.batch))
      if (!(cursor = read.cursor)) return { ...state, stage: 'list' }
      await letOthersRun()
    }
    return { ...state, cursor, shapes }
  }

  private async list(
    { board, from, title, caller: { actor }, scope }: Order,
    original: Original,
  ): Promise<void> {
    const { env, sql, library } = this.deps
    if (library.withId(board)) return
    const summary = await boardOf(env, board).nameCopy(
      actor,
      title ?? library.titleForCopy(original.title, scope),
    )
    sql.transaction(() => {
      library.add(summary)
      noteMaker(sql, board, actor, from)
      indexCopy(sql, board, from)
    })
  }
}
