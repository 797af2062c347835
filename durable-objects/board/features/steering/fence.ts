import type { TLBinding, TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import type { Proposal } from '../../core/commit/proposal.ts'

/** What an arrow's route changes when a shape at its end moves. */
const ROUTE = ['kind', 'bend', 'elbowMidPoint', 'labelPosition', 'start', 'end']

const apartFromRoute = ({
  x: _x,
  y: _y,
  index: _index,
  parentId: _parent,
  props,
  meta: { bends: _bends, laidOut: _laidOut, ...meta },
  ...rest
}: TLShape): unknown => [
  rest,
  meta,
  Object.fromEntries(Object.entries(props).filter(([prop]) => !ROUTE.includes(prop))),
]

/**
 * The first record that a change touches outside a fence. Inside are the fence's shapes, what is in them,
 * and the arrows that join two of those. An arrow that crosses the fence may be rerouted, and nothing more.
 */
export function firstOutside(fence: Set<TLShapeId>, proposal: Proposal): TLRecord | undefined {
  const { changes, source } = proposal
  const states = {
    before: { get: (id: string) => proposal.before(id), bindings: (id: TLShapeId) => source.bindingsOf(id) },
    after: { get: (id: string) => proposal.get(id), bindings: proposal.bindingsLookup() },
  }
  type State = typeof states.before

  const isEnclosed = (id: string, state: State): boolean => {
    const shape = state.get(id)
    return shape?.typeName === 'shape' && (fence.has(shape.id) || isEnclosed(shape.parentId, state))
  }
  const endsOf = (id: TLShapeId, state: State): TLBinding[] =>
    state.bindings(id).filter(({ fromId }) => fromId === id)
  const isInside = (id: TLShapeId, state: State): boolean => {
    const ends = endsOf(id, state)
    const areEndsInside = ends.every(({ toId }) => isEnclosed(toId, state))
    return areEndsInside && (ends.length === 2 || isEnclosed(id, state))
  }
  const targetsOf = (id: TLShapeId, state: State): string[] =>
    endsOf(id, state)
      .map(({ toId, props }) => `${props.terminal} ${toId}`)
      .toSorted()

  function mayChange(id: TLShapeId): boolean {
    const [before, after] = [proposal.before(id), proposal.get(id)] as (TLShape | undefined)[]
    // A fence's own shape may not be put into a frame outside it, nor taken out of one.
    if (
      before &&
      after &&
      before.parentId !== after.parentId &&
      before.type !== 'arrow' &&
      !isEnclosed(after.parentId, states.after)
    )
      return false
    if ((!before || isInside(id, states.before)) && (!after || isInside(id, states.after))) return true
    return (
      !!before &&
      !!after &&
      (fence.has(id) || endsOf(id, states.before).some(({ toId }) => isEnclosed(toId, states.before))) &&
      isEqual(targetsOf(id, states.before), targetsOf(id, states.after)) &&
      (fence.has(id) || isEqual(apartFromRoute(before), apartFromRoute(after)))
    )
  }

  for (const { before, after } of changes.values()) {
    const record = (after ?? before)!
    const ids = [before, after].flatMap((each) =>
      each?.typeName === 'shape' ? [each.id] : each?.typeName === 'binding' ? [each.fromId] : [],
    )
    const outside = ids.find((id) => !mayChange(id))
    if (outside) return proposal.get(outside) ?? proposal.before(outside)
    const isHarmless = record.typeName === 'user' || (record.typeName === 'asset' && !before)
    if (ids.length === 0 && !isHarmless) return record
  }
  return undefined
}
