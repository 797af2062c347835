import { idsOf, sum } from '../../../protocol/lists.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { overlaps, type Rect } from '../../../shapes/geometry.ts'
import { shareTrunks } from '../routing/share-trunks.ts'
import { isDense } from './density.ts'
import { Obstacles } from '../routing/obstacles.ts'
import { flowOf } from '../flow.ts'
import { type PlacedGroup, flatten, type Node } from '../graph.ts'
import { anneal } from './grid/anneal.ts'
import { COST, FAULT } from '../routing/costs.ts'
import { type Cells, type Grid, gridOf } from './grid/grid.ts'
import { assignCoordinates } from './grid/assign-coordinates.ts'
import { Scorer } from './grid/score.ts'
import { layered, type LayoutEngine, type Variant } from './layered.ts'
import { type Edge, type End, SIDE_TOWARDS } from '../link.ts'
import { withMargins } from './margins.ts'
import { ASPECT, READABLE_HEIGHT } from './pack.ts'
import { isFaulty, routeLinks } from '../routing/route-links.ts'
import { denseGridLayout } from './dense-grid.ts'

export interface LayoutOptions {
  /** Runs only if arrows join two of the nodes. */
  engine: LayoutEngine
  /** By default, whichever gives the better picture. */
  direction?: Direction
  /** Where the nodes are now, if their arrangement is worth keeping. */
  sketch?: Map<string, Rect>
}

export interface Search extends LayoutOptions {
  effort: Effort
}

const MAX_NODES_FOR_GRID = 40
const MAX_NODES_FOR_RETRY = 120
const ANNEALING_STEPS_PER_SHAPE = 450
/** Factors by which to widen the gaps of a faulty layout, on its first and second retry. */
const RETRY_ROOM = { small: [1.35, 1.9], large: [1.5, 2.2] }
/** A top-down layout wider than this aspect ratio is also tried left to right. */
const TOO_WIDE = 1.5 * ASPECT
/** The cost of each pixel of height that a screen needs to show the whole layout. */
const ZOOM_COST = 2
const OVERLAP_COST = 100 * FAULT
/** Cost factors that favour aligned shapes, and still more the arrangement that a person already knows. */
const DISCOUNT = { grid: 0.85, sketch: 0.5 }
/** Scales the annealing temperature down, so that an existing arrangement is only adjusted. */
const SKETCH_HEAT = 0.1
/** The share of a sketch's arrows that must point one way for it to have a flow. */
const FLOW_MAJORITY = 0.6

/**
 * The steps that one layout may spend on comparing candidates, over all its components. A time limit would
 * not work: on Cloudflare the clock stands still while code runs.
 */
export const FULL_EFFORT = 250_000_000
/** The work of roughly routing one arrow on the grid, counted in the real router's steps. */
const STEPS_PER_ROUGH_ROUTE = 12

export interface Effort {
  left: number
}

interface Candidate {
  block: PlacedGroup
  cost: number
  isFaulty: boolean
  /** The same layout with its gaps scaled. */
  withRoom(room: number): Promise<Candidate>
}

/**
 * Neither ELK nor the grid knows all that a tldraw arrow can do, so their layouts are judged by routing
 * the arrows. While the best has a fault, the best two are made again with more room.
 */
export async function bestLayout(
  nodes: Node[],
  edges: Edge[],
  { engine, direction: asked, sketch, effort }: Search,
): Promise<PlacedGroup> {
  const direction = asked ?? (sketch && flowIn(sketch, edges))
  const ids = idsOf(flatten(nodes))
  const size = ids.length
  const { padded, unpad } = withMargins(nodes, edges)
  const first: Variant = { direction: direction ?? 'down', placement: 'BRANDES_KOEPF', room: 1, seed: 1 }
  if (isDense(ids, edges)) return unpad(denseGridLayout(padded, edges, first.direction))
  if (size > MAX_NODES_FOR_RETRY || effort.left <= 0)
    return unpad(await layered(engine, padded, edges, first))

  const candidateOf = async (
    make: (room: number) => PlacedGroup | Promise<PlacedGroup>,
    flow: Direction,
    discount: number,
    room = 1,
  ): Promise<Candidate> => {
    const block = unpad(await make(room))
    const { cost, isFaulty: hasFault } = scoreByRouting(block, nodes, edges, flow, effort)
    return {
      block,
      cost: cost * discount,
      isFaulty: hasFault,
      withRoom: (more) => candidateOf(make, flow, discount, more),
    }
  }
  const inLayers = (change: Partial<Variant>): Promise<Candidate> =>
    candidateOf(
      (room) => layered(engine, padded, edges, { ...first, ...change, room }),
      change.direction ?? first.direction,
      1,
    )
  const candidates = [await inLayers({})]
  const onGrid = async (
    [grid, start]: [Grid, Cells],
    seed: number,
    heat: number,
    discount: number,
  ): Promise<number> => {
    if (effort.left <= 0) return Infinity
    const scorer = new Scorer(grid, direction !== undefined)
    const steps = ANNEALING_STEPS_PER_SHAPE * grid.leaves * Math.min(1, 4 * heat)
    const found = anneal(grid, scorer, start, { steps, heat, seed })
    effort.left -= steps * grid.links.length * STEPS_PER_ROUGH_ROUTE
    if (!found) return Infinity
    const make = (room: number): PlacedGroup => assignCoordinates(grid, scorer, found.cells, room)
    candidates.push(await candidateOf(make, grid.direction, discount))
    return candidates.at(-1)!.cost
  }

  if (size <= MAX_NODES_FOR_GRID) {
    const flows: Direction[] = direction ? [direction] : ['down', 'right']
    const starts = flows.map((flow) =>
      gridOf(padded, edges, candidates[0]!.block.rects, first.direction, flow),
    )
    const costs: number[] = []
    for (const start of starts) costs.push(await onGrid(start, 1, 1, DISCOUNT.grid))
    const better = starts[costs.indexOf(Math.min(...costs))]!
    for (const seed of size > 3 ? [2, 3] : []) await onGrid(better, seed, 1, DISCOUNT.grid)
    if (sketch && ids.every((id) => sketch.has(id))) {
      const [grid, cells] = gridOf(padded, edges, sketch, direction ?? 'down', direction ?? 'down')
      await onGrid([{ ...grid, sketch: cells }, cells], 1, SKETCH_HEAT, DISCOUNT.sketch)
    }
  }

  const { w, h } = candidates[0]!.block
  if (size > MAX_NODES_FOR_GRID && !direction && w > TOO_WIDE * h)
    candidates.push(await inLayers({ direction: 'right' }))

  const ranked = (): Candidate[] => candidates.toSorted((a, b) => a.cost - b.cost)
  for (const room of size > MAX_NODES_FOR_GRID ? RETRY_ROOM.large : RETRY_ROOM.small) {
    if (!ranked()[0]!.isFaulty || effort.left <= 0) break
    for (const candidate of ranked().slice(0, size > MAX_NODES_FOR_GRID ? 1 : 2))
      candidates.push(await candidate.withRoom(room))
    if (size <= MAX_NODES_FOR_GRID)
      candidates.push(
        await (await inLayers({ placement: 'NETWORK_SIMPLEX', seed: candidates.length })).withRoom(room),
      )
  }
  return ranked()[0]!.block
}

/** The clear direction of an existing arrangement, if it has one. */
function flowIn(sketch: Map<string, Rect>, edges: Edge[]): Direction | undefined {
  const pairs = edges.flatMap(({ from, to }): [Rect, Rect][] =>
    from !== to && sketch.has(from) && sketch.has(to) ? [[sketch.get(from)!, sketch.get(to)!]] : [],
  )
  return flowOf(pairs, FLOW_MAJORITY)
}

function scoreByRouting(
  block: PlacedGroup,
  nodes: Node[],
  edges: Edge[],
  direction: Direction,
  effort: Effort,
): Pick<Candidate, 'cost' | 'isFaulty'> {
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
    return { cost: OVERLAP_COST, isFaulty: true }

  const links = edges
    .filter(({ isHidden }) => !isHidden)
    .map((edge) => ({ ...edge, from: ends.get(edge.from)!, to: ends.get(edge.to)! }))
  const byId = routeLinks(obstacles, links, SIDE_TOWARDS[direction])
  const onTrunks = shareTrunks(obstacles, links, byId, SIDE_TOWARDS[direction]).size
  const routes = [...byId.values()]
  effort.left -= obstacles.steps
  // The further a picture must be zoomed out to fit a screen, the worse it reads.
  const zoom = Math.max(block.w / ASPECT, block.h, READABLE_HEIGHT)
  return {
    cost: sum(routes.map(({ cost }) => cost)) + ZOOM_COST * zoom - COST.trunk * onTrunks,
    isFaulty: routes.some(isFaulty),
  }
}
