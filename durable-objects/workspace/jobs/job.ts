import type { Progress } from '../../../protocol/operations/jobs.ts'
import type { Outcome, Problem } from '../../../protocol/problem.ts'

/** The state from which a job goes on, or how it has ended. */
export type Step<State, Result> = { next: State } | Outcome<Result>

/** One kind of long work, done in steps. Its state is stored as JSON after each. */
export interface Job<State, Result> {
  /** Does a bounded amount of work. It may be cut off at any point, and is then run again from the same state. */
  step(state: State, id: string): Promise<Step<State, Result>>
  /** Says how to clean up after a step that was refused, or that keeps failing. Undefined means that it must be tried until it works. */
  giveUp(state: State, problem: Problem): Step<State, Result> | undefined
  progressOf(state: State): Progress
}
