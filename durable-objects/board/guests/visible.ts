import type { Actor } from '../../../protocol/actor.ts'
import { hasViewLink, historyStartOf } from '../../../protocol/guests.ts'
import type { ShapeLink } from '../../../protocol/operations/common.ts'
import type { Task } from '../../../protocol/operations/tasks.ts'
import type { Parts } from '../parts.ts'
import { isOpen } from '../teams/teams.ts'

/** The part of a board's past that a caller is shown. Only a guest is shown less than all of it. */

/** Whether something that happened at this time is shown to the caller. */
export const isShownTo = (actor: Actor, at: number | string): boolean =>
  new Date(at).getTime() > historyStartOf(actor)

/** The caller may read the changes after this clock. */
export const journalStartFor = ({ journal }: Parts, actor: Actor): number =>
  actor.guest ? journal.clockAt(historyStartOf(actor)) : journal.start

/** A guest is not told the id of a shape that has been removed. */
export const linksShownTo = ({ records }: Parts, actor: Actor, links: ShapeLink[]): ShapeLink[] =>
  actor.guest ? links.filter(({ record }) => records.get(record)) : links

/** A guest who edits sees open tasks, and those changed since their link was made. */
export const isWhollyShown = (actor: Actor, task: Task): boolean =>
  !hasViewLink(actor) && (isShownTo(actor, task.updatedAt) || isOpen(task))

/** Of the other tasks, a guest sees what a `tasks` card shows, if the board has one. */
export function tasksShownTo(parts: Parts, actor: Actor): Task[] {
  const all = parts.tasks.all()
  if (!actor.guest || all.length === 0) return all
  const hasCard = parts.records.hasShapeOfType('tasks')
  return all.flatMap((task) => {
    if (isWhollyShown(actor, task)) return { ...task, shapes: linksShownTo(parts, actor, task.shapes) }
    return hasCard ? { ...task, shapes: [], note: undefined, brief: undefined } : []
  })
}
