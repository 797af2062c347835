import type { Direction } from '../../../protocol/vocabulary.ts'
import { center, overlaps, union, type Rect } from '../../../shapes/geometry.ts'
import { flowOf } from '../flow.ts'
import { flatten, type Node, type PlacedGroup, withFansMarked } from '../graph.ts'
import type { Edge } from '../link.ts'
import { anneal } from './grid/anneal.ts'
import { assignCoordinates } from './grid/assign-coordinates.ts'
import { gridOf, MAX_NODES_FOR_GRID } from './grid/grid.ts'
import { Scorer } from './grid/score.ts'
import { blockOf } from './layered.ts'
import { withMargins } from './margins.ts'
import { flowIn, scoreOf } from './score-layout.ts'

export interface Revision {
  /** Where the nodes are, with the new ones fitted in around the others. */
  now: Map<string, Rect>
  /** The ids of the new nodes and edges. */
  added: Set<string>

  direction?: Direction
}

const STEPS_PER_SHAPE = 250
const HEAT = 0.8
/** In the router's costs: what a revision must gain for shapes to move at all, for each pair that changes sides, and for each `detoursIn`. */
const WORTH = { moving: 120, swap: 100, detour: 900 }

/** How many new nodes that are a step from one node to another do not lie between the two. */
function detoursIn(rects: Map<string, Rect>, edges: Edge[], added: Set<string>): number {
  return [...added].filter((id) => {
    const [entering, leaving] = [edges.filter(({ to }) => to === id), edges.filter(({ from }) => from === id)]
    if (entering.length !== 1 || leaving.length !== 1 || entering[0]!.from === leaving[0]!.to) return false
    const span = union([rects.get(entering[0]!.from)!, rects.get(leaving[0]!.to)!])
    return !overlaps(span, rects.get(id)!)
  }).length
}

/** How many pairs of these nodes have changed sides. */
function swapsBetween(ids: string[], before: Map<string, Rect>, after: Map<string, Rect>): number {
  const sideOf = (rects: Map<string, Rect>, a: string, b: string, axis: 'x' | 'y'): number =>
    Math.sign(Math.round((center(rects.get(a)!)[axis] - center(rects.get(b)!)[axis]) / 40))
  return ids.flatMap((a, i) =>
    ids
      .slice(0, i)
      .filter((b) =>
        (['x', 'y'] as const).some((axis) => sideOf(before, a, b, axis) * sideOf(after, a, b, axis) < 0),
      ),
  ).length
}

/** A layout that is close to the present one and reads better, if there is one. */
export function revisedLayout(
  nodes: Node[],
  given: Edge[],
  { now, added, direction: asked }: Revision,
): PlacedGroup | undefined {
  const all = flatten(nodes)
  if (all.length > MAX_NODES_FOR_GRID) return undefined
  const edges = withFansMarked(given)
  const standing = edges.filter(({ id }) => !added.has(id))
  const pairs = (standing.length > 0 ? standing : edges).map(({ from, to }): [Rect, Rect] => [
    now.get(from)!,
    now.get(to)!,
  ])
  const direction = asked ?? flowOf(pairs) ?? 'down'
  const { padded, unpad } = withMargins(nodes, edges)
  const [plain, cells] = gridOf(padded, edges, now, direction, direction)
  const grid = { ...plain, sketch: { ...cells, added } }
  const scorer = new Scorer(grid, (asked ?? flowIn(now, standing)) !== undefined)

  const old = all.filter(({ id, children }) => !children && !added.has(id)).map(({ id }) => id)
  const present = scoreOf(blockOf(nodes, now), nodes, edges, direction)

  let best: { block?: PlacedGroup; cost: number; isClear: boolean } = {
    ...present,
    cost: present.cost + WORTH.detour * detoursIn(now, edges, added) - WORTH.moving,
  }
  for (const seed of [1, 2]) {
    if (seed > 1 && best.isClear) break
    const found = anneal(grid, scorer, cells, { steps: STEPS_PER_SHAPE * grid.leaves, heat: HEAT, seed })
    for (const room of found ? [1, 1.35] : []) {
      const block = unpad(assignCoordinates(grid, scorer, found!.cells, room))
      const score = scoreOf(block, nodes, edges, direction)
      const cost =
        score.cost +
        WORTH.swap * swapsBetween(old, now, block.rects) +
        WORTH.detour * detoursIn(block.rects, edges, added)
      if (cost < best.cost) best = { ...score, block, cost }
      if (!score.isFaulty) break
    }
  }
  return best.block
}
