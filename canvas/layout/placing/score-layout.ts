import { sum } from '../../../protocol/lists.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { center, overlaps, type Rect } from '../../../shapes/geometry.ts'
import { flowOf, runsBackwards, runsSideways } from '../flow.ts'
import { edgesWithin, flatten, type Node, type PlacedGroup } from '../graph.ts'
import { type Edge, type End, type Link, SIDE_TOWARDS } from '../link.ts'
import { COST, FAULT } from '../routing/costs.ts'
import { Obstacles } from '../routing/obstacles.ts'
import { isFaulty, routeLinks } from '../routing/route-links.ts'
import { shareTrunks } from '../routing/share-trunks.ts'
import { blockOf } from './layered.ts'
import { READABLE_HEIGHT, zoomOf } from './pack.ts'

/** The cost of each pixel of height that a screen needs to show the whole layout. */
const ZOOM_COST = 2
/** For an arrow that leads against the order of reading, or against the direction that was asked for. */
const BACKWARDS_COST = 300
const OVERLAP_COST = 100 * FAULT
/** The share of a sketch's arrows that must point one way for it to have a flow. */
const FLOW_MAJORITY = 0.6

export interface Score {
  cost: number
  isFaulty: boolean
  /** No arrow crosses or crowds anything. */
  isClear: boolean
  /** The router's steps that finding it took. */
  steps: number
}

/** The clear direction of an existing arrangement, if it has one. */
export function flowIn(sketch: Map<string, Rect>, edges: Edge[]): Direction | undefined {
  const pairs = edges.flatMap(({ from, to }): [Rect, Rect][] =>
    from !== to && sketch.has(from) && sketch.has(to) ? [[sketch.get(from)!, sketch.get(to)!]] : [],
  )
  return flowOf(pairs, FLOW_MAJORITY)
}

function leadsBack({ from, to, isAside }: Link, direction: Direction): boolean {
  const [dx, dy] = [center(to).x - center(from).x, center(to).y - center(from).y]
  const [ahead, aside] = runsSideways(direction) ? [dx, dy] : [dy, dx]
  return !isAside && from !== to && (runsBackwards(direction) ? -ahead : ahead) < 1 && aside < 1
}

/** What a person would have to put up with in a layout: its arrows as the router draws them, and its size on a screen. */
export function scoreOf(block: PlacedGroup, nodes: Node[], edges: Edge[], direction: Direction): Score {
  const obstacles = new Obstacles()
  const ends = new Map<string, End>()
  const all = flatten(nodes)
  for (const { id, title, children, hull, waist } of all) {
    const rect = block.rects.get(id)!
    ends.set(id, { ...rect, id, waist, hull: hull?.map(({ x, y }) => ({ x: x + rect.x, y: y + rect.y })) })
    if (title) obstacles.addFrame(id, rect, { x: rect.x, y: rect.y - title.h, ...title })
    else if (!children) obstacles.addShape(id, rect)
  }
  const collide = (siblings: Node[] = []): boolean =>
    siblings.some((a, i) => siblings.slice(i + 1).some((b) => overlaps(ends.get(a.id)!, ends.get(b.id)!)))
  if (collide(nodes) || all.some(({ children }) => collide(children)))
    return { cost: OVERLAP_COST, isFaulty: true, isClear: false, steps: 0 }

  const links = edges
    .filter(({ isHidden }) => !isHidden)
    .map((edge) => ({ ...edge, from: ends.get(edge.from)!, to: ends.get(edge.to)! }))
  const byId = routeLinks(obstacles, links, SIDE_TOWARDS[direction], true)
  const onTrunks = shareTrunks(obstacles, links, byId, SIDE_TOWARDS[direction]).size
  const routes = [...byId.values()]
  // The further a picture must be zoomed out to fit a screen, the worse it reads.
  const zoom = Math.max(zoomOf(block), READABLE_HEIGHT)
  const backwards = links.filter((link) => leadsBack(link, direction)).length
  return {
    cost:
      sum(routes.map(({ cost }) => cost)) +
      ZOOM_COST * zoom -
      COST.trunk * onTrunks +
      BACKWARDS_COST * backwards,
    isFaulty: routes.some(isFaulty),
    isClear: routes.every(({ obstacleCost }) => obstacleCost < COST.crossing),
    steps: obstacles.steps,
  }
}

/** Whether a new layout scores worse than the shapes do where they are. */
export function isWorseThan(
  block: PlacedGroup,
  now: Map<string, Rect>,
  nodes: Node[],
  allEdges: Edge[],
): boolean {
  const edges = edgesWithin(nodes, allEdges)
  if (edges.length === 0) return false
  const costOf = (each: PlacedGroup): number =>
    scoreOf(each, nodes, edges, flowIn(each.rects, edges) ?? 'down').cost
  return costOf(block) > costOf(blockOf(nodes, now))
}
