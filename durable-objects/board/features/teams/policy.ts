import { isEqual } from '@tldraw/utils'
import { ownAndParentName } from '../../../../protocol/actor.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Write } from '../../core/hooks.ts'
import { isOpen } from '../steering/tasks.ts'
import type { TeamsDeps } from './deps.ts'

/**
 * What is in a team member's frame is its own until the team is done, though the lead may mend a part that has ended.
 * Arrows are exempt, and the frame may be pushed, as a neighbour's growth does both.
 */
export function refuseTeammatesFrame({ teams, shapes }: TeamsDeps, { actor, proposal }: Write): void {
  if (actor.kind !== 'agent') return
  const others = teams
    .all()
    .filter(
      ({ task, lead }) =>
        task?.owner && !ownAndParentName(actor).includes(task.owner) && (isOpen(task) || lead !== actor.name),
    )
  if (others.length === 0) return
  for (const { before, after } of proposal.changes.values()) {
    const shape = (before ?? after)!
    if (shape.typeName !== 'shape' || shape.type === 'arrow') continue
    const isPushed = before && after && isEqual({ ...before, x: 0, y: 0 }, { ...after, x: 0, y: 0 })
    const touched = [
      ...proposal.lineageBefore(shape.id).slice(isPushed ? 1 : 0),
      ...proposal.lineageBefore(proposal.shape(shape.id)?.parentId ?? ''),
    ]
    const share = others.find(({ frame }) => touched.some(({ id }) => id === frame))
    if (!share) continue
    const whose = `${quote(share.task!.owner!)} has the frame ${quote(shapes.nameOf(share.frame))} for task ${share.id}`
    const offence = before
      ? `changes ${quote(shapes.nameOf(shape.id))}. If you meant a new shape, give it another id`
      : 'adds to it'
    throw new Problem('taken', `${whose}, and this call ${offence}. Nothing was changed.`)
  }
}
