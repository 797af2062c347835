import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { type Failure, failureOf } from '../failure.ts'

const FIRST_WAIT = 1000
const LONGEST_WAIT = 30_000

interface FailedAttempt {
  failure: Failure
  /** The file's stamp when it failed. A changed file is retried at once. */
  stamp: string
  wait: number
  due: number
}

/** Failures by path, with an exponential backoff for each. */
export class FailureBackoff {
  readonly #all = new Map<string, FailedAttempt>()
  readonly #tell: (path: string, failure: Failure) => void

  constructor(tell: (path: string, failure: Failure) => void) {
    this.#tell = tell
  }

  /** Records a failure, and reports it unless it is a repeat. One that is not about this file is rethrown. */
  add(path: string, error: unknown, stamp = ''): void {
    const failure = failureOf(error)
    if (failure.exit === 'unreachable' || failure.code === 'unauthorized' || isNoSuchBoard(error)) throw error
    failure.message = failure.message.replace(/^(shapes|arrows)\[\d+\][.\w]*: /, '')
    const last = this.#all.get(path)
    const wait = Math.min(LONGEST_WAIT, last?.stamp === stamp ? 2 * last.wait : FIRST_WAIT)
    this.#all.set(path, { failure, stamp, wait, due: Date.now() + wait })
    if (last?.failure.message !== failure.message) this.#tell(path, failure)
  }

  isBackingOff(path: string, stamp = ''): boolean {
    const trouble = this.#all.get(path)
    return trouble?.stamp === stamp && trouble.due > Date.now()
  }

  /** Forgets those that were due at this time and have not happened again. */
  settle(time: number): void {
    for (const [path, { due }] of this.#all) if (due <= time) this.#all.delete(path)
  }

  clear(path: string): void {
    this.#all.delete(path)
  }

  get nextDue(): number {
    return Math.min(...[...this.#all.values()].map(({ due }) => due))
  }
}
