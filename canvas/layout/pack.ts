import { area, type Point, type Size } from '../geometry.ts'

/** A shape that suits a screen or a slide. */
export const ASPECT = 1.6

/** Sets rectangles in rows, in the order given, to make a block of about `ASPECT`. */
export function pack(sizes: Size[], gap: number, aspect = ASPECT): Size & { points: Point[] } {
  const padded = sizes.map(({ w, h }) => ({ w: w + gap, h: h + gap }))
  const widest = padded.reduce((most, { w }) => Math.max(most, w), 0)
  const ideal = Math.sqrt(padded.reduce((sum, size) => sum + area(size), 0) * aspect)
  // A few small things read best in one row.
  const total = padded.reduce((sum, { w }) => sum + w, 0)
  const rowWidth =
    sizes.length <= 3 && total < 900 && aspect >= 1 ? total : Math.max(widest, ideal + widest / 2)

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
