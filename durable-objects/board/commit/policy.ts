import type { TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { shapesIn } from '../../../canvas/schema.ts'
import { type CardShape, isCard } from '../../../cards/record.ts'
import { type Actor, hasRole, namesOf } from '../../../protocol/actor.ts'
import { Problem } from '../../../protocol/problem.ts'
import { chosenNameOf } from '../../../protocol/shape-names.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Restraints } from '../agents/agents.ts'
import { isOpen, type Share } from '../teams/teams.ts'
import { firstOutside } from './fence.ts'
import type { Proposal } from './proposal.ts'

/** What the policy needs to know beside the diff. */
export interface Circumstances {
  nameOf(id: TLShapeId): string
  restraintsOn(actor: Actor): Restraints
  /** By shape, the person who is dragging it or typing in it. */
  holders(): Map<string, string>
  shares(): Share[]
}

/** Whether this actor may make this change. It judges the diff, so that it holds on every path. `merged` are cards that it changes whoever holds them. */
export function judge(actor: Actor, proposal: Proposal, board: Circumstances, merged: string[]): void {
  if (!hasRole(actor, 'editor')) throw new Problem('forbidden', 'A viewer cannot change the board.')
  if (actor.kind !== 'agent') return
  const restraints = board.restraintsOn(actor)
  refuseIfHalted(restraints)
  for (const fence of restraints.fences) refuseOutside(fence, proposal, board)
  refuseLocked(proposal, board)
  refuseHeld(proposal, board, merged)
  refuseOthersShare(actor, proposal, board)
}

/** The file's next save would replace what a tab or a script wrote in a card that follows it. */
export function refuseIfFollowing({ changes }: Proposal): void {
  for (const { before, after } of changes.values()) {
    if (!isCard(before) || !isCard(after) || !before.props.options.follows || !after.props.options.follows)
      continue
    if (before.props.text !== after.props.text || before.props.whole !== after.props.whole)
      throw followsFile(before)
  }
}

export const followsFile = ({ props }: CardShape): Problem =>
  new Problem(
    'locked',
    `This card follows ${quote(String(props.options.follows))}. Edit that file, or stop following it.`,
  )

export function refuseIfStopped({ stoppedBy }: Restraints): void {
  if (stoppedBy)
    throw new Problem(
      'stopped',
      `${quote(stoppedBy)} told you to stop. Nothing was changed. Wait on your inbox until a person resumes you.`,
    )
}

export function refuseIfHalted(restraints: Restraints): void {
  refuseIfStopped(restraints)
  if (restraints.isPlanning)
    throw new Problem(
      'planning',
      'You are in plan mode, so nothing was changed. Ask with mode "execute", and give your plan as the question.',
    )
}

/** For what changes the whole board, and so is outside any fence. */
export function refuseIfRestrained(restraints: Restraints): void {
  refuseIfHalted(restraints)
  if (restraints.fences.length > 0)
    throw new Problem('fenced', 'You are fenced to some shapes, and cannot change the board itself.')
}

function refuseOutside(fence: Set<TLShapeId>, proposal: Proposal, { nameOf }: Circumstances): void {
  const record = firstOutside(fence, proposal)
  if (!record) return
  const fenced = `A person has fenced you to ${some([...fence].map(nameOf), 12)}`
  throw new Problem(
    'fenced',
    `${fenced}, and this call ${offenceOf(record, proposal, nameOf)} Nothing was changed.`,
  )
}

function offenceOf(record: TLRecord, proposal: Proposal, nameOf: Circumstances['nameOf']): string {
  if (record.typeName !== 'shape') return `changes a ${record.typeName}, which is outside.`
  if (proposal.before(record.id)) return `touches ${quote(nameOf(record.id))}, which is or would be outside.`
  const name = chosenNameOf(record.id)
  const added = name ? quote(name) : 'a shape'
  return record.type === 'arrow'
    ? `adds the arrow ${added}. Both ends of a new arrow must be inside.`
    : `adds ${added} outside. A new shape must go "in" a frame of the fence.`
}

/** A person's own tab holds them to locks, and lets them unlock. */
function refuseLocked(proposal: Proposal, { nameOf }: Circumstances): void {
  const lockOver = (id: string): TLShape | undefined =>
    lineageOf(proposal, id).find(({ isLocked }) => isLocked)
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
function refuseHeld(proposal: Proposal, { nameOf, holders }: Circumstances, merged: string[]): void {
  const held = holders()
  for (const id of merged) held.delete(id)
  if (held.size === 0) return
  const isMoved = ({ id, x, y, rotation, parentId }: TLShape): boolean => {
    const after = proposal.shape(id)
    return (
      !after || after.x !== x || after.y !== y || after.rotation !== rotation || after.parentId !== parentId
    )
  }
  const shape =
    shapesIn(proposal.changes)
      .flatMap((id) => lineageOf(proposal, id))
      .find(({ id }) => held.has(id)) ??
    [...held.keys()].map((id) => lineageOf(proposal, id)).find((lineage) => lineage.some(isMoved))?.[0]
  if (shape)
    throw new Problem(
      'held',
      `${quote(held.get(shape.id)!)} is dragging or editing ${quote(nameOf(shape.id))}. Nothing was changed. Try again in a moment.`,
    )
}

/**
 * What is in a team member's frame is its own until the team is done, though the lead may mend a part that has ended.
 * Arrows are exempt, and the frame may be pushed, as a neighbour's growth does both.
 */
function refuseOthersShare(actor: Actor, proposal: Proposal, { shares, nameOf }: Circumstances): void {
  const others = shares().filter(
    ({ task, lead }) =>
      task?.owner && !namesOf(actor).includes(task.owner) && (isOpen(task) || lead !== actor.name),
  )
  if (others.length === 0) return
  for (const { before, after } of proposal.changes.values()) {
    const shape = (before ?? after)!
    if (shape.typeName !== 'shape' || shape.type === 'arrow') continue
    const isPushed = before && after && isEqual({ ...before, x: 0, y: 0 }, { ...after, x: 0, y: 0 })
    const touched = [
      ...lineageOf(proposal, shape.id).slice(isPushed ? 1 : 0),
      ...lineageOf(proposal, proposal.shape(shape.id)?.parentId ?? ''),
    ]
    const share = others.find(({ frame }) => touched.some(({ id }) => id === frame))
    if (!share) continue
    const whose = `${quote(share.task!.owner!)} has the frame ${quote(nameOf(share.frame))} for task ${share.id}`
    const offence = before
      ? `changes ${quote(nameOf(shape.id))}. If you meant a new shape, give it another id`
      : 'adds to it'
    throw new Problem('taken', `${whose}, and this call ${offence}. Nothing was changed.`)
  }
}

/** A shape as it stands, and the frames and groups round it. */
function lineageOf(proposal: Proposal, id: string): TLShape[] {
  const shape = proposal.before(id)
  return shape?.typeName === 'shape' ? [shape, ...lineageOf(proposal, shape.parentId)] : []
}
