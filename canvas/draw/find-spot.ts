import { sum, sortedBy } from '../../protocol/lists.ts'
import type { Direction } from '../../protocol/vocabulary.ts'
import {
  area,
  bottom,
  center,
  contains,
  gaps,
  grown,
  overlaps,
  pathHits,
  type Point,
  type Rect,
  right,
  shifted,
  type Size,
  union,
} from '../../shapes/geometry.ts'
import { leadsTowards } from '../layout/flow.ts'
import { type PlacedGroup, BLOCK_GAP, FRAME_PADDING, GAP } from '../layout/graph.ts'
import { roomForLabel } from '../layout/placing/layered.ts'
import { type End, SIDE_TOWARDS } from '../layout/link.ts'
import { ASPECT } from '../layout/placing/pack.ts'
import { routeOnTrial } from '../layout/routing/route-links.ts'
import { type Entry, isArrow } from '../outline/entry.ts'
import { type BoardEdge, endOf, obstaclesIn } from './edges.ts'
import { footprint, frameOf, neighboursOf, takesRoom } from './frames.ts'
import type { Job } from './job.ts'

/** Finds free space for a block, in the frame or on the page that `member`, one of its shapes, belongs to. */

/** How many of the best spots are compared by trial routing, and the most arrows to route for each. */
const TRIALS = 14
const TRIAL_ARROWS = 6
/** How many of a container's newest shapes are considered as neighbours for a new one. */
const RECENT = 24
const COST = { pushing: 900, coveringArrow: 500, askew: 60, againstFlow: 150 }

/** The room that an arrow needs between its two shapes. */
export const lengthFor = (edge: BoardEdge | undefined, isAcross: boolean): number =>
  Math.max(80, !edge ? 0 : isAcross ? roomForLabel(edge, true).w + 84 : roomForLabel(edge, false).h + 72)

export const isFree = (job: Job, member: Entry, rect: Rect, margin: number): boolean =>
  neighboursOf(job, member, grown(rect, margin - 1)).length === 0

/** Spots on each of the four sides of `anchor`, aligned with its start, centre and end. */
function spotsBeside(anchor: Rect, size: Size, gap: Point): Point[] {
  const xs = [anchor.x, center(anchor).x - size.w / 2, right(anchor) - size.w]
  const ys = [anchor.y, center(anchor).y - size.h / 2, bottom(anchor) - size.h]
  return [
    ...[right(anchor) + gap.x, anchor.x - gap.x - size.w].flatMap((x) => ys.map((y) => ({ x, y }))),
    ...[bottom(anchor) + gap.y, anchor.y - gap.y - size.h].flatMap((y) => xs.map((x) => ({ x, y }))),
  ]
}

/** The placed shapes in the same frame or page as `member`: the newest few, and the bounds of all. */
function placedSiblings(job: Job, member: Entry): { recent: Entry[]; bounds?: Rect } {
  const frame = frameOf(job, member)
  const shapes = job.canvas.outline
    .childrenOf(frame?.id ?? member.page)
    .filter((entry) => job.isPlaced(entry) && !(isArrow(entry) && entry.arrow.from))
  return {
    recent: shapes.slice(-RECENT).filter(takesRoom),
    bounds: shapes.length > 0 ? union(shapes.map(footprint)) : undefined,
  }
}

/** The cost of growing the frame to enclose `rect`. */
function costOfGrowth(job: Job, frame: Entry | undefined, rect: Rect): number {
  const needed = grown(rect, FRAME_PADDING)
  if (!frame || contains(grown(frame, FRAME_PADDING / 2), needed)) return 0
  const stretched = union([frame, needed])
  const pushed = neighboursOf(job, frame, grown(footprint({ ...frame, ...stretched }), GAP / 2)).length
  const movesCorner = stretched.x < frame.x || stretched.y < frame.y
  return (
    Math.sqrt(area(stretched) - area(frame)) / 2 +
    pushed * COST.pushing +
    (movesCorner ? (job.pinned.has(frame.id) ? 2000 : 60) : 0)
  )
}

function arrowsUnder(job: Job, member: Entry, rect: Rect): number {
  const around = grown(rect, 12)
  return job
    .near(member.page, around)
    .flatMap(({ arrow }) => arrow ?? [])
    .filter(({ path, label }) => pathHits(path, around) || (label && overlaps(label, around))).length
}

/** The spot for a block with no arrows to placed shapes: wherever the frame or page stays most compact. */
export function spotApart(job: Job, member: Entry, block: PlacedGroup): Point {
  const frame = frameOf(job, member)
  const { recent, bounds } = placedSiblings(job, member)
  if (!bounds) return frame ? { x: frame.x + FRAME_PADDING, y: frame.y + FRAME_PADDING } : { x: 0, y: 0 }

  const isDiagram =
    block.rects.size > 1 ||
    recent.some(({ id, type }) => type === 'frame' || job.canvas.outline.arrowsOf(id).length > 0)
  const gap = isDiagram && !frame ? BLOCK_GAP : GAP
  const outside = [
    { x: right(bounds) + gap, y: bounds.y },
    { x: bounds.x, y: bottom(bounds) + gap },
  ]
  const inside =
    block.rects.size > 1 && !frame
      ? []
      : recent.flatMap((other) => [
          { x: right(other) + gap, y: footprint(other).y },
          { x: other.x, y: bottom(other) + gap },
        ])
  const rectAt = (point: Point): Rect => ({ ...point, w: block.w, h: block.h })
  const costOf = (point: Point): number => {
    const all = union([bounds, rectAt(point)])
    const readingOrder = (point.y - bounds.y) / 100 + (point.x - bounds.x) / 1000
    return Math.max(all.w / ASPECT, all.h, 520) + readingOrder + costOfGrowth(job, frame, rectAt(point))
  }
  const isClear = (rect: Rect): boolean =>
    isFree(job, member, rect, gap) && arrowsUnder(job, member, rect) === 0
  const byCost = sortedBy([...inside, ...outside], costOf)
  return byCost.find((point) => outside.includes(point) || isClear(rectAt(point)))!
}

/** The spot for a block with arrows to placed shapes: wherever those arrows route best. */
export function spotNear(
  job: Job,
  member: Entry,
  block: PlacedGroup,
  ties: BoardEdge[],
  flow: Direction,
): Point {
  const { canvas } = job
  const frame = frameOf(job, member)
  const pairs = ties.map((edge) => {
    const isOutgoing = block.rects.has(edge.from)
    const own = isOutgoing ? edge.from : edge.to
    const inBlock = block.rects.get(own)!
    const anchor = canvas.entry(isOutgoing ? edge.to : edge.from)
    const { from = 0.5, to = 0.5 } = edge.rows ?? {}
    const [mine, theirs] = isOutgoing ? [from, to] : [to, from]
    // Where the block would be for the arrow to run straight, between rows if it has any.
    const aligned = {
      x: center(anchor).x - center(inBlock).x,
      y: anchor.y + theirs * anchor.h - inBlock.y - mine * inBlock.h,
    }
    return { edge, isOutgoing, own, inBlock, anchor, aligned }
  })
  const reach = {
    x: Math.max(...ties.map((edge) => lengthFor(edge, true))),
    y: Math.max(...ties.map((edge) => lengthFor(edge, false))),
  }
  const { recent, bounds } = placedSiblings(job, member)

  const spots = pairs.slice(0, TRIAL_ARROWS).flatMap(({ anchor, aligned }) => {
    // Try beside the anchor, beside each of its frames and beside all siblings, always in line with the
    // anchor.
    const hosts = [
      ...[anchor, ...canvas.outline.ancestorsOf(anchor)].map(footprint),
      ...(bounds ? [bounds] : []),
    ]
    return hosts.flatMap((host) =>
      [0, 1, -1, 2, -2, 0.5, -0.5].flatMap((step) => [
        ...[right(host) + reach.x, host.x - reach.x - block.w].map((x) => ({
          x,
          y: aligned.y + step * (block.h + GAP + 16),
        })),
        ...[bottom(host) + reach.y, host.y - reach.y - block.h].map((y) => ({
          y,
          x: aligned.x + step * (block.w + GAP + 16),
        })),
      ]),
    )
  })
  const nearby = pairs.slice(0, 2).flatMap(({ anchor }) => neighboursOf(job, member, grown(anchor, 500)))
  for (const other of new Set([...nearby.slice(0, RECENT), ...(frame ? recent : [])])) {
    spots.push(
      ...spotsBeside(footprint(other), block, { x: GAP + 16, y: GAP + 8 }),
      ...spotsBeside(footprint(other), block, reach),
    )
  }
  spots.push(spotApart(job, member, block))

  const costOfPosition = (point: Point): number =>
    pairs.reduce((cost, { edge, anchor, aligned, inBlock, isOutgoing }) => {
      const own = shifted(inBlock, point)
      const gap = gaps(own, anchor)
      const [from, to] = isOutgoing ? [own, anchor] : [anchor, own]
      const follows = leadsTowards(from, to, flow)
      const offLine = Math.min(
        edge.rows ? Infinity : Math.abs(point.x - aligned.x),
        Math.abs(point.y - aligned.y),
      )
      const isCramped = gap.x < reach.x - 1 && gap.y < reach.y - 1
      return (
        cost +
        (gap.x + gap.y) / 2 +
        (offLine > 1 ? COST.askew : 0) +
        (follows || (edge.rows && gap.x > 0) ? 0 : COST.againstFlow) +
        (isCramped ? 400 : 0)
      )
    }, 0)
  const rects = spots.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y), w: block.w, h: block.h }))
  const distinct = new Map(rects.map((rect) => [`${rect.x},${rect.y}`, rect]))
  const likeliest = [...distinct.values()]
    .filter((rect) => isFree(job, member, rect, GAP - 8))
    .map((rect) => ({
      rect,
      cost:
        costOfPosition(rect) +
        costOfGrowth(job, frame, rect) +
        arrowsUnder(job, member, rect) * COST.coveringArrow,
    }))
    .toSorted((a, b) => a.cost - b.cost)
    .slice(0, TRIALS)
  if (likeliest.length === 0) return spots.at(-1)!

  const region = grown(
    union([...likeliest.map(({ rect }) => rect), ...pairs.map(({ anchor }) => anchor)]),
    100,
  )
  const obstacles = obstaclesIn(
    job,
    member.page,
    [region],
    ({ id }) => id === frame?.id || ties.some((edge) => edge.id === id),
  )
  const costOfArrows = (point: Point): number => {
    const tried = pairs.slice(0, TRIAL_ARROWS).map(({ edge, isOutgoing, own, inBlock, anchor }) => {
      const end: End = { ...shifted(inBlock, point), id: own }
      const link = { ...edge, from: isOutgoing ? end : endOf(anchor), to: isOutgoing ? endOf(anchor) : end }
      const route = routeOnTrial(obstacles, link, SIDE_TOWARDS[flow])
      obstacles.addArrow(edge.id, route.path, route.label?.box)
      return route.cost
    })
    for (const { id } of ties) obstacles.removeArrow(id)
    return sum(tried)
  }
  return sortedBy(likeliest, ({ rect, cost }) => cost + costOfArrows(rect) / 2)[0]!.rect
}
