import type { Direction } from '../../../../protocol/vocabulary.ts'
import { center, type Rect } from '../../../../shapes/geometry.ts'
import { runsBackwards, runsSideways } from '../../flow.ts'
import { flatten, type Node } from '../../graph.ts'
import type { Edge } from '../../link.ts'

/**
 * A small graph on a grid, which is how a person would draw it: shapes in line both ways, so that most
 * arrows are straight or turn once. The flow always runs down the rows. Both axes count half cells:
 * shapes sit on even rows and at least two columns apart, and arrows may pass on the odd lines between.
 */
export interface Grid {
  /** The shapes, and then the containers, each after those inside it. Everything else refers to them by index. */
  nodes: Node[]
  /** How many of `nodes` are shapes. */
  leaves: number
  /** The container of each node, or -1. */
  parents: number[]
  /** The shapes within each node; for a shape, itself. */
  members: number[][]
  links: GridLink[]
  /** The rough size of a whole cell in pixels, across the flow and along it. */
  pitch: { across: number; along: number }
  isHorizontalFlow: boolean
  direction: Direction
  /** An existing arrangement to stay close to, but for the shapes and arrows that are `added`. */
  sketch?: Cells & { added: Set<string> }
}

export const MAX_NODES_FOR_GRID = 40

export interface GridLink {
  from: number
  to: number
  edge: Edge
  /** False for an arrow that closes a cycle, which has to run against the flow. */
  follows: boolean
}

/** The cell of each shape. */
export interface Cells {
  columns: Int32Array
  rows: Int32Array
}

/** Estimates of the gap between cells, in pixels, for scoring. `assignCoordinates` sets the real ones. */
const CELL_GAP = { across: 56, horizontal: 90, vertical: 76, verticalLabelled: 104 }

export const copyOf = ({ columns, rows }: Cells): Cells => ({ columns: columns.slice(), rows: rows.slice() })

/** Builds a grid, and starting cells that approximate `rects`, a layout whose flow direction is `from`. */
export function gridOf(
  roots: Node[],
  edges: Edge[],
  rects: Map<string, Rect>,
  from: Direction,
  direction: Direction,
): [Grid, Cells] {
  const all = flatten(roots)
  const shapes = all.filter((node) => !node.children)
  const nodes = [...shapes, ...all.filter((node) => node.children).toReversed()]
  const indexes = new Map(nodes.map(({ id }, i) => [id, i]))
  const parents = nodes.map((node) => nodes.findIndex(({ children }) => children?.includes(node)))
  const members = nodes.map((node) =>
    flatten([node])
      .filter(({ children }) => !children)
      .map(({ id }) => indexes.get(id)!),
  )

  const wasHorizontalFlow = runsSideways(from)
  const sign = runsBackwards(from) ? -1 : 1
  const seen = nodes.map(({ id }): Rect => {
    const { x, y, w, h } = rects.get(id)!
    const turned = wasHorizontalFlow ? { x: y, y: x, w: h, h: w } : { x, y, w, h }
    return sign < 0 ? { ...turned, y: -turned.y - turned.h } : turned
  })
  const links = edges
    .map((edge) => ({ from: indexes.get(edge.from)!, to: indexes.get(edge.to)!, edge }))
    .filter((link) => !members[link.from]!.some((shape) => members[link.to]!.includes(shape)))
    .map((link) => ({
      ...link,
      follows: seen[link.to]!.y > seen[link.from]!.y || !reaches(edges, link.edge.to, link.edge.from),
    }))

  const isHorizontalFlow = runsSideways(direction)
  const median = (sizes: number[]): number => sizes.toSorted((a, b) => a - b)[sizes.length >> 1] ?? 0
  const w = median(shapes.map((shape) => shape.w))
  const h = median(shapes.map((shape) => shape.h))
  const label = median(edges.map((edge) => edge.label?.w ?? 0))
  const pitch = isHorizontalFlow
    ? { across: h + CELL_GAP.across, along: w + CELL_GAP.horizontal + label }
    : { across: w + CELL_GAP.across, along: h + (label ? CELL_GAP.verticalLabelled : CELL_GAP.vertical) }
  const grid = { nodes, leaves: shapes.length, parents, members, links, pitch, isHorizontalFlow, direction }
  return [grid, cellsOf(seen.slice(0, shapes.length))]
}

function reaches(edges: Edge[], from: string, to: string): boolean {
  const seen = new Set([from])
  for (const id of seen) for (const edge of edges) if (edge.from === id) seen.add(edge.to)
  return seen.has(to)
}

/** Keeps the order of the shapes on both axes. */
function cellsOf(rects: Rect[]): Cells {
  const cells = { columns: new Int32Array(rects.length), rows: new Int32Array(rects.length) }
  const order = (key: (rect: Rect) => number): number[] =>
    [...rects.keys()].toSorted((a, b) => key(rects[a]!) - key(rects[b]!))
  let [row, rowEnd] = [-2, -Infinity]
  for (const i of order((rect) => rect.y)) {
    const { y, h } = rects[i]!
    if (y + h / 4 >= rowEnd) [row, rowEnd] = [row + 2, y + h]
    rowEnd = Math.min(rowEnd, y + h)
    cells.rows[i] = row
  }
  const placed: number[] = []
  for (const i of order((rect) => center(rect).x)) {
    const rect = rects[i]!
    const least = placed.map((j) => {
      const isClear = rects[j]!.x + rects[j]!.w <= rect.x + rect.w / 4 || cells.rows[j] === cells.rows[i]
      return cells.columns[j]! + (isClear ? 2 : 0)
    })
    cells.columns[i] = Math.max(0, ...least)
    placed.push(i)
  }
  return cells
}
