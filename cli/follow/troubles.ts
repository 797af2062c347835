import { isNoSuchBoard } from '../../protocol/board-id.ts'
import { type Failure, failureOf } from '../failure.ts'

const FIRST_WAIT = 1000
const LONGEST_WAIT = 30_000

interface Trouble {
  failure: Failure
  /** The state of the file that it happened to. */
  stamp: string
  wait: number
  due: number
}

/** What has failed, by path, and when to try each again. */
export class Troubles {
  readonly #all = new Map<string, Trouble>()
  readonly #tell: (path: string, failure: Failure) => void

  constructor(tell: (path: string, failure: Failure) => void) {
    this.#tell = tell
  }

  /** What is not this file's own trouble is thrown on. The same trouble is told once. */
  add(path: string, error: unknown, stamp = ''): void {
    const failure = failureOf(error)
    if (failure.exit === 'unreachable' || failure.code === 'unauthorized' || isNoSuchBoard(error)) throw error
    failure.message = failure.message.replace(/^(shapes|arrows)\[\d+\][.\w]*: /, '')
    const last = this.#all.get(path)
    const wait = Math.min(LONGEST_WAIT, last?.stamp === stamp ? 2 * last.wait : FIRST_WAIT)
    this.#all.set(path, { failure, stamp, wait, due: Date.now() + wait })
    if (last?.failure.message !== failure.message) this.#tell(path, failure)
  }

  isResting(path: string, stamp = ''): boolean {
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
