import { idsOf } from '../../../protocol/lists.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { type Rect } from '../../../shapes/geometry.ts'
import { isDense } from './density.ts'
import { type PlacedGroup, flatten, type Node } from '../graph.ts'
import { folded } from './fold.ts'
import { anneal } from './grid/anneal.ts'
import { gridOf, MAX_NODES_FOR_GRID, type Cells, type Grid } from './grid/grid.ts'
import { assignCoordinates } from './grid/assign-coordinates.ts'
import { Scorer } from './grid/score.ts'
import { layered, type LayoutEngine, type Variant } from './layered.ts'
import { type Edge } from '../link.ts'
import { withMargins } from './margins.ts'
import { ASPECT } from './pack.ts'
import { denseGridLayout } from './dense-grid.ts'
import { flowIn, scoreOf } from './score-layout.ts'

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

const MAX_NODES_FOR_RETRY = 120
const ANNEALING_STEPS_PER_SHAPE = 250
const LEAST_ANNEALING_STEPS = 1500
/** How many times the best rough score an arrangement may have, and still be routed. */
const CONTENDER = 1.08
/** Factors by which to widen the gaps of a faulty layout, on its first and second retry. */
const RETRY_ROOM = { small: [1.35, 1.9], large: [1.5, 2.2] }
/** A top-down layout wider than this aspect ratio is also tried left to right. */
const TOO_WIDE = 1.5 * ASPECT
/** One that is taller than this, in pixels and in times its width, is a chain, and is wrapped like text. */
const LONG_CHAIN = { h: 1000, aspect: 2.5 }

/** Cost factors that favour aligned shapes, the layout's own earlier arrangement, and most of all one that a person made. */
const DISCOUNT = { grid: 0.85, ownSketch: 0.8, sketch: 0.5 }
/** Scales the annealing temperature down, so that an existing arrangement is only adjusted. */
const SKETCH_HEAT = 0.1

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
 * the arrows. While the best has a fault, it is made again with more room.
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
  const first: Variant = { direction: direction ?? 'down', room: 1 }
  if (isDense(ids, edges)) return unpad(denseGridLayout(padded, edges, first.direction))
  const finished = (block: PlacedGroup): PlacedGroup =>
    direction === 'right' ? folded(block, nodes, edges) : block
  if (size > MAX_NODES_FOR_RETRY || effort.left <= 0)
    return finished(unpad(await layered(engine, padded, edges, first)))

  const candidateOf = async (
    make: (room: number) => PlacedGroup | Promise<PlacedGroup>,
    flow: Direction,
    discount: number,
    room = 1,
  ): Promise<Candidate> => {
    const block = unpad(await make(room))
    const { cost, isFaulty: hasFault, steps } = scoreOf(block, nodes, edges, flow)
    effort.left -= steps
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
  const { w, h } = candidates[0]!.block
  if (!direction && !sketch && h > LONG_CHAIN.h && h > LONG_CHAIN.aspect * w) {
    const wrapped = folded(
      await bestLayout(nodes, edges, { engine, direction: 'right', effort }),
      nodes,
      edges,
      0,
    )
    if (wrapped.w < ASPECT * h) return wrapped
  }
  let leastRough = Infinity
  const onGrid = async (
    [grid, start]: [Grid, Cells],
    seed: number,
    heat: number,
    discount: number,
  ): Promise<number> => {
    if (effort.left <= 0) return Infinity
    const scorer = new Scorer(grid, direction !== undefined)
    const steps = (LEAST_ANNEALING_STEPS + ANNEALING_STEPS_PER_SHAPE * grid.leaves) * Math.min(1, 4 * heat)
    const found = anneal(grid, scorer, start, { steps, heat, seed })
    effort.left -= steps * grid.links.length * STEPS_PER_ROUGH_ROUTE
    // Routing is the better judge, but is not worth asking about an arrangement that is clearly worse.
    if (!found || (seed > 1 && found.cost > CONTENDER * leastRough)) return Infinity
    leastRough = Math.min(leastRough, found.cost)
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
      await onGrid(
        [{ ...grid, sketch: { ...cells, added: new Set() } }, cells],
        1,
        SKETCH_HEAT,
        flatten(nodes).every(({ isLaidOut }) => isLaidOut) ? DISCOUNT.ownSketch : DISCOUNT.sketch,
      )
    }
  }

  if (size > MAX_NODES_FOR_GRID && !direction && w > TOO_WIDE * h)
    candidates.push(await inLayers({ direction: 'right' }))

  const ranked = (): Candidate[] => candidates.toSorted((a, b) => a.cost - b.cost)
  for (const room of size > MAX_NODES_FOR_GRID ? RETRY_ROOM.large : RETRY_ROOM.small) {
    if (!ranked()[0]!.isFaulty || effort.left <= 0) break
    candidates.push(await ranked()[0]!.withRoom(room))
  }
  return finished(ranked()[0]!.block)
}
