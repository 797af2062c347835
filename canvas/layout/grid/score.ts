import { ASPECT } from '../pack.ts'
import type { Cells, Grid } from './grid.ts'

/** In about the router's units, which are pixels of an arrow's length. */
const COST = {
  length: 0.45,
  turn: 70,
  sideExit: 20,
  sideways: 150,
  backwards: 380,
  /** How many times more those two cost when the caller chose the direction. */
  strictness: 7,
  /** An arrow that closes a cycle gives way, so that the main line stays straight. */
  returning: 0.45,
  outOfOrder: 45,
  rearranged: 400,
  crossing: 420,
  sharedStart: 18,
  sharedLine: 170,
  oppositeOnSide: 45,
  narrowPass: 110,
  roundWiderShape: 1100,
  foreignFrame: 220,
  noRoute: 1600,
  overlap: 900,
  frameArea: 14,
  zoom: 1.3,
}

/** The side of the grid, in half cells. A layout that outgrows it is not scored. */
export const SIDE = 160
const MARGIN = 2
/** How much wider than its own shapes one may be that an elbow goes round, in pixels. */
const SLACK = 32
/** More than two sums of the same costs can differ by. */
const ROUNDING = 1e-6
/** In place of a leg's room: the leg is taken, and later arrows must reckon with it. */
const MARKING = Infinity
const BODY = 1
const FLANK = 2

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
  /** Each node's bounds, in half cells. */
  readonly left: Int32Array
  readonly right: Int32Array
  readonly top: Int32Array
  readonly bottom: Int32Array
  /** Each link's course as it was last scored: four points, some of them the same. */
  readonly courses: Int32Array

  // A value counts only if its stamp is of this scoring, which spares clearing them.
  private stamp = 0
  private readonly stamps = new Int32Array(SIDE * SIDE)
  private readonly shapes = new Uint8Array(SIDE * SIDE)
  /** The breadth of the shape whose body is in a cell. */
  private readonly bodies = new Int32Array(SIDE * SIDE)
  private readonly frames = new Int16Array(SIDE * SIDE)
  private readonly acrosses = new Int16Array(SIDE * SIDE)
  private readonly alongs = new Int16Array(SIDE * SIDE)
  private readonly rivals: [number, number][] = []
  /** Shapes that fan out from one shape or into one, which read best in the order that they were given. */
  private readonly peers: [number, number][] = []
  /** Each node's size across the flow. */
  private readonly breadths: number[]
  /** For each link, whether it may be in each container. */
  private readonly homes: Uint8Array[]
  /** For each link, whether it should run with the flow. In a sketch, those that did. */
  private readonly mustAdvance: boolean[]
  /** For each link, the least that it and those after it can cost. */
  private readonly floors: Float64Array
  private link = 0
  private best = 0

  constructor(
    private readonly grid: Grid,
    private readonly isStrict: boolean,
  ) {
    const { nodes, parents, links, leaves } = grid
    ;[this.left, this.right, this.top, this.bottom] = [0, 1, 2, 3].map(
      () => new Int32Array(nodes.length),
    ) as [Int32Array, Int32Array, Int32Array, Int32Array]
    this.floors = new Float64Array(links.length + 1)
    this.courses = new Int32Array(links.length * 8)
    for (let b = leaves; b < nodes.length; b++) {
      for (let a = 0; a < b; a++) if (parents[a] === parents[b]) this.rivals.push([a, b])
    }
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
    this.breadths = nodes.map(({ w, h }, i) => (i >= leaves ? Infinity : grid.isAcross ? h : w))
    const { sketch, members } = grid
    const rowOf = (node: number): number => sketch!.rows[members[node]![0]!]!
    this.mustAdvance = links.map(({ from, to, follows, edge }) =>
      sketch ? isStrict && rowOf(to) > rowOf(from) : follows && !edge.isAside,
    )
    this.homes = links.map(({ from, to }) => {
      const homes = new Uint8Array(nodes.length)
      for (const end of [from, to]) for (let node = end; node >= 0; node = parents[node]!) homes[node] = 1
      return homes
    })
  }

  /** Nothing may overlap in a layout that is used. */
  overlaps = 0

  score({ columns, rows }: Cells, limit = Infinity): number {
    const { left, right, top, bottom, grid } = this
    const { nodes, leaves, parents, pitch } = grid
    let [minColumn, minRow, maxColumn, maxRow] = [Infinity, Infinity, -Infinity, -Infinity]
    for (let i = 0; i < leaves; i++) {
      minColumn = Math.min(minColumn, columns[i]!)
      maxColumn = Math.max(maxColumn, columns[i]!)
      minRow = Math.min(minRow, rows[i]!)
      maxRow = Math.max(maxRow, rows[i]!)
    }
    if (Math.max(maxColumn - minColumn, maxRow - minRow) >= SIDE - 2 * MARGIN) return Infinity
    left.fill(SIDE, leaves)
    top.fill(SIDE, leaves)
    right.fill(0, leaves)
    bottom.fill(0, leaves)
    for (let i = 0; i < nodes.length; i++) {
      if (i < leaves) {
        left[i] = right[i] = columns[i]! - minColumn + MARGIN
        top[i] = bottom[i] = rows[i]! - minRow + MARGIN
      }
      const parent = parents[i]!
      if (parent < 0) continue
      left[parent] = Math.min(left[parent]!, left[i]!)
      right[parent] = Math.max(right[parent]!, right[i]!)
      top[parent] = Math.min(top[parent]!, top[i]!)
      bottom[parent] = Math.max(bottom[parent]!, bottom[i]!)
    }

    const across = ((maxColumn - minColumn) / 2 + 1) * pitch.across
    const along = ((maxRow - minRow) / 2 + 1) * pitch.along
    const [w, h] = grid.isAcross ? [along, across] : [across, along]
    let cost = COST.zoom * Math.max(w / ASPECT, h, 700) + (w + h) / 8 + this.markNodes()
    if (grid.sketch)
      cost += COST.rearranged * (swaps(grid.sketch.columns, columns) + swaps(grid.sketch.rows, rows))
    else for (const [a, b] of this.peers) if (left[a]! > left[b]!) cost += COST.outOfOrder
    const { floors } = this
    for (let i = grid.links.length - 1; i >= 0; i--) floors[i] = floors[i + 1]! + this.floorOf(i)
    for (let i = 0; i < grid.links.length; i++) {
      if (cost + floors[i]! > limit + ROUNDING) return Infinity
      cost += this.route(i)
    }
    return cost
  }

  /** What a link would cost with nothing in its way, or less. Most moves are refused on this alone. */
  private floorOf(link: number): number {
    const { left, right, top, bottom, grid } = this
    const { from, to, follows } = grid.links[link]!
    const columns = Math.max(0, left[to]! - right[from]!, left[from]! - right[to]!)
    const rows = Math.max(0, top[to]! - bottom[from]!, top[from]! - bottom[to]!)
    const length = (COST.length * (columns * grid.pitch.across + rows * grid.pitch.along)) / 2
    const turns = columns > 0 && rows > 0 ? COST.turn + COST.sideExit : 0
    return (length + turns) * (follows ? 1 : COST.returning) + this.costOfFlow(link, bottom[to]! - top[from]!)
  }

  private costOfFlow(link: number, rowsAhead: number): number {
    if (!this.mustAdvance[link] || rowsAhead > 0) return 0
    return (rowsAhead === 0 ? COST.sideways : COST.backwards) * (this.isStrict ? COST.strictness : 1)
  }

  private cell(column: number, row: number): number {
    const at = row * SIDE + column
    if (this.stamps[at] !== this.stamp) {
      this.stamps[at] = this.stamp
      this.shapes[at] = this.frames[at] = this.acrosses[at] = this.alongs[at] = 0
    }
    return at
  }

  private markNodes(): number {
    const { left, right, top, bottom, shapes, grid } = this
    this.stamp++
    this.overlaps = 0
    let cost = 0
    for (const [a, b] of this.rivals) {
      const across = Math.min(right[a]! - left[b]!, right[b]! - left[a]!) + 2
      const along = Math.min(bottom[a]! - top[b]!, bottom[b]! - top[a]!) + 2
      if (across > 0 && along > 0) this.overlaps += 1 + Math.min(across, along) / 4
    }
    for (let frame = grid.nodes.length - 1; frame >= grid.leaves; frame--) {
      cost += (COST.frameArea * (right[frame]! - left[frame]! + 2) * (bottom[frame]! - top[frame]! + 2)) / 4
      for (let row = top[frame]!; row <= bottom[frame]!; row++) {
        for (let column = left[frame]! - 1; column <= right[frame]! + 1; column++)
          this.frames[this.cell(column, row)] = frame
      }
    }
    for (let i = 0; i < grid.leaves; i++) {
      const before = this.cell(left[i]! - 1, top[i]!)
      const at = this.cell(left[i]!, top[i]!)
      const after = this.cell(left[i]! + 1, top[i]!)
      if (shapes[at]) this.overlaps += 2
      shapes[at] = BODY
      this.bodies[at] = this.breadths[i]!
      shapes[before] ||= FLANK
      shapes[after] ||= FLANK
    }
    return cost + this.overlaps * COST.overlap
  }

  /** Takes the cheapest of the courses that a tldraw elbow can take. */
  private route(link: number): number {
    const { left, right, top, bottom } = this
    const { from, to, follows, edge } = this.grid.links[link]!
    // A container is met at its cell nearest the other end.
    const within = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value))
    const ax = within((left[to]! + right[to]!) >> 1, left[from]!, right[from]!)
    const ay = within(top[to]!, top[from]!, bottom[from]!)
    const bx = within(ax, left[to]!, right[to]!)
    const by = within(ay, top[to]!, bottom[to]!)
    this.link = link
    this.best =
      COST.noRoute + Math.abs(bx - ax) * this.grid.pitch.across + Math.abs(by - ay) * this.grid.pitch.along
    this.keep(ax, ay, ax, ay, ax, ay, ax, ay)

    const sx = Math.sign(bx - ax)
    const sy = Math.sign(by - ay)
    const isApart = Math.abs(bx - ax) >= 2
    if (sx === 0 || sy === 0) this.weigh(0, ax, ay, ax, ay, bx, by, bx, by)
    else {
      if (isApart) {
        this.weigh(COST.turn + COST.sideExit, ax, ay, bx, ay, bx, by, bx, by)
        this.weigh(COST.turn + COST.sideExit, ax, ay, ax, by, bx, by, bx, by)
      }
      this.weigh(2 * COST.turn, ax, ay, ax, ay + sy, bx, ay + sy, bx, by)
      if (Math.abs(by - ay) > 2) this.weigh(2 * COST.turn, ax, ay, ax, by - sy, bx, by - sy, bx, by)
    }
    const turns = 2 * (COST.turn + COST.sideExit)
    if (sy === 0)
      for (let side = -1; side <= 1; side += 2)
        this.weigh(turns, ax, ay, ax, ay + side, bx, ay + side, bx, by)
    else {
      if (isApart) {
        this.weigh(turns, ax, ay, ax + sx, ay, ax + sx, by, bx, by)
        this.weigh(turns, ax, ay, bx - sx, ay, bx - sx, by, bx, by)
      }
      const [low, high] = [Math.min(ax, bx) - 1, Math.max(ax, bx) + 1]
      // It runs close by the shapes, where a label has no room.
      const cramped = turns + (edge.label ? COST.narrowPass : 0)
      if (cramped < this.best) {
        this.weigh(cramped + this.costOfRounding(low + 1, ax, ay, bx, by), ax, ay, low, ay, low, by, bx, by)
        this.weigh(
          cramped + this.costOfRounding(high - 1, ax, ay, bx, by),
          ax,
          ay,
          high,
          ay,
          high,
          by,
          bx,
          by,
        )
      }
    }
    if (!edge.isHidden) this.walkCourse()
    return (
      this.best * (follows || this.best >= COST.noRoute ? 1 : COST.returning) + this.costOfFlow(link, by - ay)
    )
  }

  /** tldraw takes an elbow only a leg beyond its own shapes, so it cannot go round a wider one in their column. */
  private costOfRounding(column: number, ax: number, ay: number, bx: number, by: number): number {
    const { from, to } = this.grid.links[this.link]!
    const own = Math.max(ax === column ? this.breadths[from]! : 0, bx === column ? this.breadths[to]! : 0)
    for (let row = Math.min(ay, by) + 2; row < Math.max(ay, by); row += 2) {
      const at = this.cell(column, row)
      if (this.shapes[at] === BODY && this.bodies[at]! > own + SLACK) return COST.roundWiderShape
    }
    return 0
  }

  private weigh(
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
    this.keep(x0, y0, x1, y1, x2, y2, x3, y3)
  }

  private keep(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
  ): void {
    const { courses } = this
    const at = this.link * 8
    courses[at] = x0
    courses[at + 1] = y0
    courses[at + 2] = x1
    courses[at + 3] = y1
    courses[at + 4] = x2
    courses[at + 5] = y2
    courses[at + 6] = x3
    courses[at + 7] = y3
  }

  private walkCourse(): void {
    const c = this.courses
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
    const { links } = this.grid
    const marks = room === MARKING
    // A leg that meets a shape costs only `noRoute`, whatever it had met before.
    const limit = room < COST.noRoute ? room + ROUNDING : Infinity
    const own = links[this.link]!
    const homes = this.homes[this.link]!
    const isAlong = x0 === x1
    const same = isAlong ? this.alongs : this.acrosses
    const other = isAlong ? this.acrosses : this.alongs
    const dx = Math.sign(x1 - x0)
    const dy = Math.sign(y1 - y0)
    let cost = 0
    let last = 0
    for (let x = x0, y = y0; (x !== x1 || y !== y1) && cost < limit;) {
      // A leg is the steps between cells. Each is marked in the cell at its lower coordinate.
      const step = this.cell(dx < 0 ? x - 1 : x, dy < 0 ? y - 1 : y)
      const sharer = same[step]!
      if (marks) same[step] = this.link + 1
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
      const at = this.cell(x, y)
      if (this.shapes[at] === BODY) return COST.noRoute
      if (this.shapes[at] === FLANK && isAlong && !(x === x1 && y === y1)) cost += COST.narrowPass
      if (this.frames[at] && !homes[this.frames[at]!]) cost += COST.foreignFrame
      const crosser = other[at]!
      const isThrough =
        crosser && (x !== x1 || y !== y1) && other[isAlong ? this.cell(x - 1, y) : this.cell(x, y - 1)]
      if (isThrough) cost += COST.crossing
    }
    return cost
  }
}
