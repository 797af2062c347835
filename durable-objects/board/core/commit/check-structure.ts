import type { TLBinding, TLShape, TLShapeId } from '@tldraw/tlschema'
import { LIMITS } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import type { Proposal } from './proposal.ts'
import { isNewHere } from './repair-structure.ts'

/** Refuses a structure that would hang or crash a tab. Returns the page of each shape that is new to its parent. */
export function checkStructure(proposal: Proposal): Map<TLShapeId, string> {
  if (proposal.written('page').length > 0 && proposal.pages().length > LIMITS.pages) {
    throw new Problem('too_large', `A board has ${LIMITS.pages} pages at most.`)
  }
  const shapes = proposal.written('shape')
  const pages = new Map<TLShapeId, string>()
  for (const shape of shapes.filter((each) => isNewHere(proposal, each))) {
    const ancestors = ancestorsOf(proposal, shape)
    if (proposal.before(shape.id)) checkDepthBelow(proposal, shape, ancestors.length)
    pages.set(shape.id, (ancestors.at(-1) ?? shape).parentId)
  }

  const retyped = shapes.filter(
    ({ id, type }) => ((proposal.before(id) as TLShape | undefined)?.type ?? type) !== type,
  )
  for (const binding of [
    ...proposal.written('binding'),
    ...retyped.flatMap(({ id }) => proposal.keptBindings(id)),
  ]) {
    checkBinding(proposal, binding)
  }
  return pages
}

const tooDeep = (): Problem =>
  new Problem('too_large', `Frames and groups nest ${LIMITS.nesting} deep at most.`)

function ancestorsOf(proposal: Proposal, shape: TLShape): TLShape[] {
  const ancestors: TLShape[] = []
  for (let parent = proposal.shape(shape.parentId); parent; parent = proposal.shape(parent.parentId)) {
    if (parent === shape || ancestors.includes(parent))
      throw new Problem('invalid_change', 'A shape cannot be inside itself.')
    // An arrow's geometry follows its shapes', which would then follow the arrow's.
    if (parent.type === 'arrow') throw new Problem('invalid_change', 'A shape cannot be inside an arrow.')
    if (ancestors.push(parent) > LIMITS.nesting) throw tooDeep()
  }
  return ancestors
}

function checkDepthBelow(proposal: Proposal, shape: TLShape, depth: number): void {
  if (depth > LIMITS.nesting) throw tooDeep()
  for (const child of proposal.keptChildren(shape.id)) checkDepthBelow(proposal, child, depth + 1)
}

/** tldraw's tools make no other kind. One to an arrow or a group can make a geometry that depends on itself. */
function checkBinding(proposal: Proposal, { fromId, toId }: TLBinding): void {
  const target = proposal.shape(toId)!.type
  if (proposal.shape(fromId)!.type !== 'arrow' || target === 'arrow' || target === 'group') {
    throw new Problem('invalid_change', 'Only an arrow can be attached, and not to another arrow or a group.')
  }
}
