import { labelWidthOn } from '../../../shapes/arrows/label-width.ts'
import {
  around,
  between,
  distance,
  grown,
  holdsPoint,
  lengthOf,
  type Point,
  type Size,
  union,
} from '../../../shapes/geometry.ts'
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

/** The best place along a path for its label, and what that costs. */
export function placeLabel(obstacles: Obstacles, link: Link, path: Point[]): Pick<Route, 'label' | 'cost'> {
  const text = link.label
  if (!text) return { cost: 0 }
  const width = Math.min(text.w, labelWidthOn(union(path), text.fontSize))
  const height = width < text.w ? text.heightAt(width) : text.h
  const size = { w: width + 2 * PADDING, h: height + 2 * PADDING }
  const isCramped = width < Math.min(text.w, CRAMPED_WIDTH)
  const costOfSize = width < text.longestWord ? COST.wordSplit : isCramped ? COST.labelWrapped : 0

  let best: Pick<Route, 'label' | 'cost'> = { cost: Infinity }
  for (const { point, position, cost: costOfSpot } of spotsAlong(path, size)) {
    if (costOfSize + costOfSpot >= best.cost) break
    const box = around(point, size)
    const cost = costOfSize + costOfSpot + obstacles.costOfLabel(link, box)
    if (cost < best.cost) best = { label: { box, position }, cost }
  }
  return best
}

interface Spot {
  point: Point
  position: number
  cost: number
}

/** The places that tldraw lets a label take, the most natural first. */
function spotsAlong(path: Point[], size: Size): Spot[] {
  const total = lengthOf(path)
  const ends = [path[0]!, path.at(-1)!].map((end) => grown(around(end, size), END_CLEARANCE))
  const corners = isElbow(path) ? path.slice(1, -1) : []
  const spots: Spot[] = []
  let middle: Spot | undefined
  let before = 0
  for (let i = 1; i < path.length; i++) {
    const length = distance(path[i - 1]!, path[i]!)
    const spotAt = (t: number): Spot => {
      const point = between(path[i - 1]!, path[i]!, t)
      const position = (before + length * t) / total
      const hidesCorner = corners.some((corner) =>
        holdsPoint(grown(around(point, size), CORNER_MARGIN), corner),
      )
      const offCenter = Math.abs(position - 0.5) + Math.abs(t - 0.5) / 2
      return {
        point,
        position,
        cost: offCenter * COST.labelOffCenter + (hidesCorner ? COST.labelOnCorner : 0),
      }
    }
    const steps = 2 * Math.min(SPOTS.maxPairs, Math.ceil(length / (2 * SPOTS.spacing)))
    for (let step = 1; step < steps; step++) spots.push(spotAt(step / steps))
    if (!middle && before + length >= total / 2) middle = spotAt(length ? (total / 2 - before) / length : 0)
    before += length
  }
  const allowed = spots.filter(({ point }) => !ends.some((end) => holdsPoint(end, point)))
  return allowed.length > 0 ? allowed.toSorted((a, b) => a.cost - b.cost) : [middle!]
}
