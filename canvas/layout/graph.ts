import type { Direction } from '../../protocol/vocabulary.ts'
import { type Point, type Rect, shifted, type Size } from '../../shapes/geometry.ts'
import type { Edge, End } from './link.ts'

/** The space inside a frame. It is more than an elbow's leg, so that an arrow round a shape stays inside. */
export const FRAME_PADDING = 44
/** The space between shapes that no arrow joins, and between separate diagrams. */
export const GAP = 40
export const BLOCK_GAP = 120

/** A shape to lay out. With `children`, its size is a minimum. */
export interface Node extends Size {
  id: string
  children?: Node[]
  /** Set on a frame; a group has neither padding nor title. */
  title?: Size
  /** The flow direction for children that have no arrow to anything outside this node. */
  direction?: Direction
  /** Its size was only chosen to fit its text, so it may be made larger. */
  canGrow?: boolean
  /** Nobody has chosen where it now is. */
  isLaidOut?: boolean
  /** Its `w` was given, so its children wrap to that. */
  keepsWidth?: boolean
  /** Set on a text shape, which may be the diagram's title. A large one is a title wherever it is listed. */
  words?: 'large' | 'small'
  /** It goes in a free corner of the diagram that it explains. */
  isLegend?: boolean
  /** Room to leave free on each side of it. */
  margin?: Size
  /** The outline of a shape that is not a rectangle, relative to its top-left corner. */
  hull?: Point[]
  waist?: End['waist']
}

/** Nodes placed relative to each other, with the top-left corner at 0,0. */
export interface PlacedGroup extends Size {
  rects: Map<string, Rect>
}

export const flatten = (nodes: Node[]): Node[] =>
  nodes.flatMap((node) => [node, ...flatten(node.children ?? [])])

export const paddingOf = (node: Node): number => (node.title ? FRAME_PADDING : 0)

/** Places a single node, enlarged to enclose its contents if it has any. */
export function framed(node: Node, contents?: PlacedGroup): PlacedGroup {
  const pad = paddingOf(node)
  const title = node.title?.h ?? 0
  const w = Math.max(node.w, contents ? contents.w + 2 * pad : 0)
  const h = Math.max(node.h, contents ? contents.h + 2 * pad : 0)
  const rects = new Map<string, Rect>([[node.id, { x: 0, y: title, w, h }]])
  if (contents) include(rects, contents, { x: pad, y: title + pad })
  return { w, h: h + title, rects }
}

export function include(rects: Map<string, Rect>, block: PlacedGroup, at: Point): void {
  for (const [id, rect] of block.rects) rects.set(id, shifted(rect, at))
}

/** The connected components, in the nodes' order. An edge to a descendant counts for its top-level node. */
export function componentsOf(nodes: Node[], edges: Edge[]): Node[][] {
  const rootOf = new Map(nodes.flatMap((root) => flatten([root]).map(({ id }) => [id, root] as const)))
  const unionFind = new Map<Node, Node>()
  const findRoot = (node: Node): Node => {
    let root = node
    while (unionFind.has(root)) root = unionFind.get(root)!
    if (root !== node) unionFind.set(node, root)
    return root
  }
  for (const edge of edges) {
    const [from, to] = [rootOf.get(edge.from), rootOf.get(edge.to)]
    if (from && to && findRoot(from) !== findRoot(to)) unionFind.set(findRoot(to), findRoot(from))
  }
  return [...Map.groupBy(nodes, findRoot).values()]
}

export function withFansMarked(edges: Edge[]): Edge[] {
  const fans = (['from', 'to'] as const).flatMap((end) =>
    [
      ...Map.groupBy(
        edges.filter(({ look, rows }) => look && !rows),
        (edge) => `${edge[end]} ${edge.look}`,
      ).values(),
    ].filter(({ length }) => length > 1),
  )
  const marked = new Set(fans.flat())
  return edges.map((edge) => (marked.has(edge) ? { ...edge, isInFan: true } : edge))
}

/** The length that an edge needs beyond its label and the usual gap. */
export const extraLengthOf = ({ isInFan, label, leg, endRoom = 0 }: Edge): number =>
  endRoom + (isInFan ? (label ? leg + 16 : leg) : 0)

/** The edges that have both ends among `nodes`, at any depth. */
export function edgesWithin(nodes: Node[], edges: Edge[]): Edge[] {
  const ids = new Set(flatten(nodes).map(({ id }) => id))
  return edges.filter(({ from, to }) => ids.has(from) && ids.has(to))
}
