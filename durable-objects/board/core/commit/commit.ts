import { type Changes, isIncidental } from '../../../../canvas/schema.ts'
import { type Actor, hasRole } from '../../../../protocol/actor.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Write } from '../hooks.ts'
import { COPY, SYNC } from '../journal.ts'
import { checkRecord } from './check-record.ts'
import { refuseFullBoard, refuseFullPage } from './check-size.ts'
import { checkStructure } from './check-structure.ts'
import { bufferStep, foldGestures, type Tables } from './gestures.ts'
import { Proposal } from './proposal.ts'
import { repairStructure } from './repair-structure.ts'

export interface Committed {
  clock: number
  /** Whether `changes` had to be altered, which is done in place. */
  isRepaired: boolean
}

interface Options extends Partial<Pick<Write, 'merged'>> {
  /** Given for a tab's push, which the room broadcasts itself. By this name it knows not to do so a second time. */
  transaction?: string

  /** It makes the board what a file holds. */
  isWholeBoard?: boolean
}

export type Commit = (actor: Actor, operation: string, changes: Changes, options?: Options) => Committed

/**
 * The one way that records are written: validate → policy → commit + journal, in one transaction.
 * It throws a `Problem` and changes nothing, or stores everything.
 */
export function createCommit(tables: Tables): Commit {
  const { buffer, records, shapes, journal, info, hooks } = tables
  const commit: Commit = (
    actor,
    operation,
    changes,
    { transaction, merged = [], isWholeBoard = false } = {},
  ) => {
    // The room has already held a tab's records to the schema.
    for (const change of changes.values()) checkRecord(change, operation !== SYNC)
    const proposal = new Proposal(records, changes)
    const isRepaired = repairStructure(proposal, (id) => journal.lastSeen(id))
    // A tab may have been offline. An operation that needs repair was worked out on a board that has since changed.
    if (isRepaired && operation !== SYNC)
      throw new Problem('stale', 'A shape that this call relies on has just been removed. Try again.')
    const pages = checkStructure(proposal)
    if (!hasRole(actor, 'editor')) throw new Problem('forbidden', 'A viewer cannot change the board.')
    const write = { actor, operation, proposal, merged }
    for (const judge of hooks.policies) judge(write)
    if (changes.size === 0) return { clock: records.clock, isRepaired }

    // The room is not told of a buffered step, so no write but its own may be one.
    const buffered = transaction && !isRepaired ? bufferStep(tables, write) : undefined
    if (buffered) return { clock: buffered, isRepaired }
    if (changes.keys().some((id) => buffer.entryOf(id))) foldGestures(tables)

    const clock = records.transaction(transaction, () => {
      const now = records.writeClock()
      for (const { id } of proposal.removed()) records.set(id, undefined)
      records.putAll([...changes.values()].flatMap(({ after }) => after ?? []))
      // An agent that draws an old id makes a new shape.
      const bringsBack = actor.kind === 'person' || operation === 'undo' || operation === 'restoreSnapshot'
      shapes.apply(changes, actor, now, pages, bringsBack)
      for (const page of new Set(pages.values())) refuseFullPage(shapes.count(page))
      // A copy is no larger than its original.
      if (operation !== COPY) refuseFullBoard(records, changes, isWholeBoard)
      journal.append(actor, operation, changes, now)
      for (const react of hooks.onCommit) react(write)
      if ([...changes.values()].some(({ before, after }) => !isIncidental((after ?? before)!)))
        info.noteEdit(actor)
      return now
    })
    return { clock, isRepaired }
  }
  // A tab's push leaves other people's drags in the buffer.
  return (actor, operation, changes, options) =>
    options?.transaction
      ? buffer.withoutFolding(() => commit(actor, operation, changes, options))
      : commit(actor, operation, changes, options)
}
