import type { TLShapeId } from '@tldraw/tlschema'
import { isProblem, Problem } from '../../../protocol/problem.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Core } from './core.ts'

/** Detects that someone else changed the shapes of an operation while it ran. */

const ATTEMPTS = 3

/** Runs `attempt` again if a tab changed its shapes meanwhile. A failure of the caller's own `expect` is final. */
export async function retryIfStale<T>(attempt: () => Promise<T>): Promise<T> {
  for (let n = 1; ; n++) {
    try {
      return await attempt()
    } catch (error) {
      if (!isProblem(error, 'stale') || error.field || n === ATTEMPTS) throw error
    }
  }
}

export function refuseIfChanged(
  { shapes, records }: Pick<Core, 'shapes' | 'records'>,
  ids: TLShapeId[],
  since: number,
  field?: string,
): void {
  const changed = [...new Set(ids)]
    .flatMap((id) => shapes.row(id) ?? [])
    .filter(({ changedClock }) => changedClock > since)
  if (changed.length === 0) return
  const all = changed.map(({ id, changer }) => `${shapes.nameOf(id)} (by ${quote(changer)})`)
  const which = some(all, 6)
  const fix = field
    ? `Read scene with since ${since}, then send it again with expect ${records.clock}.`
    : 'Try again.'
  throw new Problem('stale', `${which} changed since clock ${since}. Nothing was drawn. ${fix}`, field)
}

export function refuseFutureClock(given: number, clock: number, field: string): void {
  if (given > clock)
    throw new Problem(
      'bad_input',
      `the board's clock is only ${clock}. Use a clock from one of its replies.`,
      field,
    )
}
