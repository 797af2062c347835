import { COST } from './costs.ts'
import type { Cells, Grid } from './grid.ts'

/** The grid's width and height, in half cells. A larger layout is not scored. */
export const SIDE = 160
const MARGIN = 2
/** Values of `shapes`: the half cell at a shape's centre, and those to its left and right. */
export const BODY = 1
export const FLANK = 2

/** The nodes' bounds and each cell's contents. It is refilled thousands of times a layout, so it allocates nothing. */
export class Occupancy {
  /** Each node's bounds, in half cells. */
  readonly left: Int32Array
  readonly right: Int32Array
  readonly top: Int32Array
  readonly bottom: Int32Array
  /** The extent of the whole layout, in half cells. */
  columns = 0
  rows = 0
  /** A measure of how much nodes overlap. Only a layout with 0 is used. */
  overlaps = 0

  // A cell's values are valid only if its stamp is current, which avoids clearing the arrays.
  private stamp = 0
  private readonly stamps = new Int32Array(SIDE * SIDE)
  readonly shapes = new Uint8Array(SIDE * SIDE)
  /** The breadth of the shape whose body is in a cell. */
  readonly bodies = new Int32Array(SIDE * SIDE)
  readonly frames = new Int16Array(SIDE * SIDE)
  /** The index, plus 1, of the last link that passes through a cell in each direction. */
  readonly acrosses = new Int16Array(SIDE * SIDE)
  readonly alongs = new Int16Array(SIDE * SIDE)
  /** How many arrows pass in each direction. */
  readonly acrossCounts = new Int16Array(SIDE * SIDE)
  readonly alongCounts = new Int16Array(SIDE * SIDE)
  /** Each node's size across the flow. */
  readonly breadths: number[]
  private readonly siblingPairs: [number, number][] = []

  constructor(private readonly grid: Grid) {
    const { nodes, parents, leaves } = grid
    this.left = new Int32Array(nodes.length)
    this.right = new Int32Array(nodes.length)
    this.top = new Int32Array(nodes.length)
    this.bottom = new Int32Array(nodes.length)
    for (let b = leaves; b < nodes.length; b++) {
      for (let a = 0; a < b; a++) if (parents[a] === parents[b]) this.siblingPairs.push([a, b])
    }
    this.breadths = nodes.map(({ w, h }, i) => (i >= leaves ? Infinity : grid.isHorizontalFlow ? h : w))
  }

  /** Computes the bounds. Returns false if the layout is too large for the grid. */
  place({ columns, rows }: Cells): boolean {
    const { left, right, top, bottom, grid } = this
    const { nodes, leaves, parents } = grid
    let [minColumn, minRow, maxColumn, maxRow] = [Infinity, Infinity, -Infinity, -Infinity]
    for (let i = 0; i < leaves; i++) {
      minColumn = Math.min(minColumn, columns[i]!)
      maxColumn = Math.max(maxColumn, columns[i]!)
      minRow = Math.min(minRow, rows[i]!)
      maxRow = Math.max(maxRow, rows[i]!)
    }
    this.columns = maxColumn - minColumn
    this.rows = maxRow - minRow
    if (Math.max(this.columns, this.rows) >= SIDE - 2 * MARGIN) return false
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
    return true
  }

  cell(column: number, row: number): number {
    const at = row * SIDE + column
    if (this.stamps[at] !== this.stamp) {
      this.stamps[at] = this.stamp
      this.shapes[at] = this.frames[at] = this.acrosses[at] = this.alongs[at] = 0
      this.acrossCounts[at] = this.alongCounts[at] = 0
    }
    return at
  }

  /** Clears the cells, marks the nodes in them, and gives what their overlaps and frames cost. */
  markNodes(): number {
    const { left, right, top, bottom, shapes, grid } = this
    this.stamp++
    this.overlaps = 0
    let cost = 0
    for (const [a, b] of this.siblingPairs) {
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
}
