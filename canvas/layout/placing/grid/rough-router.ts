import type { Point } from '../../../../shapes/geometry.ts'
import { COST, ROUNDING } from './costs.ts'
import type { Grid } from './grid.ts'
import { BODY, FLANK, type Occupancy } from './occupancy.ts'

/** By how many pixels a shape may be wider than an elbow's own shapes, for the elbow to get around it. */
const SLACK = 32
const LEAST_PAIRS_OF_MESH = 3
/** Passed to `walk` as `room` to record the leg as occupied, for later arrows to avoid. */
const MARKING = Infinity

/** Routes each link on the grid, around shapes and earlier links, to estimate its cost. Allocates nothing. */
export class RoughRouter {
  /** Each link's latest route as four x, y pairs, some of which may coincide. */
  private readonly points: Int32Array
  /** For each link, whether it may be in each container. */
  private readonly allowedFrames: Uint8Array[]
  /** For each link, whether it should follow the flow. With a sketch, only those that did there. */
  private readonly mustAdvance: boolean[]
  /** For each link, the first one between the same two nodes, which is routed for all of them, and how many it stands for. */
  private readonly leaders: number[]
  private readonly counts: number[]
  /** It has so many pairs of arrows that they are no exceptions to a flow, as a retry is. */
  private readonly isMesh: boolean
  private link = 0
  private best = 0

  constructor(
    private readonly grid: Grid,
    private readonly occupancy: Occupancy,
    private readonly isStrict: boolean,
  ) {
    const { nodes, parents, links, sketch, members } = grid
    this.points = new Int32Array(links.length * 8)
    this.leaders = links.map((a) =>
      links.findIndex((b) => (a.from === b.from && a.to === b.to) || (a.from === b.to && a.to === b.from)),
    )
    this.counts = links.map((_, link) => this.leaders.filter((leader) => leader === link).length)
    this.isMesh = this.counts.filter((count) => count > 1).length >= LEAST_PAIRS_OF_MESH
    const rowOf = (node: number): number => sketch!.rows[members[node]![0]!]!
    this.mustAdvance = links.map(({ from, to, follows, edge }) =>
      sketch && !sketch.added.has(edge.id) ? isStrict && rowOf(to) > rowOf(from) : follows && !edge.isAside,
    )
    this.allowedFrames = links.map(({ from, to }) => {
      const allowedFrames = new Uint8Array(nodes.length)
      for (const end of [from, to])
        for (let node = end; node >= 0; node = parents[node]!) allowedFrames[node] = 1
      return allowedFrames
    })
  }

  /** A link's latest route. Unlike the rest, this allocates, so it is not for use while annealing. */
  pathOf(link: number): Point[] {
    return [0, 2, 4, 6].map((at) => ({
      x: this.points[this.leaders[link]! * 8 + at]!,
      y: this.points[this.leaders[link]! * 8 + at + 1]!,
    }))
  }

  /** At most what a link would cost with nothing in its way. This alone rejects most annealing moves. */
  lowerBoundOf(link: number): number {
    const { grid } = this
    const { left, right, top, bottom } = this.occupancy
    const { from, to } = grid.links[link]!
    const columns = Math.max(0, left[to]! - right[from]!, left[from]! - right[to]!)
    const rows = Math.max(0, top[to]! - bottom[from]!, top[from]! - bottom[to]!)
    const length = (COST.length * (columns * grid.pitch.across + rows * grid.pitch.along)) / 2
    const turns = columns > 0 && rows > 0 ? COST.turn + COST.sideExit : 0
    return (
      (this.counts[link] ? (length + turns) * this.weightOf(link) : 0) +
      this.costOfFlow(link, bottom[to]! - top[from]!, right[to]! - left[from]!)
    )
  }

  private weightOf(link: number): number {
    return this.counts[link]! > 1 || this.grid.links[link]!.follows ? 1 : COST.returning
  }

  private costOfFlow(link: number, rowsAhead: number, columnsAhead: number): number {
    if (!this.mustAdvance[link] || rowsAhead > 0) return 0
    // Of two arrows both ways, one runs against the flow in any case.
    const isTwoWay = this.isMesh && this.counts[this.leaders[link]!]! > 1
    if (!isTwoWay && (this.isStrict || this.grid.links[link]!.edge.isInFan))
      return rowsAhead === 0 ? COST.strict.sideways : COST.strict.backwards
    return rowsAhead < 0 ? COST.backwards : columnsAhead > 0 ? COST.sideways : COST.sidewaysAgainst
  }

  /** Picks the cheapest route that a tldraw elbow can take, and returns its cost. */
  route(link: number): number {
    const { left, right, top, bottom } = this.occupancy
    const { from, to, edge } = this.grid.links[link]!
    if (this.counts[link] === 0) return this.lowerBoundOf(link)
    // A container is met at its cell nearest the other end.
    const within = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value))
    const ax = within((left[to]! + right[to]!) >> 1, left[from]!, right[from]!)
    const ay = within(top[to]!, top[from]!, bottom[from]!)
    const bx = within(ax, left[to]!, right[to]!)
    const by = within(ay, top[to]!, bottom[to]!)
    this.link = link
    this.best =
      COST.noRoute + Math.abs(bx - ax) * this.grid.pitch.across + Math.abs(by - ay) * this.grid.pitch.along
    // Until a route is found, all of its points are at its start.
    for (let at = link * 8; at < link * 8 + 8; at += 2) {
      this.points[at] = ax
      this.points[at + 1] = ay
    }

    const sx = Math.sign(bx - ax)
    const sy = Math.sign(by - ay)
    const isApart = Math.abs(bx - ax) >= 2
    if (sx === 0 || sy === 0) this.evaluate(0, ax, ay, ax, ay, bx, by, bx, by)
    else {
      if (isApart) {
        this.evaluate(COST.turn + COST.sideExit, ax, ay, bx, ay, bx, by, bx, by)
        this.evaluate(COST.turn + COST.sideExit, ax, ay, ax, by, bx, by, bx, by)
      }
      this.evaluate(2 * COST.turn, ax, ay, ax, ay + sy, bx, ay + sy, bx, by)
      if (Math.abs(by - ay) > 2) this.evaluate(2 * COST.turn, ax, ay, ax, by - sy, bx, by - sy, bx, by)
    }
    const turns = 2 * (COST.turn + COST.sideExit)
    if (sy === 0)
      for (let side = -1; side <= 1; side += 2)
        this.evaluate(turns, ax, ay, ax, ay + side, bx, ay + side, bx, by)
    else {
      if (isApart) {
        this.evaluate(turns, ax, ay, ax + sx, ay, ax + sx, by, bx, by)
        this.evaluate(turns, ax, ay, bx - sx, ay, bx - sx, by, bx, by)
      }
      const [low, high] = [Math.min(ax, bx), Math.max(ax, bx)]
      // It runs close by the shapes, where a label has no room.
      const cramped = turns + (edge.label ? COST.narrowPass : 0)
      if (cramped < this.best) {
        const byLeft = cramped + this.costOfDetour(low, ax, ay, bx, by)
        this.evaluate(byLeft, ax, ay, low - 1, ay, low - 1, by, bx, by)
        const byRight = cramped + this.costOfDetour(high, ax, ay, bx, by)
        this.evaluate(byRight, ax, ay, high + 1, ay, high + 1, by, bx, by)
      }
    }
    if (!edge.isHidden) this.markRoute()
    return (
      this.best * (this.best >= COST.noRoute ? 1 : this.weightOf(link)) +
      this.costOfFlow(link, by - ay, bx - ax)
    )
  }

  /** tldraw keeps an elbow close to its own shapes, so it cannot get around a wider shape in their column. */
  private costOfDetour(column: number, ax: number, ay: number, bx: number, by: number): number {
    const { occupancy } = this
    const { from, to } = this.grid.links[this.link]!
    const own = Math.max(
      ax === column ? occupancy.breadths[from]! : 0,
      bx === column ? occupancy.breadths[to]! : 0,
    )
    for (let row = Math.min(ay, by) + 2; row < Math.max(ay, by); row += 2) {
      const at = occupancy.cell(column, row)
      if (occupancy.shapes[at] === BODY && occupancy.bodies[at]! > own + SLACK) return COST.roundWiderShape
    }
    return 0
  }

  private evaluate(
    cost: number,
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
  ): void {
    const { across, along } = this.grid.pitch
    const columns = Math.abs(x1 - x0) + Math.abs(x2 - x1) + Math.abs(x3 - x2)
    const rows = Math.abs(y1 - y0) + Math.abs(y2 - y1) + Math.abs(y3 - y2)
    let total = cost + (COST.length * (columns * across + rows * along)) / 2
    if (total < this.best) total += this.walk(x0, y0, x1, y1, x3, y3, this.best - total)
    if (total < this.best) total += this.walk(x1, y1, x2, y2, x3, y3, this.best - total)
    if (total < this.best) total += this.walk(x2, y2, x3, y3, x3, y3, this.best - total)
    if (total >= this.best) return
    this.best = total
    const { points } = this
    const at = this.link * 8
    points[at] = x0
    points[at + 1] = y0
    points[at + 2] = x1
    points[at + 3] = y1
    points[at + 4] = x2
    points[at + 5] = y2
    points[at + 6] = x3
    points[at + 7] = y3
  }

  private markRoute(): void {
    const c = this.points
    const start = this.link * 8
    for (let at = start; at < start + 6; at += 2)
      this.walk(c[at]!, c[at + 1]!, c[at + 2]!, c[at + 3]!, c[start + 6]!, c[start + 7]!, MARKING)
  }

  /** The cost of one leg, given the arrows so far. Past `room` it may be only a lower bound. */
  private walk(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    endX: number,
    endY: number,
    room: number,
  ): number {
    if (x0 === x1 && y0 === y1) return 0
    const { occupancy } = this
    const { links } = this.grid
    const marks = room === MARKING
    // A leg that meets a shape costs only `noRoute`, whatever it had met before.
    const limit = room < COST.noRoute ? room + ROUNDING : Infinity
    const own = links[this.link]!
    const allowedFrames = this.allowedFrames[this.link]!
    const isAlong = x0 === x1
    const same = isAlong ? occupancy.alongs : occupancy.acrosses

    const sameCounts = isAlong ? occupancy.alongCounts : occupancy.acrossCounts
    const otherCounts = isAlong ? occupancy.acrossCounts : occupancy.alongCounts
    const count = this.counts[this.link]!
    const dx = Math.sign(x1 - x0)
    const dy = Math.sign(y1 - y0)
    let cost = 0
    let last = 0
    for (let x = x0, y = y0; (x !== x1 || y !== y1) && cost < limit;) {
      // A leg is the steps between cells. Each is marked in the cell at its lower coordinate.
      const step = occupancy.cell(dx < 0 ? x - 1 : x, dy < 0 ? y - 1 : y)
      const sharer = same[step]!
      if (marks) {
        same[step] = this.link + 1
        sameCounts[step]! += count
      }
      if (sharer && sharer !== last) {
        const { from, to } = links[sharer - 1]!
        const isFan = from === own.from || to === own.to
        cost += isFan
          ? COST.sharedStart
          : from === own.to || to === own.from
            ? COST.oppositeOnSide
            : COST.sharedLine
      }
      last = sharer
      x += dx
      y += dy
      if (x === endX && y === endY) break
      const at = occupancy.cell(x, y)
      if (occupancy.shapes[at] === BODY) return COST.noRoute
      if (occupancy.shapes[at] === FLANK && isAlong && !(x === x1 && y === y1)) cost += COST.narrowPass
      if (occupancy.frames[at] && !allowedFrames[occupancy.frames[at]!]) cost += COST.foreignFrame
      if (otherCounts[at] && (x !== x1 || y !== y1)) {
        const behind = otherCounts[isAlong ? occupancy.cell(x - 1, y) : occupancy.cell(x, y - 1)]!
        cost += COST.crossing * count * Math.min(otherCounts[at], behind)
      }
    }
    return cost
  }
}
