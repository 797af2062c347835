import type { Actor } from '../../../protocol/actor.ts'
import { historyStartOf } from '../../../protocol/guests.ts'
import type { ShapeLink } from '../../../protocol/operations/common.ts'
import type { Core } from './core.ts'

/** The part of a board's past that a caller is shown. Only a guest is shown less than all of it. */

/** Whether something that happened at this time is shown to the caller. */
export const isShownTo = (actor: Actor, at: number | string): boolean =>
  new Date(at).getTime() > historyStartOf(actor)

/** The caller may read the changes after this clock. */
export const journalStartFor = ({ journal }: Pick<Core, 'journal'>, actor: Actor): number =>
  actor.guest ? journal.clockAt(historyStartOf(actor)) : journal.start

/** A guest is not told the id of a shape that has been removed. */
export const linksShownTo = (
  { records }: Pick<Core, 'records'>,
  actor: Actor,
  links: ShapeLink[],
): ShapeLink[] => (actor.guest ? links.filter(({ record }) => records.get(record)) : links)
