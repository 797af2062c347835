import {
  bottom,
  center,
  contains,
  distance,
  grown,
  type Point,
  right,
  union,
} from '../../../shapes/geometry.ts'
import { elbowPath, portPoint } from './elbow-path.ts'
import type { Obstacles } from './obstacles.ts'
import { pointOnOutline } from './form-path.ts'
import {
  type ElbowForm,
  type End,
  type Form,
  isVerticalSide,
  type Link,
  OPPOSITE,
  type Side,
  SIDES,
} from '../link.ts'
import { middleOf, portsAlong, preferenceOf, reachOf, type PortPreferences, type Terminal } from './ports.ts'

/** The forms that are worth trying for an arrow. */

const MAX_CHANNELS = 14
/** Offsets of an elbow's middle segment that a quick search tries, in pixels and in this order. */
const LANES = [60, 140, 20, 100, 220, 40, 180, 80, 120, 260, 160, 200]
/** Where a loop leaves and comes back, as shares of a side's reach from its middle. */
const LOOP_PORTS = [
  [-0.4, 0.4],
  [-1, 1],
  [0.3, 1],
  [-1, -0.3],
] as const

/** In pixels: half the gap between a round loop's ends, its least bend, and the space around its label. */
const ROUND_LOOP = { halfGap: 14, minBend: 56, pastBounds: 12, minPastOutline: 28, pastHeight: 24 }
/** In pixels: how far a channel is from an obstacle, and the step to which channels are rounded. */
const CHANNEL = { clearance: 18, step: 4 }

const SIDE_PAIRS = SIDES.flatMap((from) => SIDES.map((to) => [from, to] as const))

/** For each pair of sides, the elbow between the ports that the arrow prefers. */
export function preferredForms(link: Link, preferences: PortPreferences): ElbowForm[] {
  const portOf = (end: Terminal, side: Side): ElbowForm['from'] => ({
    side,
    at: preferenceOf(preferences, link, end, side),
  })
  return SIDE_PAIRS.map(([from, to]) => ({
    kind: 'elbow',
    from: portOf('from', from),
    to: portOf('to', to),
    mid: 0.5,
  }))
}

export function loopsOn(link: Link, side: Side): Form[] {
  const reach = reachOf(link.from, side)
  const elbows = LOOP_PORTS.map(([from, to]): Form => ({
    kind: 'elbow',
    from: { side, at: middleOf(link.from, side) + from * reach },
    to: { side, at: middleOf(link.from, side) + to * reach },
    mid: 0.5,
  }))
  // An elbow loop has a fixed depth, and tldraw wraps its label. An arc loop can be any size.
  const { from, label } = link
  if (!isVerticalSide(side) || !label) return elbows
  const ends = [-1, 1].map((way) =>
    pointOnOutline(from, { side, at: 0.5 + way * Math.min(reach, ROUND_LOOP.halfGap / from.h) }),
  )
  // On a pointed shape the ends are well within its bounds, which the label has to clear.
  const depth = from.w / 2 - Math.abs(ends[0]!.x - center(from).x)
  const bend =
    Math.max(
      ROUND_LOOP.minBend,
      label.w / 2 + Math.max(ROUND_LOOP.minPastOutline, depth + ROUND_LOOP.pastBounds),
      label.h + ROUND_LOOP.pastHeight,
    ) * (side === 'right' ? -1 : 1)
  return [...elbows, { kind: 'arc', bend, ends: ends as [Point, Point] }]
}

/** A straight arrow between a shape and the frame around it. tldraw's default would lie under the shape. */
export function toBorder(link: Link, side: Side): Form[] {
  const { from, to } = link
  const [inner, outer] = contains(from, to) ? [to, from] : [from, to]
  const start = pointOnOutline(inner, { side, at: 0.5 })
  const border = portPoint(outer, { side, at: 0.5 })
  const end = isVerticalSide(side) ? { x: border.x, y: start.y } : { x: start.x, y: border.y }
  if (distance(start, end) < 1) return []
  return [{ kind: 'arc', bend: 0, ends: inner === from ? [start, end] : [end, start] }]
}

/** The forms that join two facing sides with no turn. */
export function straightForms(link: Link, form: ElbowForm): ElbowForm[] {
  const { side } = form.from
  if (side !== OPPOSITE[form.to.side]) return []
  const { from, to } = link
  const [axis, extent] = isVerticalSide(side) ? (['y', 'h'] as const) : (['x', 'w'] as const)
  const lineAt = (end: End, at: number): number => end[axis] + end[extent] * at
  const atOf = (end: End, line: number): number => (line - end[axis]) / end[extent]
  const reaches = (end: End, line: number): boolean =>
    Math.abs(atOf(end, line) - middleOf(end, side)) <= reachOf(end, side) + 1e-6
  const wanted = [lineAt(from, form.from.at), lineAt(to, form.to.at)] as const
  const narrower = from[extent] < to[extent] ? from : to
  return [
    (wanted[0] + wanted[1]) / 2,
    ...wanted,
    ...portsAlong(narrower, side).map((at) => lineAt(narrower, at)),
  ]
    .filter((line) => reaches(from, line) && reaches(to, line))
    .map((line) => ({
      ...form,
      from: { side, at: atOf(from, line) },
      to: { ...form.to, at: atOf(to, line) },
    }))
}

/** Values of `mid` that put the middle segment just clear of each obstacle between the two shapes. */
export function channelsOf(obstacles: Obstacles, link: Link, form: ElbowForm): number[] {
  const { from, to, leg } = link
  const [first, last] = [0, 1].map((mid) => elbowPath(from, to, { ...form, mid }, leg))
  const moved = first?.findIndex((point, i) => last?.[i] && distance(point, last[i]) > 1) ?? -1
  if (moved < 0) return []
  const axis = first![moved]!.x === last![moved]!.x ? 'y' : 'x'
  const low = first![moved]![axis]
  const span = last![moved]![axis] - low
  const { clearance } = CHANNEL
  const edges = obstacles
    .near(grown(union([...first!, ...last!]), CHANNEL.step))
    .flatMap((r) =>
      axis === 'x' ? [r.x - clearance, right(r) + clearance] : [r.y - clearance, bottom(r) + clearance],
    )
  const mids = [...new Set(edges.map((edge) => Math.round(edge / CHANNEL.step) * CHANNEL.step))]
    .map((edge) => (edge - low) / span)
    .filter((mid) => mid > 0 && mid < 1)
    .toSorted((a, b) => a - b)
  const step = Math.max(1, mids.length / MAX_CHANNELS)
  return [0.25, 0.75, 0, 1, ...mids.filter((_, i) => i % step < 1)]
}

/** Values of `mid` that shift the middle segment by each of `LANES`. */
export function lanesOf(link: Link, form: ElbowForm): number[] {
  const { from, to, leg } = link
  const [first, last] = [0, 1].map((mid) => elbowPath(from, to, { ...form, mid }, leg))
  const span = Math.max(0, ...(first ?? []).map((point, i) => distance(point, last?.[i] ?? point)))
  return LANES.map((lane) => form.mid + (form.mid < 1 ? lane : -lane) / span).filter(
    (mid) => mid > 0 && mid < 1,
  )
}
