import { sortedBy } from '../../../protocol/lists.ts'
import {
  area,
  gaps,
  grown,
  overlaps,
  shifted,
  union,
  type Point,
  type Rect,
} from '../../../shapes/geometry.ts'
import { GAP, type Node, type PlacedGroup } from '../graph.ts'
import type { Edge } from '../link.ts'
import { blockOf } from './layered.ts'

/** Small adjustments to a finished layout. */

/** The most pixels that a shape moves to straighten an arrow between two rows. */
const MOST_NUDGE = 48

/** Moves shapes a little up or down, so that arrows between rows run straight where they would have a small step. */
export function withRowsLevel(block: PlacedGroup, nodes: Node[], edges: Edge[]): PlacedGroup {
  const { rects } = block
  const free = new Set(nodes.flatMap(({ id, children }) => (children ? [] : id)))
  const stepOf = ({ from, to, rows }: Edge): number => {
    const [a, b] = [rects.get(from)!, rects.get(to)!]
    const isAbreast = rows?.from !== undefined && rows.to !== undefined && gaps(a, b).x > 0
    return isAbreast ? a.y + rows.from! * a.h - b.y - rows.to! * b.h : Infinity
  }
  const stepped = edges.filter((edge) => Math.abs(stepOf(edge)) <= MOST_NUDGE)
  if (stepped.length === 0) return block
  for (const edge of sortedBy(stepped, ({ from }) => rects.get(from)!.x)) {
    const step = stepOf(edge)
    for (const [id, by] of Math.abs(step) > MOST_NUDGE
      ? []
      : ([
          [edge.to, step],
          [edge.from, -step],
        ] as const)) {
      const moved = shifted(rects.get(id)!, { x: 0, y: by })
      if (
        !free.has(id) ||
        [...rects].some(([other, rect]) => other !== id && overlaps(grown(moved, GAP), rect))
      )
        continue
      rects.set(id, moved)
      free.delete(edge.from)
      free.delete(edge.to)
      break
    }
  }
  return blockOf(nodes, rects)
}

/** Adds a legend at the corner of a layout where it enlarges the picture least. */
export function withLegend(block: PlacedGroup, { id, w, h }: Node): PlacedGroup {
  const taken = [...block.rects.values()].map((rect) => grown(rect, GAP))
  const [left, right] = [0, block.w - w].map((x) => ({ x, y: block.h - h, w, h })) as [Rect, Rect]
  const slid = (spot: Rect, step: Point): Rect => {
    while (taken.some((rect) => overlaps(rect, spot))) spot = shifted(spot, step)
    return spot
  }
  const spots = [
    slid(left, { x: 0, y: GAP / 2 }),
    slid(right, { x: 0, y: GAP / 2 }),
    slid(right, { x: GAP / 2, y: 0 }),
  ]
  const wholeWith = (spot: Rect): Rect => union([{ ...block, x: 0, y: 0 }, spot])
  const [best] = sortedBy(spots, (spot) => area(wholeWith(spot)))
  const whole = wholeWith(best!)
  const rects = [...block.rects, [id, best!] as const].map(
    ([key, rect]) => [key, shifted(rect, { x: -whole.x, y: -whole.y })] as const,
  )
  return { w: whole.w, h: whole.h, rects: new Map(rects) }
}
