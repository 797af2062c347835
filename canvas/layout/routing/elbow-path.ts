import { bottom, distance, type Point, type Rect, right } from '../../../shapes/geometry.ts'
import { type ElbowForm, isVerticalSide, type Port, type Side } from '../link.ts'

/**
 * Computes tldraw's path for an elbow arrow without an editor, so that hundreds of forms can be scored for
 * each arrow. Only tldraw's simpler routes are covered, and a test compares them with the real ones.
 * Coordinates are transformed so that the arrow leaves rightwards and enters from the left, top or right.
 */

interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

/** Below twice this gap, tldraw finds no room for a turn between two shapes. */
const minLegOf = (leg: number): number => leg * 0.46

export function portPoint(r: Rect, { side, at }: Port): Point {
  if (isVerticalSide(side)) return { x: side === 'left' ? r.x : right(r), y: r.y + r.h * at }
  return { x: r.x + r.w * at, y: side === 'top' ? r.y : bottom(r) }
}

/** The path from the bounds of `from` to those of `to`, or undefined for a route that is not covered here. */
export function elbowPath(from: Rect, to: Rect, form: ElbowForm, leg: number): Point[] | undefined {
  const isLoop = from === to
  if (!isLoop && (isCrowded(from, to, form.from, leg) || isCrowded(to, from, form.to, leg))) return undefined

  const start = form.from.side
  const end = form.to.side
  const isTurn = isVerticalSide(start) !== isVerticalSide(end)
  const view = viewFrom(start, isTurn && (end === 'bottom' || end === 'right'))
  const a = view.box(from)
  const b = view.box(to)
  const p = view.point(portPoint(from, form.from))
  const q = view.point(portPoint(to, form.to))
  const geometry: ElbowGeometry = {
    a,
    b,
    p,
    q,
    leg,
    midX: middle(a.left, a.right, b.left, b.right, leg, form.mid),
    midY: middle(a.top, a.bottom, b.top, b.bottom, leg, form.mid),
  }
  const middles = (isTurn ? enterFromTop : start === end ? enterFromRight : enterFromLeft)(geometry)
  if (!middles) return undefined
  const path = withoutStraightCorners(pathVia(p, middles, q))
  // tldraw makes room for an arrowhead on too short a leg by pushing it into the shape.
  const isStubby = Math.min(distance(p, path[1]!), distance(q, path.at(-2)!)) < 2 * minLegOf(leg)
  return isStubby && path.length > 2 ? undefined : path.map(view.back)
}

interface ElbowGeometry {
  a: Box
  b: Box
  p: Point
  q: Point
  leg: number
  midX?: number
  midY?: number
}

/** Where the segments between the first and the last lie: the x of an upright one, the y of a level one, and so on. */
type Middles = number[] | undefined

function pathVia(start: Point, middles: number[], end: Point): Point[] {
  const path = [start]
  for (let i = 0; i <= middles.length; i++) {
    const { x, y } = path[i]!
    path.push(i % 2 === 0 ? { x: middles[i] ?? end.x, y } : { x, y: middles[i] ?? end.y })
  }
  path.push(end)
  return path
}

function enterFromLeft({ a, b, leg, midX, midY }: ElbowGeometry): Middles {
  if (b.left > a.right) return midX === undefined ? undefined : [midX]
  return midY === undefined ? undefined : [a.right + leg, midY, b.left - leg]
}

function enterFromTop({ a, b, p, q, leg, midX, midY }: ElbowGeometry): Middles {
  if (p.y < b.top - leg && q.x > a.right + leg) return []
  if (b.left > a.right) return midX === undefined ? undefined : [midX, b.top - leg]
  if (b.top <= a.bottom || q.x >= a.right + leg || midY === undefined) return undefined
  return [a.right + leg, midY]
}

function enterFromRight({ a, b, p, q, leg, midX }: ElbowGeometry): Middles {
  const clears = (y: number, box: Box): boolean => y > box.bottom + leg || y < box.top - leg
  const outside = Math.max(a.right, b.right) + leg
  const isAhead = b.left > a.right
  if ((!isAhead || clears(p.y, b)) && (b.right > a.left || clears(q.y, a))) return [outside]
  if (midX === undefined) return undefined
  // One shape is in the way of the other's leg, and the arrow goes round it on the shorter side.
  const round = isAhead ? b : a
  const via = (y: number): number => Math.abs(p.y - y) + Math.abs(q.y - y)
  const lead = via(round.top - leg) - via(round.bottom + leg)
  if (Math.abs(lead) < 1) return undefined
  const y = lead > 0 ? round.bottom + leg : round.top - leg
  return isAhead ? [midX, y, outside] : [outside, y, midX]
}

/** Where `elbowMidPoint` puts the middle segment, between two shapes' ranges on one axis. */
function middle(
  aLow: number,
  aHigh: number,
  bLow: number,
  bHigh: number,
  leg: number,
  t: number,
): number | undefined {
  const room = 2 * minLegOf(leg)
  if (bLow - aHigh > room) return aHigh + leg + (bLow - aHigh - 2 * leg) * t
  if (aLow - bHigh > room) return aLow - leg - (aLow - bHigh - 2 * leg) * t
  return undefined
}

/** Whether the other shape is so close beside this side that tldraw may pick another. */
function isCrowded(shape: Rect, other: Rect, port: Port, leg: number): boolean {
  const view = viewFrom(port.side, false)
  const a = view.box(shape)
  const b = view.box(other)
  if (a.right < b.left - 2 * minLegOf(leg) || a.right > b.right) return false
  const { y } = view.point(portPoint(shape, port))
  const [low, high] = [b.top - leg, b.bottom + leg]
  return (y >= low && y <= high) || (a.top <= low && a.bottom >= high)
}

/** The page turned and mirrored so that `side` faces right. */
function viewFrom(
  side: Side,
  isMirrored: boolean,
): { point(p: Point): Point; back(p: Point): Point; box(r: Rect): Box } {
  const sx = side === 'left' || side === 'top' ? -1 : 1
  const sy = isMirrored ? -1 : 1
  const swaps = !isVerticalSide(side)
  const point = ({ x, y }: Point): Point => (swaps ? { x: y * sx, y: x * sy } : { x: x * sx, y: y * sy })
  return {
    point,
    back: ({ x, y }) => (swaps ? { x: y * sy, y: x * sx } : { x: x * sx, y: y * sy }),
    box(r) {
      const one = point(r)
      const other = point({ x: right(r), y: bottom(r) })
      return {
        left: Math.min(one.x, other.x),
        top: Math.min(one.y, other.y),
        right: Math.max(one.x, other.x),
        bottom: Math.max(one.y, other.y),
      }
    },
  }
}

/** A Z whose two legs are in line is a straight line. */
function withoutStraightCorners(path: Point[]): Point[] {
  const [p, q] = [path[0]!, path.at(-1)!]
  return path.length === 4 && Math.abs(p.y - q.y) < 0.01 && path[1]!.x < q.x ? [p, q] : path
}
