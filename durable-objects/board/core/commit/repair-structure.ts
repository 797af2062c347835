import type { TLBinding, TLRecord, TLShape } from '@tldraw/tlschema'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Proposal } from './proposal.ts'

type LastSeen = (id: string) => TLRecord | undefined

/**
 * Repairs conflicts between valid edits: one removes a frame while another, perhaps offline, draws
 * in it or attaches an arrow to it. Shapes are kept, and bindings to nothing are dropped. Returns whether
 * it changed anything.
 */
export function repairStructure(proposal: Proposal, lastSeen: LastSeen): boolean {
  const removed = proposal.removed()
  if (removed.some(({ typeName }) => typeName === 'page') && proposal.pages().length === 0) {
    throw new Problem('invalid_change', "A board's only page cannot be removed.")
  }
  const orphans = new Set([
    ...proposal
      .written('shape')
      .filter((shape) => isNewHere(proposal, shape) && !proposal.get(shape.parentId)),
    ...removed.flatMap(({ id, typeName }) =>
      typeName === 'shape' || typeName === 'page' ? proposal.keptChildren(id) : [],
    ),
  ])
  for (const orphan of orphans) proposal.set(orphan.id, rehomed(proposal, orphan, lastSeen))

  const bindings = [
    ...proposal.written('binding'),
    ...removed.flatMap((record) => (record.typeName === 'shape' ? proposal.keptBindings(record.id) : [])),
  ]
  const dangling = bindings.filter(({ fromId, toId }) => !proposal.shape(fromId) || !proposal.shape(toId))
  for (const { id } of dangling) proposal.set(id, undefined)
  const superseded = supersededBindings(proposal)
  for (const { id } of superseded) proposal.set(id, undefined)
  return orphans.size + dangling.length + superseded.length > 0
}

/** Two people can each attach the same end of an arrow. The later wins, as with any other edit. */
function supersededBindings(proposal: Proposal): TLBinding[] {
  const written = proposal.written('binding')
  const endOf = ({ fromId, props }: TLBinding): string => `${props.terminal} ${fromId}`
  const latest = new Map(written.map((binding) => [endOf(binding), binding]))
  const stored = written.flatMap(({ fromId }) =>
    proposal.before(fromId) ? proposal.keptBindings(fromId) : [],
  )
  return [...stored, ...written].filter((binding) => (latest.get(endOf(binding)) ?? binding) !== binding)
}

/** Whether a shape is new, or new to its parent. */
export const isNewHere = (proposal: Proposal, shape: TLShape): boolean =>
  (proposal.before(shape.id) as TLShape | undefined)?.parentId !== shape.parentId

/** Moves a shape to its nearest remaining ancestor. It keeps its place on the page if the journal has its lost parents. */
function rehomed(proposal: Proposal, orphan: TLShape, lastSeen: LastSeen): TLShape {
  let shape = orphan
  for (let hops = 0; !proposal.get(shape.parentId); hops++) {
    const lost = proposal.before(shape.parentId) ?? lastSeen(shape.parentId)
    if (lost?.typeName !== 'shape' || hops > LIMITS.nesting)
      return { ...shape, parentId: proposal.pages()[0]!.id }
    const [cos, sin] = [Math.cos(lost.rotation), Math.sin(lost.rotation)]
    shape = {
      ...shape,
      parentId: lost.parentId,
      x: lost.x + shape.x * cos - shape.y * sin,
      y: lost.y + shape.x * sin + shape.y * cos,
      rotation: shape.rotation + lost.rotation,
    }
  }
  return shape
}
