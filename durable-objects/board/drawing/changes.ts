import { isIncidental } from '../../../canvas/schema.ts'
import { Problem } from '../../../protocol/problem.ts'
import { fatesIn } from '../core/fates.ts'
import type { Handler } from '../core/handler.ts'
import { journalStartFor } from '../core/visibility.ts'
import type { ReadDeps } from './deps.ts'

const PAGE_SIZE = 200

export const changes: Handler<ReadDeps, 'changes'> = (deps, { since, cursor }, { actor }) => {
  const { journal, records } = deps
  const start = journalStartFor(deps, actor)
  const from = cursor ? Number(cursor) : (since ?? start)
  if (from < start || from > records.clock) {
    const reach = `the journal reaches from clock ${start} to ${records.clock}.`
    throw new Problem('stale', `${reach} Read the board, and go on from its clock.`, 'since')
  }
  const entries = journal.entriesAfter(from, PAGE_SIZE)
  const last = entries[PAGE_SIZE - 1]?.clock
  return {
    clock: last ?? records.clock,
    changes: entries
      .filter(({ diff }) => [...diff.values()].some(({ before, after }) => !isIncidental((after ?? before)!)))
      .map(({ diff, at, ...entry }) => ({
        ...entry,
        at: new Date(at).toISOString(),
        ...fatesIn(deps, diff, from),
      })),
    cursor: last?.toString(),
  }
}
