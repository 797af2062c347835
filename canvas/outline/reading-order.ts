import type { Rect } from '../../shapes/geometry.ts'

/** Row by row, and from left to right. A box is in a row if its top is above the middle of the row's first. */
export function inReadingOrder<Box extends Rect>(boxes: Box[]): Box[] {
  const rows: Box[][] = []
  for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0]
    if (first && box.y < first.y + first.h / 2) rows.at(-1)!.push(box)
    else rows.push([box])
  }
  return rows.flatMap((row) => row.toSorted((a, b) => a.x - b.x))
}
