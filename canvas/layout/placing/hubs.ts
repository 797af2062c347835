import type { Node } from '../graph.ts'
import type { Edge } from '../link.ts'

/** More arrows than this crowd a shape of the usual size. */
const HUB_DEGREE = 6
/** How much of a hub's width and height each of its arrows is given. */
const PER_ARROW = { w: 24, h: 12 }
const LARGEST = { w: 1800, h: 900 }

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
      Math.max(node[name], Math.min(LARGEST[name], Math.ceil((degree * PER_ARROW[name]) / 8) * 8))
    return { ...node, w: side('w'), h: side('h') }
  }
  return nodes.map(grown)
}
