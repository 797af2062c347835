import { isInLine } from '../../../shapes/arrows/bends.ts'
import {
  contains,
  distance,
  grown,
  holdsPoint,
  outlineOf,
  overlaps,
  type Point,
  type Rect,
  rectOf,
  segmentHits,
  segmentsCross,
  segmentsOf,
  union,
} from '../../../shapes/geometry.ts'
import { COST } from './costs.ts'
import { LineTree } from './line-tree.ts'
import type { Link } from '../link.ts'

interface Obstacle extends Rect {
  id: string
  kind: 'shape' | 'frame' | 'title' | 'label' | 'line'
  /** Of a frame that is there to be crossed. */
  isLane?: boolean
  line?: [Point, Point]
  /** Of an arrow's last leg. */
  head?: Rect
  /** Of an elbow's leg: whether it starts at a corner, and whether it ends at one. */
  corners?: [boolean, boolean]
  /** Of an arrow's line or label. See `Edge`. */
  joins?: string[]
}

/** Within this many pixels, two things look as if they touch. */
const TOUCHING = 7
/** Within this, they look crowded. */
const CLEARANCE = 19
/** Within this, one segment looks like the continuation of another. */
const CONTINUATION_GAP = 60
/** Within this, a segment seems to run along a frame's border. */
const ALONG_BORDER = 10
/** The pixels around an arrow's tip that belong to its head. */
const HEAD = { along: 13, aside: 3 }
/** Pixels by which each kind of obstacle is enlarged for a hit test. */
const HIT_MARGIN = { label: 1, title: 2, shape: 3 }
/** Segments are parallel if the slope between them is at most this. */
const PARALLEL_SLOPE = 0.1

/** The work of computing a path and starting to score it. */
const STEPS_PER_POINT = 20

/** A spatial index of the shapes, frames, arrows and labels that a route should avoid. */
export class Obstacles {
  private readonly shapes = new LineTree<Obstacle>()
  private readonly arrows = new LineTree<Obstacle>()
  private readonly byArrow = new Map<string, Obstacle[]>()

  /** The work done so far, roughly the number of obstacles examined. Searches are budgeted in these steps. */
  get steps(): number {
    return this.shapes.steps + this.arrows.steps
  }

  addShape(id: string, rect: Rect): void {
    this.shapes.insert({ ...rectOf(rect), id, kind: 'shape' })
  }

  /** A frame with no border has no `rect`. */
  addFrame(id: string, rect: Rect | undefined, title?: Rect, isLane = false): void {
    if (rect) this.shapes.insert({ ...rectOf(rect), id, kind: 'frame', isLane })
    if (title) this.shapes.insert({ ...title, id, kind: 'title' })
  }

  addArrow(id: string, path: Point[], label?: Rect, joins?: string[]): void {
    const obstacles = segmentsOf(path).map((line, i): Obstacle => ({
      ...union(line),
      id,
      kind: 'line',
      line,
      joins,
      head: i === path.length - 2 ? headOf(path) : undefined,
      corners: isElbow(path) ? [i > 0, i < path.length - 2] : undefined,
    }))
    if (label) obstacles.push({ ...label, id, kind: 'label' })
    for (const obstacle of obstacles) this.arrows.insert(obstacle)
    this.byArrow.set(id, obstacles)
  }

  removeArrow(id: string): void {
    for (const obstacle of this.byArrow.get(id) ?? []) this.arrows.remove(obstacle)
    this.byArrow.delete(id)
  }

  /** The rectangles in an area, whose edges suggest where a leg could pass. */
  near(area: Rect): Obstacle[] {
    return [...this.shapes.near(area), ...this.arrows.near(area)]
  }

  /** What it costs to run a line here. Counting stops once it is past `limit`. */
  costOfPath(link: Link, path: Point[], limit = Infinity): number {
    // Shapes are few and costly to hit, so they rule out most paths before any arrow is checked.
    const cost = this.costOfShapes(link, path, limit)
    return cost + costAmong(this.arrows, link, path, limit - cost)
  }

  /** The part of a line's cost that is not due to other arrows. */
  costOfShapes(link: Link, path: Point[], limit = Infinity): number {
    this.shapes.steps += STEPS_PER_POINT * path.length
    return costAmong(this.shapes, link, path, limit)
  }

  hasLineAlong(path: Point[]): boolean {
    return segmentsOf(path).some((own) =>
      this.arrows
        .near(grown(union(own), TOUCHING))
        .some(({ line }) => line && parallelDistance(...own, ...line) < TOUCHING),
    )
  }

  costOfLabel(link: Link, box: Rect): number {
    return this.labelPricesIn(link, box)(box, Infinity)
  }

  /** Prices a label's box anywhere within an area. Counting stops once it is past `limit`. */
  labelPricesIn(link: Link, area: Rect): (box: Rect, limit: number) => number {
    const near = this.near(grown(area, TOUCHING))
    return (box, limit) => {
      this.arrows.steps += near.length
      return costOfLabelAmong(near, link, box, limit)
    }
  }
}

function costOfLabelAmong(near: Obstacle[], link: Link, box: Rect, limit: number): number {
  const reach = grown(box, TOUCHING)
  let cost = 0
  for (const obstacle of near) {
    if (cost >= limit) break
    if (!overlaps(obstacle, reach)) continue
    if (obstacle.line) {
      if (segmentHits(...obstacle.line, grown(box, HIT_MARGIN.label))) cost += COST.labelOnLine
      else if (segmentHits(...obstacle.line, grown(box, TOUCHING))) cost += COST.labelCrowded
    } else if (isRegion(link, obstacle)) {
      if (overlaps(obstacle, box) && !contains(obstacle, box)) cost += COST.labelOnFrameBorder
    } else if (!overlaps(obstacle, box)) cost += COST.labelCrowded
    else if (obstacle.kind === 'title') cost += COST.labelOnTitle
    else cost += obstacle.kind === 'label' ? COST.labelOnLabel : COST.labelOnShape
  }
  return cost
}

function headOf(path: Point[]): Rect {
  const [tip, behind] = [path.at(-1)!, path.at(-2)!]
  const length = distance(tip, behind) || 1
  const [dx, dy] = [(tip.x - behind.x) / length, (tip.y - behind.y) / length]
  const [w, h] = [Math.abs(dx) * HEAD.along + HEAD.aside, Math.abs(dy) * HEAD.along + HEAD.aside]
  return { x: tip.x - w, y: tip.y - h, w: 2 * w, h: 2 * h }
}

function costAmong(obstacles: LineTree<Obstacle>, link: Link, path: Point[], limit: number): number {
  let cost = 0
  for (let i = 1; i < path.length && cost < limit; i++) {
    const a = path[i - 1]!
    const b = path[i]!
    // The search for bends prices parts of a path, which end in no head.
    const head =
      i === path.length - 1 && holdsPoint(grown(link.to, HEAD.along + 1), b) ? headOf(path) : undefined
    const dx = a.y === b.y ? CONTINUATION_GAP : CLEARANCE
    const dy = a.x === b.x ? CONTINUATION_GAP : CLEARANCE
    const reach = {
      x: Math.min(a.x, b.x) - dx,
      y: Math.min(a.y, b.y) - dy,
      w: Math.abs(a.x - b.x) + 2 * dx,
      h: Math.abs(a.y - b.y) + 2 * dy,
    }
    cost += obstacles.sumAlong(a, b, reach, CONTINUATION_GAP, limit - cost, (obstacle) => {
      const { line, corners } = obstacle
      const isHeadToTail =
        line &&
        corners &&
        ((i < path.length - 1 && corners[0] && leadsInto(a, b, line[0], line[1])) ||
          (i > 1 && corners[1] && leadsInto(line[0], line[1], a, b)))
      const isOverHead =
        line &&
        Math.abs(a.x - b.x) > Math.abs(a.y - b.y) !== obstacle.w > obstacle.h &&
        ((obstacle.head && segmentHits(a, b, obstacle.head)) || (head && segmentHits(line[0], line[1], head)))
      return (
        costOfSegment(link, a, b, obstacle) +
        (isHeadToTail ? COST.headToTail : 0) +
        (isOverHead ? COST.overHead : 0)
      )
    })
  }
  return cost
}

/** Unlike an arc, it has few points, or turns at right angles. */
export const isElbow = (path: Point[]): boolean =>
  path.length <= 6 || segmentsOf(path).every(([a, b]) => isInLine(a.x, b.x) || isInLine(a.y, b.y))

/** Whether one leg starts a little ahead of where another ends, and goes the same way. */
function leadsInto(a: Point, b: Point, c: Point, d: Point): boolean {
  if (Math.abs(c.x - b.x) >= CONTINUATION_GAP || Math.abs(c.y - b.y) >= CONTINUATION_GAP) return false
  const [along, aside] =
    Math.abs(b.x - a.x) > Math.abs(b.y - a.y) ? (['x', 'y'] as const) : (['y', 'x'] as const)
  const way = Math.sign(b[along] - a[along])
  const offset = Math.max(Math.abs(c[aside] - b[aside]), Math.abs(d[aside] - b[aside]))
  return offset < TOUCHING && (c[along] - b[along]) * way > 0 && (d[along] - c[along]) * way > 0
}

/** Whether an obstacle is a frame, or a shape that encloses one of the arrow's ends and so acts as one. */
function isRegion({ from, to }: Link, obstacle: Obstacle): boolean {
  if (obstacle.kind !== 'shape') return obstacle.kind === 'frame'
  return (
    (obstacle.id !== from.id && contains(obstacle, from)) || (obstacle.id !== to.id && contains(obstacle, to))
  )
}

function costOfSegment(link: Link, a: Point, b: Point, obstacle: Obstacle): number {
  if (obstacle.line) {
    const [c, d] = obstacle.line
    if (segmentsCross(a, b, c, d)) return COST.crossing
    const apart = parallelDistance(a, b, c, d)
    if (apart < CLEARANCE && obstacle.joins?.some((port) => link.joins?.includes(port)))
      return apart < 1 ? 0 : COST.almostJoined
    return apart < TOUCHING ? COST.onLine : apart < CLEARANCE ? COST.closeToLine : 0
  }
  if (obstacle.kind === 'label')
    return segmentHits(a, b, grown(obstacle, HIT_MARGIN.label)) ? COST.throughLabel : 0
  if (obstacle.kind === 'title')
    return segmentHits(a, b, grown(obstacle, HIT_MARGIN.title)) ? COST.throughTitle : 0
  if (obstacle.id === link.from.id || obstacle.id === link.to.id) return 0
  if (isRegion(link, obstacle)) return costOfFrame(link, a, b, obstacle)
  if (segmentHits(a, b, grown(obstacle, HIT_MARGIN.shape))) return COST.throughShape
  if (segmentHits(a, b, grown(obstacle, TOUCHING + HIT_MARGIN.shape))) return COST.grazingShape
  return segmentHits(a, b, grown(obstacle, CLEARANCE)) ? COST.closeToShape : 0
}

function costOfFrame({ from, to }: Link, a: Point, b: Point, frame: Obstacle): number {
  if (holdsPoint(grown(frame, -CLEARANCE), a) && holdsPoint(grown(frame, -CLEARANCE), b)) return 0
  const endsInside = Number(contains(frame, from)) + Number(contains(frame, to))
  const perCrossing =
    frame.isLane && endsInside === 0
      ? 0
      : [COST.throughForeignFrame, COST.frameBorder, COST.outOfOwnFrame][endsInside]!
  let cost = 0
  for (const [c, d] of segmentsOf(outlineOf(frame))) {
    if (segmentsCross(a, b, c, d)) cost += perCrossing
    else if (parallelDistance(a, b, c, d) < ALONG_BORDER) cost += COST.alongFrameBorder
  }
  return cost
}

/** How far apart two segments are that run side by side, or end to end. Infinity if they do not. */
function parallelDistance(a: Point, b: Point, c: Point, d: Point): number {
  const length = distance(a, b)
  const ux = (b.x - a.x) / length
  const uy = (b.y - a.y) / length
  const offC = (c.y - a.y) * ux - (c.x - a.x) * uy
  const offD = (d.y - a.y) * ux - (d.x - a.x) * uy
  const alongC = (c.x - a.x) * ux + (c.y - a.y) * uy
  const alongD = (d.x - a.x) * ux + (d.y - a.y) * uy
  const isParallel = Math.abs(offC - offD) <= PARALLEL_SLOPE * Math.abs(alongC - alongD)
  const shared = Math.min(length, Math.max(alongC, alongD)) - Math.max(0, Math.min(alongC, alongD))
  return isParallel && shared > -TOUCHING ? Math.abs(offC + offD) / 2 : Infinity
}
