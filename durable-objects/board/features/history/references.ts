import type { Actor } from '../../../../protocol/actor.ts'
import { badCursor, Problem } from '../../../../protocol/problem.ts'
import { didYouMean, quote } from '../../../../protocol/wording.ts'
import { journalStartFor } from '../../core/visibility.ts'
import type { JournalEntry } from './change-history.ts'
import type { HistoryDeps } from './deps.ts'

/** What a call about the past refers to, or a refusal that says why it cannot be found. */

export function requireChange(deps: HistoryDeps, actor: Actor, clock: number): JournalEntry {
  const { history, records } = deps
  const start = journalStartFor(deps, actor)
  if (clock > 0 && clock <= start)
    throw new Problem('stale', `the journal now starts after clock ${start}.`, 'change')
  const entry = history.entryAt(clock)
  if (entry) return entry
  throw new Problem(
    'not_found',
    `no change has the clock ${clock}. The board is at ${records.clock}, and \`changes\` lists them.`,
    'change',
  )
}

/** A board forgets an agent sooner than its journal does. */
export function agentNamed({ agents, history }: HistoryDeps, given: string, field: string): string {
  const name = agents.find(given)?.name
  if (name) return name
  const known = [...history.agentsSince(0).keys()]
  if (known.includes(given)) return given
  const hint = didYouMean(given, known)
  throw new Problem('not_found', `no agent called ${quote(given)} has been on this board.${hint}`, field)
}

/** A cursor that counts the items already given. */
export function offsetIn(cursor: string | undefined): number {
  if (!cursor || /^\d{1,9}$/.test(cursor)) return Number(cursor ?? 0)
  throw badCursor()
}
