import { sortedBy, sum } from '../../../protocol/lists.ts'
import { area, bottom, type Point, type Rect, right, type Size, union } from '../../../shapes/geometry.ts'

/** The target ratio of width to height, which suits a screen or a slide. */
export const ASPECT = 1.6
/** A layout up to this many pixels high is readable without zooming, so a smaller one scores no better. */
export const READABLE_HEIGHT = 700

/** The pixels of height that a screen needs to show all of something. */
export const zoomOf = ({ w, h }: Size): number => Math.max(w / ASPECT, h)

/** Up to this many rectangles are packed tightly instead of in rows, if only some are over `TALL` pixels high. */
const MAX_TIGHT_PACKED = 40
const TALL = 320
/** So few and narrow rectangles read best in one row. */
const SINGLE_ROW = { count: 3, width: 900 }

type Packed = Size & { points: Point[] }

/** Packs rectangles into a block whose ratio of width to height is about `aspect`, or that is `width` wide at most. They keep their order. */
export function pack(sizes: Size[], gap: number, aspect = ASPECT, width?: number): Packed {
  if (width) return inRows(sizes, gap, aspect, width)
  const heights = sizes.map(({ h }) => h)
  const isUneven =
    aspect === ASPECT &&
    sizes.length <= MAX_TIGHT_PACKED &&
    Math.max(...heights) > Math.max(TALL, 2 * Math.min(...heights))
  return isUneven ? packTightly(sizes, gap) : inRows(sizes, gap, aspect)
}

/** In rows, where one goes under the one before it if the row is tall enough. Of all widths of row, the best for a screen wins. */
function packTightly(sizes: Size[], gap: number): Packed {
  const within = (width: number): Packed => {
    const rects: Rect[] = []
    let row = { x: 0, y: 0, w: -gap, h: 0 }
    for (const { w, h } of sizes) {
      const last = rects.at(-1)
      const isUnder = last && bottom(last) + gap + h <= bottom(row) && last.x + w <= width
      if (!isUnder && right(row) + gap + w > width) row = { x: 0, y: bottom(row) + gap, w: -gap, h: 0 }
      rects.push({
        ...(isUnder ? { x: last.x, y: bottom(last) + gap } : { x: right(row) + gap, y: row.y }),
        w,
        h,
      })
      row = union([{ x: 0, y: row.y }, { x: Math.max(0, right(row)), y: bottom(row) }, rects.at(-1)!])
    }
    const { w, h } = union(rects)
    return { w, h, points: rects }
  }
  const widest = Math.max(...sizes.map(({ w }) => w))
  const widths = sizes.map((_, i) => Math.max(widest, sum(sizes.slice(0, i + 1).map(({ w }) => w + gap))))
  return sortedBy(widths.map(within), (block) => zoomOf(block) + (block.w + block.h) / 4)[0]!
}

function inRows(sizes: Size[], gap: number, aspect: number, width?: number): Packed {
  const padded = sizes.map(({ w, h }) => ({ w: w + gap, h: h + gap }))
  const widest = padded.reduce((most, { w }) => Math.max(most, w), 0)
  const ideal = Math.sqrt(sum(padded.map(area)) * aspect)
  const total = sum(padded.map(({ w }) => w))
  const rowWidth = width
    ? Math.max(widest, width + gap)
    : sizes.length <= SINGLE_ROW.count && total < SINGLE_ROW.width && aspect >= 1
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
