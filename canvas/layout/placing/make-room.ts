import { bottom, center, overlaps, type Rect, shifted, type Size } from '../../../shapes/geometry.ts'
import { type PlacedGroup, flatten, type Node } from '../graph.ts'
import type { Edge, Side } from '../link.ts'

const mirrored = (r: Rect): Rect => ({ ...r, y: -r.y - r.h })
const transposed = (r: Rect): Rect => ({ x: r.y, y: r.x, w: r.h, h: r.w })
/** The transforms that map each side to the bottom. Each is its own inverse. */
const TURNS: Record<Side, ((rect: Rect) => Rect)[]> = {
  bottom: [],
  top: [mirrored],
  right: [transposed],
  left: [transposed, mirrored],
}

/** Frees a space on one side of a node, by opening a band across the whole block, so that rows and columns stay in line. */
export function withSpaceBeside(
  block: PlacedGroup,
  graph: { nodes: Node[]; edges: Edge[] },
  id: string,
  side: Side,
  space: Size,
): PlacedGroup {
  const turned = (rect: Rect): Rect => TURNS[side].reduce((r, turn) => turn(r), rect)
  const restored = (rect: Rect): Rect => TURNS[side].reduceRight((r, turn) => turn(r), rect)
  const rects = new Map([...block.rects].map(([key, rect]) => [key, turned(rect)]))
  const anchor = rects.get(id)!
  const { w, h } = turned({ x: 0, y: 0, ...space })
  const wanted = { x: center(anchor).x - w / 2, y: bottom(anchor), w, h }
  const { moving, stretching } = splitAtBand(graph, id, (node) => rects.get(node.id)!.y >= wanted.y)
  const inTheWay = [...moving].map((key) => rects.get(key)!).filter((rect) => overlaps(rect, wanted))
  if (inTheWay.length === 0) return block

  const band = bottom(wanted) - Math.min(...inTheWay.map(({ y }) => y))
  const opened = [...rects].map(([key, rect]): [string, Rect] => {
    if (moving.has(key)) return [key, restored({ ...rect, y: rect.y + band })]
    return [key, restored(stretching.has(key) ? { ...rect, h: rect.h + band } : rect)]
  })
  // On the top and on the left, the band has pushed things past the block's corner.
  const shift = { x: side === 'left' ? band : 0, y: side === 'top' ? band : 0 }
  const growth = restored({ x: 0, y: 0, w: 0, h: band })
  return {
    w: block.w + growth.w,
    h: block.h + growth.h,
    rects: new Map(opened.map(([key, rect]) => [key, shifted(rect, shift)])),
  }
}

/**
 * Which nodes move past the new band, and which frames stretch across it. A frame that straddles the band
 * stretches only if it holds the anchor, or holds shapes beyond the band that have arrows to the outside.
 */
function splitAtBand(
  { nodes, edges }: { nodes: Node[]; edges: Edge[] },
  anchor: string,
  isBeyond: (node: Node) => boolean,
): { moving: Set<string>; stretching: Set<string> } {
  const [moving, stretching] = [new Set<string>(), new Set<string>()]
  const visit = (node: Node): void => {
    const contents = flatten(node.children ?? [])
    const inside = new Set(contents.map(({ id }) => id))
    const isTied = ({ id }: Node): boolean =>
      edges.some(({ from, to }) => (from === id && !inside.has(to)) || (to === id && !inside.has(from)))
    const follows = contents.filter(isBeyond).some(isTied)
    if (isBeyond(node) || (follows && contents.every(isBeyond)))
      for (const id of [node.id, ...inside]) moving.add(id)
    else if (follows || inside.has(anchor)) {
      stretching.add(node.id)
      node.children!.forEach(visit)
    }
  }
  nodes.forEach(visit)
  return { moving, stretching }
}
