import { PathBuilder, Vec } from 'tldraw'
import { between, distance, holdsPoint, outlineOf, type Point, type Rect, segmentsOf } from '../geometry.ts'

const JOINED = { mergeWithPrevious: true, offset: 0, roundness: 0 }

/** Where a segment crosses the edge of a box, as shares of its length. */
function crossingsOf(a: Point, b: Point, box: Rect): number[] {
  const [low, high] = [outlineOf(box)[0]!, outlineOf(box)[2]!]
  return (['x', 'y'] as const)
    .flatMap((axis) => [low, high].map((corner) => (corner[axis] - a[axis]) / (b[axis] - a[axis])))
    .filter((t) => t > 0 && t < 1)
}

/** The parts of a path that are outside a box. */
export function partsOutside(path: Point[], box: Rect | undefined): Point[][] {
  if (!box) return [path]
  const parts: Point[][] = [[]]
  for (const [a, b] of segmentsOf(path)) {
    const cuts = [0, ...crossingsOf(a, b, box).toSorted((s, t) => s - t), 1]
    let isContinued = false
    for (const [i, t] of cuts.slice(1).entries()) {
      const part = parts.at(-1)!
      if (holdsPoint(box, between(a, b, (cuts[i]! + t) / 2))) {
        parts.push([])
        isContinued = false
        continue
      }
      if (part.length === 0) part.push(between(a, b, cuts[i]!))
      if (isContinued) part.pop()
      part.push(between(a, b, t))
      isContinued = true
    }
  }
  return parts.filter(({ length }) => length > 1)
}

/** Adds a straight run that bulges over each hop on it. Hops that are close together share one bulge. */
function runTo(path: PathBuilder, from: Point, to: Point, hops: Point[], radius: number): void {
  const length = distance(from, to)
  const spans: [number, number][] = []
  const distances = hops
    .filter((hop) => Vec.DistanceToLineSegment(from, to, hop) < 0.5)
    .map((hop) => distance(from, hop))
  for (const at of distances
    .filter((each) => each >= radius && each <= length - radius)
    .toSorted((a, b) => a - b)) {
    if (at - radius < (spans.at(-1)?.[1] ?? -1)) spans.at(-1)![1] = at + radius
    else spans.push([at - radius, at + radius])
  }
  for (const span of spans) {
    const [up, down] = span.map((at) => between(from, to, at / length)) as [Point, Point]
    path
      .lineTo(up.x, up.y, JOINED)
      .arcTo(
        distance(up, down) / 2,
        radius,
        false,
        to.x > from.x,
        Vec.Angle(from, to),
        down.x,
        down.y,
        JOINED,
      )
  }
  path.lineTo(to.x, to.y, JOINED)
}

/** A stroke along some polylines, with rounded corners and hops. */
export function strokeThrough(
  parts: Point[][],
  hops: Point[],
  radius: { corner: number; hop: number },
): PathBuilder {
  const path = new PathBuilder()
  for (const points of parts) {
    let from = points[0]!
    path.moveTo(from.x, from.y, { offset: 0 })
    for (const [i, corner] of points.slice(1, -1).entries()) {
      const [before, after] = [points[i]!, points[i + 2]!]
      const r = Math.min(radius.corner, distance(before, corner) / 2, distance(corner, after) / 2)
      const [a, b] = [before, after].map((other) =>
        between(corner, other, r / (distance(corner, other) || 1)),
      ) as [Point, Point]
      const [c, d] = [between(a, corner, 0.6), between(b, corner, 0.6)]
      runTo(path, from, a, hops, radius.hop)
      path.cubicBezierTo(b.x, b.y, c.x, c.y, d.x, d.y, JOINED)
      from = b
    }
    runTo(path, from, points.at(-1)!, hops, radius.hop)
  }
  return path
}
