import { area, around, gaps, type Point } from '../../shapes/geometry.ts'
import { type Arrow, type Entry, isSolid } from './entry.ts'
import type { Outline } from './outline.ts'

/** How far short of a shape a hand-drawn arrow may stop and still point at it. */
const REACH = 48

/** The shapes at an arrow's two ends: those it is bound to, or else those that its ends lie on or near. */
export function likelyEnds(outline: Outline, { arrow, page }: Arrow): { from?: Entry; to?: Entry } {
  const nearest = (point: Point, except?: Entry): Entry | undefined => {
    const dot = { ...point, w: 0, h: 0 }
    const distanceTo = (entry: Entry): number => Math.hypot(gaps(entry, dot).x, gaps(entry, dot).y)
    // Prefer smaller shapes, so that a shape wins over a backdrop behind it.
    const remoteness = (entry: Entry): number => distanceTo(entry) + Math.sqrt(area(entry)) / 8
    return outline
      .near(page, around(point, { w: 2 * REACH, h: 2 * REACH }))
      .filter((entry) => isSolid(entry) && entry !== except && distanceTo(entry) <= REACH)
      .toSorted((a, b) => remoteness(a) - remoteness(b))[0]
  }
  const boundEnd = outline.get(arrow.to)
  const from = outline.get(arrow.from) ?? nearest(arrow.path[0]!, boundEnd)
  return { from, to: boundEnd ?? nearest(arrow.path.at(-1)!, from) }
}
