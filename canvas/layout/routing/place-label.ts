import { labelWidthOn } from '../../../shapes/arrows/label-width.ts'
import { around, between, distance, lengthOf, type Point, union } from '../../../shapes/geometry.ts'
import { COST } from './costs.ts'
import { isElbow, type Obstacles } from './obstacles.ts'
import type { Link, Route } from '../link.ts'

/** From tldraw, in pixels: a label's padding, its least distance from an end, and the line left uncovered. */
export const PADDING = 4.25
export const END_CLEARANCE = 21

/** A label that wraps to fewer pixels than this looks cramped. */
const CRAMPED_WIDTH = 150
/** A label within this many pixels of a corner hides it. */
const CORNER_MARGIN = 8
/** Positions are tried about this many pixels apart, in up to so many pairs on a segment. */
const SPOTS = { spacing: 12, maxPairs: 8 }

/** The best place along a path for its label, and what that costs. If none costs less than `limit`, the cost is that. */
export function placeLabel(
  obstacles: Obstacles,
  link: Link,
  path: Point[],
  limit = Infinity,
): Pick<Route, 'label' | 'cost'> {
  const text = link.label
  if (!text) return { cost: 0 }
  const width = Math.min(text.w, labelWidthOn(union(path), text.fontSize))
  const height = width < text.w ? text.heightAt(width) : text.h
  const size = { w: width + 2 * PADDING, h: height + 2 * PADDING }
  const isCramped = width < Math.min(text.w, CRAMPED_WIDTH)
  const costOfSize = width < text.longestWord ? COST.wordSplit : isCramped ? COST.labelWrapped : 0

  let best: Pick<Route, 'label' | 'cost'> = { cost: limit }
  const total = lengthOf(path)
  const hasCorners = isElbow(path)
  const covers = (point: Point, other: Point, margin: number): boolean =>
    Math.abs(point.x - other.x) <= size.w / 2 + margin && Math.abs(point.y - other.y) <= size.h / 2 + margin
  let hasSpot = false
  let middle: { point: Point; position: number } | undefined
  for (let i = 1, before = 0; i < path.length; i++) {
    const [a, b] = [path[i - 1]!, path[i]!]
    const length = distance(a, b)
    const steps = 2 * Math.min(SPOTS.maxPairs, Math.ceil(length / (2 * SPOTS.spacing)))
    let priceOf: ReturnType<Obstacles['labelPricesIn']> | undefined
    // From the middle of the leg outwards, so that the first free spot rules out most others.
    for (let step = 1; step < steps; step++) {
      const t = 0.5 + ((step >> 1) * (step % 2 ? 1 : -1)) / steps
      const position = (before + length * t) / total
      let cost = costOfSize + (Math.abs(position - 0.5) + Math.abs(t - 0.5) / 2) * COST.labelOffCenter
      if (hasSpot && cost >= best.cost) continue
      const point = between(a, b, t)
      // tldraw keeps a label away from the ends.
      if (covers(point, path[0]!, END_CLEARANCE) || covers(point, path.at(-1)!, END_CLEARANCE)) continue
      hasSpot = true
      if (
        hasCorners &&
        path.some((corner, j) => j > 0 && j < path.length - 1 && covers(point, corner, CORNER_MARGIN))
      )
        cost += COST.labelOnCorner
      if (cost >= best.cost) continue
      const box = around(point, size)
      priceOf ??= obstacles.labelPricesIn(link, union([around(a, size), around(b, size)]))
      cost += priceOf(box, best.cost - cost)
      if (cost < best.cost) best = { label: { box, position }, cost }
    }
    if (!middle && before + length >= total / 2)
      middle = { point: between(a, b, length ? (total / 2 - before) / length : 0), position: 0.5 }
    before += length
  }
  if (hasSpot) return best
  const box = around(middle!.point, size)
  return { label: { box, position: 0.5 }, cost: costOfSize + obstacles.costOfLabel(link, box) }
}
