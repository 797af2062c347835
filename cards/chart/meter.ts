import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

/** Counts the work of one chart. Time cannot bound it: on Cloudflare the clock stands still while code runs. */
export type Meter = (steps: number) => void

const figure = (n: number): string => (Number.isFinite(n) ? Math.ceil(n).toLocaleString('en') : 'endless')

/** Refuses a count past its limit. `what` has a # for the count. */
export function within(count: number, limit: number, what: string): void {
  if (count > limit)
    throw new Problem('too_large', `${what.replace('#', figure(count))}, and the limit is ${figure(limit)}.`)
}

export function createMeter(): Meter {
  let spent = 0
  return (steps) => {
    if (steps > 0) spent += steps
    if (spent > LIMITS.chartSteps)
      throw new Problem(
        'too_large',
        `the chart takes more than ${figure(LIMITS.chartSteps)} steps to draw. Give it fewer rows, or fewer transforms.`,
      )
  }
}

/** A number format pads its result to the width that it names. */
export function checkFormat(format: unknown): void {
  if (typeof format !== 'string' || (format.includes('%') && !format.endsWith('%'))) return
  within(Number(/\d{4,}/.exec(format)?.[0]), LIMITS.textLength, 'a format is # characters wide')
}
