import type { Node } from '../graph.ts'
import type { Edge } from '../link.ts'

/** More arrows than this crowd a shape of the usual size. */
const HUB_DEGREE = 6
/** Pixels of width and height that a hub gets for each of its arrows. */
const PER_ARROW = { w: 24, h: 12 }
const LARGEST = { w: 1800, h: 900 }
/** A hub's size is rounded up to a multiple of this many pixels. */
const SIZE_STEP = 8

const degreesOf = (edges: Edge[]): Map<string, string[]> =>
  Map.groupBy(
    edges.flatMap(({ from, to }) => [from, to]),
    (end) => end,
  )

export const hasHub = (edges: Edge[]): boolean =>
  [...degreesOf(edges).values()].some((all) => all.length > HUB_DEGREE)

/** Makes the shapes that have many arrows larger, so that each arrow has a place of its own on them. */
export function withHubsGrown(nodes: Node[], edges: Edge[]): Node[] {
  const degrees = degreesOf(edges)
  const grown = (node: Node): Node => {
    if (node.children) return { ...node, children: node.children.map(grown) }
    const degree = degrees.get(node.id)?.length ?? 0
    if (!node.canGrow || degree <= HUB_DEGREE) return node
    const side = (name: 'w' | 'h'): number =>
      Math.max(
        node[name],
        Math.min(LARGEST[name], Math.ceil((degree * PER_ARROW[name]) / SIZE_STEP) * SIZE_STEP),
      )
    return { ...node, w: side('w'), h: side('h') }
  }
  return nodes.map(grown)
}
