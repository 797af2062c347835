import type { TLShape, TLShapeId } from '@tldraw/tlschema'
import { type Actor, hasRole } from '../../../protocol/actor.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Proposal } from './proposal.ts'

/** Whether this actor may make this change. It judges the diff, so that it holds on every path. */
export function judge(actor: Actor, proposal: Proposal, nameOf: (id: TLShapeId) => string): void {
  if (!hasRole(actor, 'editor')) throw new Problem('forbidden', 'A viewer cannot change the board.')
  if (actor.kind !== 'agent') return

  // A person's own tab holds them to locks, and lets them unlock.
  for (const { before, after } of proposal.changes.values()) {
    const record = before ?? after!
    const id =
      record.typeName === 'binding' ? record.fromId : before?.typeName === 'shape' ? before.id : undefined
    // tldraw puts an arrow in the frame of its two shapes, so pointing at them is not adding to it.
    const parent = after?.typeName === 'shape' && after.type !== 'arrow' ? after.parentId : undefined
    const lock = (id && lockOver(proposal, id)) ?? (parent && lockOver(proposal, parent))
    if (lock)
      throw new Problem(
        'locked',
        `${quote(nameOf(lock.id))} is locked, and this call would change it or what is in it. Ask a person to unlock it.`,
      )
  }
}

function lockOver(proposal: Proposal, id: string): TLShape | undefined {
  const shape = proposal.before(id)
  if (shape?.typeName !== 'shape') return undefined
  return shape.isLocked ? shape : lockOver(proposal, shape.parentId)
}
