import {
  area,
  around,
  bottom,
  center,
  grown,
  holdsPoint,
  type Point,
  type Rect,
  right,
  segmentsOf,
  union,
} from '../../shapes/geometry.ts'
import { type Entry, isSolid } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'

/** A pen stroke interpreted as a mark on other shapes. */

export interface Mark {
  verb: 'circles' | 'underlines' | 'crosses out' | 'highlights'
  targets: Entry[]
}

/** How far below a shape a line still underlines it. */
const REACH = 32
/** The angle that a stroke must sweep to circle a shape. Hand-drawn loops are often left open. */
const LEAST_TURN = 0.8 * 2 * Math.PI

export const isStroke = ({ type }: Entry): boolean => type === 'pen' || type === 'highlight'

/** `path` has evenly spaced points, so a share of its points is that share of its length. */
export function markOf(outline: Outline, stroke: Entry, path: Point[]): Mark | undefined {
  if (path.length < 2) return undefined
  const bounds = union(path)
  const near = outline.near(stroke.page, grown(bounds, REACH)).toSorted((a, b) => a.y - b.y || a.x - b.x)
  const solids = near.filter(isSolid)

  const circled = near.filter(
    (entry) => (isSolid(entry) || entry.type === 'frame') && circles(path, bounds, entry),
  )
  if (circled.length > 0) {
    const isOutermost = (entry: Entry): boolean =>
      !outline.ancestorsOf(entry).some((each) => circled.includes(each))
    return { verb: 'circles', targets: circled.filter(isOutermost) }
  }

  const struck = solids.filter((entry) => strikes(path, entry))
  // A line that passes through a shape on its way elsewhere is not about that shape.
  const onThem = path.filter((point) => struck.some((entry) => holdsPoint(grown(entry, REACH / 2), point)))
  if (onThem.length > 0.6 * path.length)
    return { verb: stroke.type === 'highlight' ? 'highlights' : 'crosses out', targets: struck }

  const isLevel = bounds.h <= Math.max(8, 0.2 * bounds.w)
  const underlined = isLevel
    ? solids.filter((entry) => facesOf(entry).some((face) => isUnder(bounds, face)))
    : []
  const covered = underlined.reduce((sum, entry) => sum + shared(bounds, entry).w, 0)
  return covered > 0.4 * bounds.w ? { verb: 'underlines', targets: underlined } : undefined
}

/** A mark may be aimed at a shape, or at the text in it. */
const facesOf = (entry: Entry): Rect[] => (entry.label ? [entry, entry.label] : [entry])
const coreOf = (face: Rect): Rect => around(center(face), { w: face.w / 2, h: face.h / 2.5 })

function shared(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)]
  return {
    x,
    y,
    w: Math.max(0, Math.min(right(a), right(b)) - x),
    h: Math.max(0, Math.min(bottom(a), bottom(b)) - y),
  }
}

function circles(path: Point[], bounds: Rect, entry: Entry): boolean {
  const { x, y } = center(entry)
  const turn = segmentsOf(path).reduce((sum, [a, b]) => {
    const [ax, ay, bx, by] = [a.x - x, a.y - y, b.x - x, b.y - y]
    return sum + Math.atan2(ax * by - ay * bx, ax * bx + ay * by)
  }, 0)
  const isRound = (face: Rect): boolean =>
    area(shared(bounds, face)) >= 0.7 * area(face) && !path.some((point) => holdsPoint(coreOf(face), point))
  return Math.abs(turn) >= LEAST_TURN && facesOf(entry).some(isRound)
}

const strikes = (path: Point[], entry: Entry): boolean =>
  facesOf(entry).some((face) => {
    if (!path.some((point) => holdsPoint(coreOf(face), point))) return false
    const { w, h } = union(path.filter((point) => holdsPoint(face, point)))
    return w >= 0.6 * face.w || (h >= 0.7 * face.h && w >= 0.25 * face.w)
  })

function isUnder(line: Rect, face: Rect): boolean {
  const drop = center(line).y - bottom(face)
  return drop >= -Math.min(0.3 * face.h, REACH / 2) && drop <= REACH && shared(line, face).w >= 0.4 * face.w
}
