import type { Progress } from '../../../protocol/operations/jobs.ts'
import { type Problem, unwrap } from '../../../protocol/problem.ts'
import { uploadKeyOf } from '../../../protocol/uploads.ts'
import type { Condition } from '../../board/features/boards/operations.ts'
import { boardOf } from '../../board/stub.ts'
import { removeSomeUnder } from '../../bucket.ts'
import type { Caller } from '../../idempotency-store.ts'
import type { BoardJobDeps } from './board-job-deps.ts'
import type { Job, Step } from './job.ts'

export interface Deleted {
  deleted: string
}

export interface DeleteState {
  stage: 'board' | 'uploads'
  board: string
  caller: Caller
  condition: Condition
}

/** Deletes a board if the board agrees, takes it off the list, and removes its uploads. */
export class DeleteJob implements Job<DeleteState, Deleted> {
  constructor(private readonly deps: BoardJobDeps) {}

  async step(state: DeleteState): Promise<Step<DeleteState, Deleted>> {
    const { env, serialQueue, idempotency } = this.deps
    const { stage, board, caller } = state
    if (stage === 'board') {
      await serialQueue.run(() => this.erase(state))
      return { next: { ...state, stage: 'uploads' } }
    }
    if (await removeSomeUnder(env.UPLOADS, uploadKeyOf(board, ''))) return { next: state }
    return { value: idempotency.once(caller, () => ({ deleted: board })) }
  }

  /** Once the board is gone, its uploads must go too. */
  giveUp({ stage }: DeleteState, problem: Problem): Step<DeleteState, Deleted> | undefined {
    return stage === 'board' || problem.code === 'key_reused' ? { problem: problem.toJSON() } : undefined
  }

  progressOf({ stage }: DeleteState): Progress {
    return { stage: stage === 'board' ? 'Deleting the board' : 'Deleting its images and files' }
  }

  private async erase({ board, caller: { actor }, condition }: DeleteState): Promise<void> {
    const { env, access, library } = this.deps
    const outcome = await boardOf(env, board).invoke({ actor }, 'deleteBoard', condition)
    // A board that is gone was deleted by an earlier try.
    if ('problem' in outcome && outcome.problem.code !== 'not_found') unwrap(outcome)
    await access.end('board', board)
    library.remove(board)
  }
}
