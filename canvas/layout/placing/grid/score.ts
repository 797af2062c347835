import { ASPECT, READABLE_HEIGHT } from '../pack.ts'
import { COST, ROUNDING } from './costs.ts'
import { RoughRouter } from './rough-router.ts'
import type { Cells, Grid } from './grid.ts'
import { Occupancy } from './occupancy.ts'

/** What a pair counts for if its order is unchanged, if it came into or out of line, and if it is reversed. */
const SWAP_WEIGHTS = [0, 0.15, 1]

/** How many pairs of these shapes have changed their order on an axis. */
function swaps(shapes: number[], before: Int32Array, now: Int32Array): number {
  let swapped = 0
  for (let i = 0; i < shapes.length; i++) {
    for (let j = 0, a = shapes[i]!; j < i; j++) {
      const b = shapes[j]!
      swapped += SWAP_WEIGHTS[Math.abs(Math.sign(before[a]! - before[b]!) - Math.sign(now[a]! - now[b]!))]!
    }
  }
  return swapped
}

/** Scores an arrangement by roughly routing every arrow. It runs thousands of times a layout, so it allocates nothing. */
export class Scorer {
  /** These two hold the state of the last call of `score`. */
  readonly occupancy: Occupancy
  readonly router: RoughRouter
  /** Shapes that fan out from one shape or into one, which read best in the order that they were given. */
  private readonly peers: [number, number][] = []
  /** Three shapes in a row of arrows, with no branch among them. */
  private readonly chains: [number, number, number][]
  /** The shapes that the sketch has a place for. */
  private readonly known: number[]
  /** For each link, the least that it and those after it can cost. */
  private readonly lowerBounds: Float64Array

  constructor(
    private readonly grid: Grid,
    isStrict: boolean,
  ) {
    const { links } = grid
    this.known = [...grid.nodes.keys()].filter(
      (i) => i < grid.leaves && !grid.sketch?.added.has(grid.nodes[i]!.id),
    )
    this.occupancy = new Occupancy(grid)
    this.router = new RoughRouter(grid, this.occupancy, isStrict)
    this.lowerBounds = new Float64Array(links.length + 1)
    const forwards = links.filter(({ follows }) => follows)
    const isPlain = (node: number): boolean =>
      node < grid.leaves &&
      (['from', 'to'] as const).every((end) => links.filter((link) => link[end] === node).length <= 1)
    this.chains = forwards.flatMap(({ from, to }) => {
      const next = forwards.find((link) => link.from === to)?.to
      return next !== undefined && [from, to, next].every(isPlain)
        ? [[from, to, next] as [number, number, number]]
        : []
    })
    for (const own of ['from', 'to'] as const) {
      const other = own === 'from' ? 'to' : 'from'
      for (const fan of Map.groupBy(forwards, (link) => link[own]).values()) {
        for (const [i, link] of fan.slice(1).entries()) this.peers.push([fan[i]![other], link[other]])
      }
    }
  }

  score(cells: Cells, limit = Infinity): number {
    const { grid, occupancy, router, lowerBounds } = this
    const { columns, rows } = cells
    if (!occupancy.place(cells)) return Infinity
    const across = (occupancy.columns / 2 + 1) * grid.pitch.across
    const along = (occupancy.rows / 2 + 1) * grid.pitch.along
    const [w, h] = grid.isHorizontalFlow ? [along, across] : [across, along]
    let cost =
      COST.zoom * Math.max(w / ASPECT, h, READABLE_HEIGHT) + COST.extent * (w + h) + occupancy.markNodes()
    if (grid.sketch)
      cost +=
        (grid.sketch.added.size > 0 ? COST.revised : COST.rearranged) *
        (swaps(this.known, grid.sketch.columns, columns) + swaps(this.known, grid.sketch.rows, rows))
    else for (const [a, b] of this.peers) if (occupancy.left[a]! > occupancy.left[b]!) cost += COST.outOfOrder
    const { left, top } = occupancy
    for (const [a, b, c] of this.chains)
      if (!(left[a] === left[b] && left[b] === left[c]) && !(top[a] === top[b] && top[b] === top[c]))
        cost += COST.chainTurn
    for (let i = grid.links.length - 1; i >= 0; i--)
      lowerBounds[i] = lowerBounds[i + 1]! + router.lowerBoundOf(i)
    for (let i = 0; i < grid.links.length; i++) {
      if (cost + lowerBounds[i]! > limit + ROUNDING) return Infinity
      cost += router.route(i)
    }
    return cost
  }
}
