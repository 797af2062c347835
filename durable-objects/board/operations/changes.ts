import type { TLShapeId } from '@tldraw/tlschema'
import { type Changes, isIncidental, shapesIn } from '../../../canvas/schema.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Caller } from '../../idempotency-store.ts'
import { journalStartFor } from '../guests/visible.ts'
import type { Parts } from '../parts.ts'

const PAGE_SIZE = 200

export type Fates = Record<'created' | 'updated' | 'removed', string[]>

/** What became of each shape in a diff, by name. A shape made by the clock `seen` is not news. */
export function fatesIn({ shapes }: Parts, diff: Changes, seen = -1): Fates {
  const fateOf = (id: TLShapeId): keyof Fates => {
    const change = diff.get(id)
    if (change && !change.after) return 'removed'
    return change && !change.before && shapes.row(id)!.madeClock > seen ? 'created' : 'updated'
  }
  const fates: Fates = { created: [], updated: [], removed: [] }
  for (const id of shapesIn(diff)) fates[fateOf(id)].push(shapes.nameOf(id))
  return fates
}

export function changes(
  parts: Parts,
  { since, cursor }: Input<'changes'>,
  { actor }: Caller,
): Output<'changes'> {
  const { journal, records } = parts
  const start = journalStartFor(parts, actor)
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
        ...fatesIn(parts, diff, from),
      })),
    cursor: last?.toString(),
  }
}
