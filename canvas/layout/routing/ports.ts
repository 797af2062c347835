import { center, gaps, type Point, type Rect } from '../../../shapes/geometry.ts'
import {
  isVerticalSide,
  OPPOSITE,
  type End,
  type Form,
  type Link,
  type Port,
  type Route,
  type Side,
} from '../link.ts'

/** The preferred port at each end of each arrow, by the arrow's id. The default is the middle of a side. */
export type PortPreferences = Record<Terminal, Map<string, Port>>

export type Terminal = 'from' | 'to'

/** How near a corner an arrow may meet a rectangle, in pixels. */
const CORNER = 12
/** How far apart the ports to try are, at the least and at the most. */
const PITCH = 16
const WIDE_PITCH = 24
/** Up to this many ports on each half of a side are `PITCH` apart. */
const CLOSE_PORTS = 12
/** `reachOf` for shapes that are not rectangles, as a share of the side. */
const REACH = { rounded: 0.32, pointed: 0.22 }
/** In pixels: the reach above and below a shape with a waist, whose top is an icon or a head. */
const NARROW = 20
/** Just under π/4, the share of its bounds that an ellipse fills. */
const ELLIPSE_FILL = 0.75

export function preferenceOf(preferences: PortPreferences, link: Link, end: Terminal, side: Side): number {
  const port = preferences[end].get(link.id)
  return link.rows?.[end] ?? (port?.side === side ? port.at : middleOf(link[end], side))
}

export const middleOf = ({ waist }: End, side: Side): number =>
  waist && isVerticalSide(side) ? (waist[0] + waist[1]) / 2 : 0.5

/** The form with each end that has a row on that row, or undefined if it cannot reach them. */
export function onRows({ rows }: Link, form: Form): Form | undefined {
  if (!rows) return form
  if (form.kind === 'arc') return undefined
  const [from, to] = (['from', 'to'] as const).map((end) =>
    rows[end] === undefined ? form[end] : isVerticalSide(form[end].side) && { ...form[end], at: rows[end] },
  )
  return from && to ? { ...form, from, to } : undefined
}

/** How far from the middle of a side a port may be. Further out, an arrow would glance off a round or pointed shape. */
export function reachOf(end: End, side: Side): number {
  if (end.waist && isVerticalSide(side)) return REACH.rounded * (end.waist[1] - end.waist[0])
  if (end.waist) return Math.min(REACH.pointed, NARROW / end.w)
  if (end.hull) return isRounded(end, end.hull) ? REACH.rounded : REACH.pointed
  return Math.max(0, 0.5 - CORNER / (isVerticalSide(side) ? end.h : end.w))
}

export const isDiamond = (end: End): boolean =>
  !!end.hull?.every(
    ({ x, y }) => Math.abs(x - center(end).x) / end.w + Math.abs(y - center(end).y) / end.h < 0.51,
  )

/** Whether an outline fills as much of its bounds as an ellipse does. */
function isRounded(bounds: Rect, hull: Point[]): boolean {
  const twice = hull.reduce((sum, a, i) => sum + a.x * hull.at(i - 1)!.y - a.y * hull.at(i - 1)!.x, 0)
  return Math.abs(twice) / 2 > ELLIPSE_FILL * bounds.w * bounds.h
}

/** Evenly spaced ports over a side. */
export function portsAlong(end: End, side: Side): number[] {
  const reach = reachOf(end, side)
  const room = reach * (isVerticalSide(side) ? end.h : end.w)
  const each = Math.min(Math.max(CLOSE_PORTS, Math.floor(room / WIDE_PITCH)), Math.floor(room / PITCH))
  const middle = middleOf(end, side)
  return each === 0
    ? [middle - reach, middle, middle + reach]
    : Array.from({ length: 2 * each + 1 }, (_, i) => middle + ((i - each) / each) * reach)
}

/** The side of `from` that faces `to`. Where two do, the one along the flow. */
export function facingSide(from: Rect, to: Rect, flow: Side): Side {
  const gap = gaps(from, to)
  const isHorizontalFlow = gap.x > 0 && gap.y > 0 ? isVerticalSide(flow) : gap.x > gap.y
  if (isHorizontalFlow) return center(to).x > center(from).x ? 'right' : 'left'
  return center(to).y > center(from).y ? 'bottom' : 'top'
}

/**
 * Spreads the arrows that share a side evenly over it, in the order that keeps them from crossing there.
 * The sides are those of `routes`, or for an arrow with no route yet, those that face each other.
 */
export function spreadPorts(links: Link[], routes: Map<string, Route>, flow: Side): PortPreferences {
  const ends = links.flatMap((link) => {
    const route = routes.get(link.id)
    if (route?.form.kind === 'arc' || link.from === link.to) return []
    const facing = facingSide(link.from, link.to, flow)
    return (['from', 'to'] as const).map((end) => {
      const port = route?.form.kind === 'elbow' ? route.form[end] : undefined
      const side = port?.side ?? (end === 'from' ? facing : OPPOSITE[facing])
      const other = center(link[end === 'from' ? 'to' : 'from'])
      const own = center(link[end])
      const [aside, ahead] = isVerticalSide(side) ? (['y', 'x'] as const) : (['x', 'y'] as const)
      const outward = side === 'right' || side === 'bottom' ? 1 : -1
      const angle = Math.atan2(other[aside] - own[aside], (other[ahead] - own[ahead]) * outward)
      return { id: link.id, end, shape: link[end], side, angle }
    })
  })
  const preferences: PortPreferences = { from: new Map(), to: new Map() }
  for (const shared of Map.groupBy(ends, ({ shape, side }) => `${shape.id} ${side}`).values()) {
    const { shape, side } = shared[0]!
    const inOrder = shared.toSorted((a, b) => a.angle - b.angle)
    const pitch = Math.min(
      1 / (shared.length + 1),
      (2 * reachOf(shape, side)) / Math.max(1, shared.length - 1),
    )
    for (const [i, { id, end }] of inOrder.entries())
      preferences[end].set(id, { side, at: middleOf(shape, side) + (i - (shared.length - 1) / 2) * pitch })
  }
  return preferences
}
