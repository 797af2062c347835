import { sum } from '../../../protocol/lists.ts'
import {
  area,
  bottom,
  grown,
  overlaps,
  type Point,
  type Rect,
  right,
  type Size,
  union,
} from '../../../shapes/geometry.ts'

/** The target ratio of width to height, which suits a screen or a slide. */
export const ASPECT = 1.6
/** A layout up to this many pixels high is readable without zooming, so a smaller one scores no better. */
export const READABLE_HEIGHT = 700

/** Up to this many rectangles are packed tightly instead of in rows, if only some are over `TALL` pixels high. */
const MAX_TIGHT_PACKED = 40
const TALL = 320
/** So few and narrow rectangles read best in one row. */
const SINGLE_ROW = { count: 3, width: 900 }

type Packed = Size & { points: Point[] }

/** Packs rectangles into a block whose ratio of width to height is about `aspect`. */
export function pack(sizes: Size[], gap: number, aspect = ASPECT): Packed {
  const heights = sizes.map(({ h }) => h)
  const isUneven =
    aspect === ASPECT &&
    sizes.length <= MAX_TIGHT_PACKED &&
    Math.max(...heights) > Math.max(TALL, 2 * Math.min(...heights))
  return isUneven ? packTightly(sizes, gap) : inRows(sizes, gap, aspect)
}

/** Greedy, tallest first: each goes right of or below an earlier one, wherever the whole best fits a screen. */
function packTightly(sizes: Size[], gap: number): Packed {
  const rects = new Map<Size, Rect>()
  for (const size of sizes.toSorted((a, b) => b.h - a.h)) {
    const placed = [...rects.values()]
    const costOf = (rect: Rect): number => {
      const { w, h } = union([...placed, rect])
      // The zoom needed matters most, then the perimeter. Nearness to the origin breaks ties.
      return Math.max(w / ASPECT, h) + (w + h) / 4 + (rect.x + rect.y) / 100
    }
    const [best] = placed
      .flatMap((r) => [
        { x: right(r) + gap, y: r.y },
        { x: r.x, y: bottom(r) + gap },
        { x: right(r) + gap, y: 0 },
      ])
      .map((point) => ({ ...point, w: size.w, h: size.h }))
      .filter((rect) => !placed.some((other) => overlaps(grown(other, gap - 1), rect)))
      .toSorted((a, b) => costOf(a) - costOf(b))
    rects.set(size, best ?? { x: 0, y: 0, w: size.w, h: size.h })
  }
  const { w, h } = union(rects.values())
  return { w, h, points: sizes.map((size) => rects.get(size)!) }
}

function inRows(sizes: Size[], gap: number, aspect: number): Packed {
  const padded = sizes.map(({ w, h }) => ({ w: w + gap, h: h + gap }))
  const widest = padded.reduce((most, { w }) => Math.max(most, w), 0)
  const ideal = Math.sqrt(sum(padded.map(area)) * aspect)
  const total = sum(padded.map(({ w }) => w))
  const rowWidth =
    sizes.length <= SINGLE_ROW.count && total < SINGLE_ROW.width && aspect >= 1
      ? total
      : Math.max(widest, ideal + widest / 2)

  const block = { w: 0, h: 0, points: [] as Point[] }
  let cursor = { x: 0, y: 0 }
  for (const { w, h } of padded) {
    if (cursor.x + w > rowWidth) cursor = { x: 0, y: block.h + gap }
    block.points.push(cursor)
    block.w = Math.max(block.w, cursor.x + w - gap)
    block.h = Math.max(block.h, cursor.y + h - gap)
    cursor = { x: cursor.x + w, y: cursor.y }
  }
  return block
}
