import { around, center, shifted, type Size } from '../../../shapes/geometry.ts'
import type { PlacedGroup, Node } from '../graph.ts'
import type { Edge } from '../link.ts'
import { BARE_LENGTH } from '../../../shapes/arrows/label-width.ts'

/** In pixels: room for a loop over or under its shape, and for one at the side with its label. */
const LOOP = { height: 32, minWidth: 64, labelGap: 8 }
/** The share of a shape's width that a loop can span. See `reachOf`. */
const LOOP_SPAN = { rectangle: 0.8, other: 0.44 }

/** Pads the nodes that need space around them, as for a self-loop. `unpad` restores their sizes after the layout. */
export function withMargins(
  nodes: Node[],
  edges: Edge[],
): { padded: Node[]; unpad(block: PlacedGroup): PlacedGroup } {
  const loops = Map.groupBy(
    edges.filter(({ from, to }) => from === to),
    ({ from }) => from,
  )
  const sizes = new Map<string, Size & { drop: number }>()
  const enlarged = (node: Node): Node => {
    if (node.children) return { ...node, children: node.children.map(enlarged) }
    const forLoops = marginForLoops(node, loops.get(node.id) ?? [])
    const [w, h] = (['w', 'h'] as const).map((side) =>
      Math.ceil(Math.max(forLoops[side], node.margin?.[side] ?? 0)),
    ) as [number, number]
    // Padding on one side puts a waist in the middle, where the layout lines it up with its neighbours.
    const drop = node.waist ? Math.round(node.h * (1 - node.waist[0] - node.waist[1])) : 0
    if (w + h === 0 && drop === 0) return node
    sizes.set(node.id, { w: node.w, h: node.h, drop })
    return { ...node, w: node.w + 2 * w, h: node.h + 2 * h + Math.abs(drop) }
  }
  return {
    padded: nodes.map(enlarged),
    unpad(block) {
      for (const [id, size] of sizes)
        block.rects.set(id, shifted(around(center(block.rects.get(id)!), size), { x: 0, y: size.drop / 2 }))
      return block
    },
  }
}

/** An unlabelled loop, or one whose label fits its length, goes over or under. Any other goes to the side. */
function marginForLoops(node: Node, loops: Edge[]): Size {
  if (loops.length === 0) return { w: 0, h: 0 }
  const widest = Math.max(...loops.map(({ label }) => label?.w ?? 0))
  const isFlat =
    widest === 0 ||
    (loops.length === 1 &&
      widest + BARE_LENGTH < node.w * (node.hull ? LOOP_SPAN.other : LOOP_SPAN.rectangle))
  return isFlat
    ? { w: 0, h: LOOP.height }
    : { w: Math.max(widest, LOOP.minWidth) + LOOP.labelGap, h: loops.length > 2 ? LOOP.height : 0 }
}
