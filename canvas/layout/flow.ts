import type { Direction } from '../../protocol/vocabulary.ts'
import { bottom, center, gaps, type Rect, right } from '../../shapes/geometry.ts'

export const runsSideways = (direction: Direction): boolean => direction === 'right' || direction === 'left'

/** Whether it runs against the page's axes. */
export const runsBackwards = (direction: Direction): boolean => direction === 'up' || direction === 'left'

/** The direction in which most arrows point, if over `share` of them do. Each pair is an arrow's two shapes. */
export function flowOf(pairs: [Rect, Rect][], share = 0): Direction | undefined {
  const votes = { down: 0, right: 0, up: 0, left: 0 }
  for (const [from, to] of pairs) {
    const gap = gaps(from, to)
    if (gap.y > 0) votes[center(to).y > center(from).y ? 'down' : 'up']++
    if (gap.x > 0) votes[center(to).x > center(from).x ? 'right' : 'left']++
  }
  const [direction, most] = Object.entries(votes).toSorted(([, a], [, b]) => b - a)[0]!
  return most > share * pairs.length ? (direction as Direction) : undefined
}

export const leadsTowards = (from: Rect, to: Rect, direction: Direction): boolean =>
  ({
    down: to.y > bottom(from),
    up: bottom(to) < from.y,
    right: to.x > right(from),
    left: right(to) < from.x,
  })[direction]
