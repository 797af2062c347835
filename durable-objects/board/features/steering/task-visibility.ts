import type { Actor } from '../../../../protocol/actor.ts'
import { hasViewLink } from '../../../../protocol/guests.ts'
import type { Task } from '../../../../protocol/operations/steering/tasks.ts'
import { isShownTo, linksShownTo } from '../../core/visibility.ts'
import type { SteeringDeps } from './deps.ts'
import { isOpen } from './tasks.ts'

/** A guest who edits sees open tasks, and those changed since their link was made. */
export const isWhollyShown = (actor: Actor, task: Task): boolean =>
  !hasViewLink(actor) && (isShownTo(actor, task.updatedAt) || isOpen(task))

/** Of the other tasks, a guest sees what a `tasks` card shows, if the board has one. */
export function tasksShownTo(deps: SteeringDeps, actor: Actor): Task[] {
  const all = deps.tasks.all()
  if (!actor.guest || all.length === 0) return all
  const hasCard = deps.records.hasShapeOfType('tasks')
  return all.flatMap((task) => {
    if (isWhollyShown(actor, task)) return { ...task, shapes: linksShownTo(deps, actor, task.shapes) }
    return hasCard ? { ...task, shapes: [], note: undefined, brief: undefined } : []
  })
}
