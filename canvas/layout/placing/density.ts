import { sum } from '../../../protocol/lists.ts'
import { topologicalOrder } from '../../../shapes/topological-order.ts'
import type { Edge } from '../link.ts'

/** A graph with no more arrows than this, beyond one for each node, is never dense. */
const SPARE_ARROWS = 50
const ARROWS_PER_NODE = 2.2
/** ELK adds a dummy node for each layer that an arrow passes, and takes seconds beyond this many. */
const LAYERS_PASSED = 2000

type Pair = Pick<Edge, 'from' | 'to'>

/** Whether a graph has too many arrows, or too long ones, for a layered layout. */
export function isDense(ids: string[], pairs: Pair[]): boolean {
  if (pairs.length <= ids.length + SPARE_ARROWS) return false
  if (pairs.length > ARROWS_PER_NODE * ids.length) return true
  const entering = Map.groupBy(pairs, ({ to }) => to)
  const layers = new Map<string, number>()
  for (const id of topologicalOrder(ids, pairs))
    layers.set(id, Math.max(-1, ...(entering.get(id) ?? []).map(({ from }) => layers.get(from) ?? -1)) + 1)
  const passed = pairs.map(({ from, to }) => Math.max(0, Math.abs(layers.get(to)! - layers.get(from)!) - 1))
  return sum(passed) > LAYERS_PASSED
}
