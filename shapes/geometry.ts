/** Plain rectangles and polylines, which unlike tldraw's `Box` and `Vec` survive JSON and RPC. */

export interface Point {
  x: number
  y: number
}

export interface Size {
  w: number
  h: number
}

export interface Rect extends Point, Size {}

export const right = (r: Rect): number => r.x + r.w
export const bottom = (r: Rect): number => r.y + r.h
export const center = (r: Rect): Point => ({ x: r.x + r.w / 2, y: r.y + r.h / 2 })
export const area = (r: Size): number => r.w * r.h
export const rectOf = ({ x, y, w, h }: Rect): Rect => ({ x, y, w, h })
export const around = ({ x, y }: Point, { w, h }: Size): Rect => ({ x: x - w / 2, y: y - h / 2, w, h })
export const grown = (r: Rect, by: number): Rect => ({
  x: r.x - by,
  y: r.y - by,
  w: r.w + 2 * by,
  h: r.h + 2 * by,
})
export const shifted = (r: Rect, by: Point): Rect => ({ x: r.x + by.x, y: r.y + by.y, w: r.w, h: r.h })
export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)
export const between = (a: Point, b: Point, t: number): Point => ({
  x: a.x + (b.x - a.x) * t,
  y: a.y + (b.y - a.y) * t,
})

/** Whether the insides meet: rectangles that only touch do not overlap. */
export const overlaps = (a: Rect, b: Rect): boolean =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h

export const contains = (outer: Rect, inner: Rect): boolean =>
  outer.x <= inner.x && outer.y <= inner.y && right(outer) >= right(inner) && bottom(outer) >= bottom(inner)

export const holdsPoint = (r: Rect, p: Point): boolean =>
  p.x >= r.x && p.x <= right(r) && p.y >= r.y && p.y <= bottom(r)

/** The gaps between two rectangles along x and along y; zero where they share a range. */
export const gaps = (a: Rect, b: Rect): Point => ({
  x: Math.max(0, a.x - right(b), b.x - right(a)),
  y: Math.max(0, a.y - bottom(b), b.y - bottom(a)),
})

export function union(parts: Iterable<Rect | Point>): Rect {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const part of parts) {
    minX = Math.min(minX, part.x)
    minY = Math.min(minY, part.y)
    maxX = Math.max(maxX, 'w' in part ? right(part) : part.x)
    maxY = Math.max(maxY, 'h' in part ? bottom(part) : part.y)
  }
  return { x: minX, y: minY, w: maxX - minX, h: maxY - minY }
}

/** The corners, clockwise from the top left, with the first repeated at the end. */
export const outlineOf = ({ x, y, w, h }: Rect): Point[] => [
  { x, y },
  { x: x + w, y },
  { x: x + w, y: y + h },
  { x, y: y + h },
  { x, y },
]

export const segmentsOf = (path: Point[]): [Point, Point][] =>
  path.slice(1).map((point, i) => [path[i]!, point])

export const lengthOf = (path: Point[]): number =>
  path.reduce((sum, point, i) => (i ? sum + distance(path[i - 1]!, point) : 0), 0)

export function segmentHits(a: Point, b: Point, r: Rect): boolean {
  if (Math.max(a.x, b.x) <= r.x || Math.min(a.x, b.x) >= right(r)) return false
  if (Math.max(a.y, b.y) <= r.y || Math.min(a.y, b.y) >= bottom(r)) return false
  // Their bounds overlap, so it misses only if the whole rectangle is on one side of its line.
  const dx = b.x - a.x
  const dy = b.y - a.y
  const side = dx * (r.y + r.h / 2 - a.y) - dy * (r.x + r.w / 2 - a.x)
  return Math.abs(side) * 2 < Math.abs(dx) * r.h + Math.abs(dy) * r.w
}

export const pathHits = (path: Point[], r: Rect): boolean =>
  path.some((point, i) => i > 0 && segmentHits(path[i - 1]!, point, r))

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)

/** Whether two segments pass through each other. Meeting at an end is not crossing. */
export const segmentsCross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0

export const pathsCross = (one: Point[], other: Point[]): boolean =>
  segmentsOf(one).some(([a, b]) => segmentsOf(other).some(([c, d]) => segmentsCross(a, b, c, d)))

/** Whether one shape is drawn round another on purpose, as a backdrop. */
export const surrounds = (outer: Rect, inner: Rect): boolean =>
  contains(grown(outer, 3), inner) && area(outer) > 1.5 * area(inner)
