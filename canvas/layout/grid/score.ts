import { ASPECT } from '../pack.ts'
import { COST, ROUNDING } from './costs.ts'
import { Courses } from './courses.ts'
import type { Cells, Grid } from './grid.ts'
import { Plot } from './plot.ts'

/** How many pairs of shapes have changed their order on an axis. Coming into line, or out of it, counts a little. */
function swaps(before: Int32Array, now: Int32Array): number {
  let swapped = 0
  for (let a = 0; a < now.length; a++) {
    for (let b = 0; b < a; b++)
      swapped += [0, 0.15, 1][Math.abs(Math.sign(before[a]! - before[b]!) - Math.sign(now[a]! - now[b]!))]!
  }
  return swapped
}

/** Scores a grid's cells by sketching every arrow on it. It runs thousands of times a layout, so it allocates nothing. */
export class Scorer {
  /** As they were last scored. */
  readonly plot: Plot
  readonly courses: Courses
  /** Shapes that fan out from one shape or into one, which read best in the order that they were given. */
  private readonly peers: [number, number][] = []
  /** For each link, the least that it and those after it can cost. */
  private readonly floors: Float64Array

  constructor(
    private readonly grid: Grid,
    isStrict: boolean,
  ) {
    const { links } = grid
    this.plot = new Plot(grid)
    this.courses = new Courses(grid, this.plot, isStrict)
    this.floors = new Float64Array(links.length + 1)
    for (const [own, other] of [
      ['from', 'to'],
      ['to', 'from'],
    ] as const) {
      for (const fan of Map.groupBy(
        links.filter(({ follows }) => follows),
        (link) => link[own],
      ).values()) {
        for (const [i, link] of fan.slice(1).entries()) this.peers.push([fan[i]![other], link[other]])
      }
    }
  }

  score(cells: Cells, limit = Infinity): number {
    const { grid, plot, courses, floors } = this
    const { columns, rows } = cells
    if (!plot.place(cells)) return Infinity
    const across = (plot.columns / 2 + 1) * grid.pitch.across
    const along = (plot.rows / 2 + 1) * grid.pitch.along
    const [w, h] = grid.isAcross ? [along, across] : [across, along]
    let cost = COST.zoom * Math.max(w / ASPECT, h, 700) + (w + h) / 8 + plot.markNodes()
    if (grid.sketch)
      cost += COST.rearranged * (swaps(grid.sketch.columns, columns) + swaps(grid.sketch.rows, rows))
    else for (const [a, b] of this.peers) if (plot.left[a]! > plot.left[b]!) cost += COST.outOfOrder
    for (let i = grid.links.length - 1; i >= 0; i--) floors[i] = floors[i + 1]! + courses.floorOf(i)
    for (let i = 0; i < grid.links.length; i++) {
      if (cost + floors[i]! > limit + ROUNDING) return Infinity
      cost += courses.route(i)
    }
    return cost
  }
}
