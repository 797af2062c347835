import {
  between,
  center,
  distance,
  grown,
  holdsPoint,
  outlineOf,
  type Point,
  segmentsOf,
} from '../../../shapes/geometry.ts'
import { elbowPath, portPoint } from './elbow-path.ts'
import { type End, type Form, isVerticalSide, type Link, type Port } from '../link.ts'

/** An arc is approximated by this many chords, or more if it would stray over `SAG` pixels from them. */
const ARC_STEPS = 12
const SAG = 2

/** The line that tldraw draws for a form, from outline to outline. */
export function pathOf({ from, to, leg, standoff }: Link, form: Form): Point[] | undefined {
  let path: Point[] | undefined
  if (form.kind === 'elbow') {
    path = elbowPath(from, to, form, leg)
    if (path && from.hull) path[0] = meet(path[1]!, anchorPoint(from, form.from), from) ?? path[0]!
    if (path && to.hull)
      path[path.length - 1] = meet(path.at(-2)!, anchorPoint(to, form.to), to) ?? path.at(-1)!
  } else if (form.ends) return arcThrough(...form.ends, form.bend)
  else {
    path = leaving(
      leaving(arcThrough(center(from), center(to), form.bend), from).toReversed(),
      to,
    ).toReversed()
  }
  if (!path || path.length < 2) return undefined
  path[0] = towards(path[0]!, path[1]!, standoff[0])
  path[path.length - 1] = towards(path.at(-1)!, path.at(-2)!, standoff[1])
  return path
}

/**
 * A port as a binding's `normalizedAnchor`. tldraw derives the side from it, and ends the arrow where the
 * line to it meets the outline. So in a shape that does not fill its bounds, it has to be well inside.
 */
export function anchorOf({ hull }: End, { side, at }: Port): Point {
  const reach = hull ? Math.abs(at - 0.5) + 0.01 : 0.5
  const depth = side === 'left' || side === 'top' ? 0.5 - reach : 0.5 + reach
  return isVerticalSide(side) ? { x: depth, y: at } : { x: at, y: depth }
}

/** The point on a shape's outline that a port comes to. */
export const pointOnOutline = (end: End, port: Port): Point =>
  meet(portPoint(grown(end, 1), port), anchorPoint(end, port), end) ?? portPoint(end, port)

function anchorPoint(end: End, port: Port): Point {
  const { x, y } = anchorOf(end, port)
  return { x: end.x + end.w * x, y: end.y + end.h * y }
}

const towards = (a: Point, b: Point, by: number): Point =>
  between(a, b, Math.min(0.5, by / (distance(a, b) || 1)))

const hullOf = (end: End): Point[] => (end.hull ? [...end.hull, end.hull[0]!] : outlineOf(end))

/** Where the segment from `outside` to `inside` first meets a shape's outline. */
function meet(outside: Point, inside: Point, end: End): Point | undefined {
  const dx = inside.x - outside.x
  const dy = inside.y - outside.y
  let first = Infinity
  for (const [c, d] of segmentsOf(hullOf(end))) {
    const across = dx * (d.y - c.y) - dy * (d.x - c.x)
    const t = ((c.x - outside.x) * (d.y - c.y) - (c.y - outside.y) * (d.x - c.x)) / across
    const u = ((c.x - outside.x) * dy - (c.y - outside.y) * dx) / across
    if (t >= 0 && t <= 1 && u >= -1e-9 && u <= 1 + 1e-9) first = Math.min(first, t)
  }
  return first <= 1 ? between(outside, inside, first) : undefined
}

/** Clips off the start of a path that lies inside a shape. */
function leaving(path: Point[], end: End): Point[] {
  const out = path.findIndex((point) => !holdsPoint(end, point))
  if (out === 0) return path
  for (let i = out; i > 0; i--) {
    const exit = meet(path[i]!, path[i - 1]!, end)
    if (exit) return [exit, ...path.slice(i)]
  }
  return []
}

/** tldraw's arc: the circle through both ends and the point `bend` to the side of their middle. */
function arcThrough(a: Point, b: Point, bend: number): Point[] {
  const half = distance(a, b) / 2
  if (bend === 0 || half === 0) return [a, b]
  const along = { x: (b.x - a.x) / (2 * half), y: (b.y - a.y) / (2 * half) }
  const mid = between(a, b, 0.5)
  const radius = (half * half + bend * bend) / (2 * bend)
  const sweep = 2 * Math.atan(bend / half)
  const steps = Math.max(ARC_STEPS, Math.ceil(Math.abs(sweep) * Math.sqrt(Math.abs(radius) / (2 * SAG))))
  return Array.from({ length: steps + 1 }, (_, i) => {
    const angle = sweep * ((2 * i) / steps - 1)
    const forward = radius * Math.sin(angle)
    const aside = bend - radius * (1 - Math.cos(angle))
    return { x: mid.x + along.x * forward - along.y * aside, y: mid.y + along.y * forward + along.x * aside }
  })
}
