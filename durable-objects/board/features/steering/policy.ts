import type { TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { shapesIn } from '../../../../canvas/schema.ts'
import type { Restraint } from '../../../../protocol/contract.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { chosenNameOf } from '../../../../protocol/shape-names.ts'
import { quote, some } from '../../../../protocol/wording.ts'
import type { Write } from '../../core/hooks.ts'
import { COPY } from '../../core/journal.ts'
import { holdersOf } from '../../core/sync/attentions.ts'
import type { Restraints } from './agents.ts'
import type { SteeringDeps } from './deps.ts'
import { firstOutside } from './fence.ts'
import type { Proposal } from '../../core/commit/proposal.ts'

type NameOf = (id: TLShapeId) => string

/** Holds an agent's write to the limits that people have set on it, and off what they have locked or are working on. */
export function judgeAgentsWrite(
  { agents, shapes, sockets }: SteeringDeps,
  { actor, operation, proposal, merged }: Write,
): void {
  // A copy is filled in batches, so it gets a locked frame before what is in it.
  if (actor.kind !== 'agent' || operation === COPY) return
  const nameOf: NameOf = (id) => shapes.nameOf(id)
  const restraints = agents.restraintsOn(actor)
  refuseIfRestrained(restraints, 'planning')
  for (const fence of restraints.fences) refuseOutside(fence, proposal, nameOf)
  refuseLocked(proposal, nameOf)
  const held = holdersOf(sockets.attending())
  for (const id of merged) held.delete(id)
  if (held.size > 0) refuseHeld(proposal, nameOf, held)
}

/** Throws if an agent is under the restraint `mildest`, or under a stricter one. */
export function refuseIfRestrained(restraints: Restraints, mildest: Restraint): void {
  const { stoppedBy, calledOff, isPlanning, fences } = restraints
  if (stoppedBy)
    throw new Problem(
      'stopped',
      `${quote(stoppedBy)} told you to stop. Nothing was changed. Wait on your inbox until a person resumes you.`,
    )
  if (calledOff) throw new Problem('stopped', `Nothing was changed. ${calledOff}`)
  if (isPlanning && mildest !== 'stopped')
    throw new Problem(
      'planning',
      'You are in plan mode, so nothing was changed. Ask with mode "execute", and give your plan as the question.',
    )
  if (fences.length > 0 && mildest === 'fenced')
    throw new Problem('fenced', 'You are fenced to some shapes, and cannot change the board itself.')
}

function refuseOutside(fence: Set<TLShapeId>, proposal: Proposal, nameOf: NameOf): void {
  const record = firstOutside(fence, proposal)
  if (!record) return
  const fenced = `A person has fenced you to ${some([...fence].map(nameOf), 12)}`
  throw new Problem(
    'fenced',
    `${fenced}, and this call ${offenceOf(record, proposal, nameOf)} Nothing was changed.`,
  )
}

function offenceOf(record: TLRecord, proposal: Proposal, nameOf: NameOf): string {
  if (record.typeName !== 'shape') return `changes a ${record.typeName}, which is outside.`
  if (proposal.before(record.id)) return `touches ${quote(nameOf(record.id))}, which is or would be outside.`
  const name = chosenNameOf(record.id)
  const added = name ? quote(name) : 'a shape'
  return record.type === 'arrow'
    ? `adds the arrow ${added}. Both ends of a new arrow must be inside.`
    : `adds ${added} outside. A new shape must go "in" a frame of the fence.`
}

/** A person's own tab holds them to locks, and lets them unlock. */
function refuseLocked(proposal: Proposal, nameOf: NameOf): void {
  const lockOver = (id: string): TLShape | undefined =>
    proposal.lineageBefore(id).find(({ isLocked }) => isLocked)
  for (const { before, after } of proposal.changes.values()) {
    const record = before ?? after!
    const id =
      record.typeName === 'binding' ? record.fromId : before?.typeName === 'shape' ? before.id : undefined
    // tldraw puts an arrow in the frame of its two shapes, so pointing at them is not adding to it.
    const parent = after?.typeName === 'shape' && after.type !== 'arrow' ? after.parentId : undefined
    const lock = (id && lockOver(id)) ?? (parent && lockOver(parent))
    if (lock)
      throw new Problem(
        'locked',
        `${quote(nameOf(lock.id))} is locked, and this call would change it or what is in it. Ask a person to unlock it.`,
      )
  }
}

/** A held shape may not change, nor what is in it, and the frames round it may not move. */
function refuseHeld(proposal: Proposal, nameOf: NameOf, held: Map<string, string>): void {
  const isMoved = ({ id, x, y, rotation, parentId }: TLShape): boolean => {
    const after = proposal.shape(id)
    return (
      !after || after.x !== x || after.y !== y || after.rotation !== rotation || after.parentId !== parentId
    )
  }
  const shape =
    shapesIn(proposal.changes)
      .flatMap((id) => proposal.lineageBefore(id))
      .find(({ id }) => held.has(id)) ??
    [...held.keys()].map((id) => proposal.lineageBefore(id)).find((lineage) => lineage.some(isMoved))?.[0]
  if (shape)
    throw new Problem(
      'held',
      `${quote(held.get(shape.id)!)} is dragging or editing ${quote(nameOf(shape.id))}. Nothing was changed. Try again in a moment.`,
    )
}
