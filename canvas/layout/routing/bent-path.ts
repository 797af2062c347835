import TinyQueue from 'tinyqueue'
import { simplified } from '../../../shapes/arrows/bends.ts'
import {
  bottom,
  center,
  contains,
  distance,
  gaps,
  grown,
  right,
  segmentHits,
  union,
  type Point,
  type Rect,
} from '../../../shapes/geometry.ts'
import { type ElbowForm, isVerticalSide, type Link, type Port, SIDES } from '../link.ts'
import { COST } from './costs.ts'
import { portPoint } from './elbow-path.ts'
import type { Obstacles } from './obstacles.ts'
import { middleOf, reachOf, type Terminal } from './ports.ts'

/** In pixels: how far beyond its shapes a path may go, how far it keeps from others, and from its own. */
const REACH = 160
const CLEARANCE = 21
const OWN_CLEARANCE = 14
/** The most lines of the grid along each axis, and the least distance between two. */
const LINES = { most: 70, apart: 12 }
/** Where along a side a path may meet it, as shares of the side's reach. */
const PORTS = [0, -0.5, 0.5, -1, 1]
/** More than the router's, so that a path takes one long leg where it could take a staircase. */
const TURN = 2 * COST.turn
/** Keeps the grid's points off other arrows, where a crossing would count for neither step. */
const NUDGE = 0.013

interface Gate {
  port: Port
  /** On the shape's bounds, and one leg out from there. */
  edge: Point
  stub: Point
  cost: number
}

interface Step {
  column: number
  row: number
  isLevel: boolean
  cost: number
  estimate: number
  previous?: Step
  /** Where the path began, and on its last step, where it ends. */
  start: Gate
  end?: Gate
}

function gatesOf(obstacles: Obstacles, link: Link, terminal: Terminal): Gate[] {
  const shape = link[terminal]
  const row = link.rows?.[terminal]
  return SIDES.filter((side) => row === undefined || isVerticalSide(side)).flatMap((side) =>
    (row === undefined ? PORTS : [0]).map((share) => {
      const port = { side, at: row ?? middleOf(shape, side) + share * reachOf(shape, side) }
      const edge = portPoint(shape, port)
      const out = (side === 'left' || side === 'top' ? -1 : 1) * (link.leg + 4)
      const stub = isVerticalSide(side) ? { x: edge.x + out, y: edge.y } : { x: edge.x, y: edge.y + out }
      const offCentre = Math.abs(share) * CLEARANCE
      return {
        port,
        edge,
        stub,
        cost: distance(center(shape), stub) + offCentre + obstacles.costOfPath(link, [edge, stub]),
      }
    }),
  )
}

/** An arrow's span, widened to take in whatever it may have to go round. */
export const areaAround = (span: Rect, between: Rect[]): Rect =>
  union([span, ...between.filter((each) => !contains(each, span))])

/** The grid's lines along one axis: those that are `needed`, and those of `wanted` that do not crowd them. */
function linesOf(needed: number[], wanted: number[], low: number, high: number): number[] {
  const apart = Math.max(LINES.apart, (high - low) / LINES.most / 2)
  const lines = [...new Set(needed)]
  for (const line of wanted)
    if (line >= low && line <= high && lines.every((other) => Math.abs(other - line) >= apart))
      lines.push(line)
  return lines.toSorted((a, b) => a - b)
}

/**
 * The cheapest path of level and upright legs between a link's shapes, from port to port. It is an A* search
 * over the channels beside each obstacle, and gives up when `obstacles.steps` reaches `lastStep`.
 * With `greed` over 1 it heads for its goal sooner, and may miss a better path. It looks at none that costs well over `limit`.
 */
export function bentPathFor(
  obstacles: Obstacles,
  link: Link,
  lastStep: number,
  greed: number,
  limit: number,
): { points: Point[]; form: ElbowForm } | undefined {
  const span = union([link.from, link.to])
  const region = grown(
    areaAround(
      span,
      obstacles.near(span).filter(({ kind }) => kind === 'frame' || kind === 'shape'),
    ),
    REACH,
  )
  const [starts, ends] = (['from', 'to'] as const).map((end) =>
    gatesOf(obstacles, link, end).filter(({ cost }) => cost < COST.throughShape),
  ) as [Gate[], Gate[]]
  const near: Rect[] = obstacles.near(region)
  const stubs = [...starts, ...ends].map(({ stub }) => stub)
  const xs = linesOf(
    stubs.map(({ x }) => x),
    near.flatMap((r) => [r.x - CLEARANCE, right(r) + CLEARANCE]),
    region.x,
    right(region),
  )
  const ys = linesOf(
    stubs.map(({ y }) => y),
    near.flatMap((r) => [r.y - CLEARANCE, bottom(r) + CLEARANCE]),
    region.y,
    bottom(region),
  )
  const cellOf = ({ x, y }: Point): number => xs.indexOf(x) * ys.length + ys.indexOf(y)
  const goals = Map.groupBy(ends, ({ stub }) => cellOf(stub))
  const own = [link.from, link.to].map((shape) => grown(shape, OWN_CLEARANCE))

  const prices = new Map<number, number>()
  const priceOf = (column: number, row: number, isLevel: boolean): number => {
    const key = 2 * (column * ys.length + row) + Number(isLevel)
    if (!prices.has(key)) {
      const a = { x: xs[column]! + NUDGE, y: ys[row]! + NUDGE }
      const b = isLevel ? { x: xs[column + 1]! + NUDGE, y: a.y } : { x: a.x, y: ys[row + 1]! + NUDGE }
      const isBlocked = own.some((shape) => segmentHits(a, b, shape))
      prices.set(
        key,
        isBlocked ? Infinity : distance(a, b) + obstacles.costOfPath(link, [a, b], COST.throughShape),
      )
    }
    return prices.get(key)!
  }

  const open = new TinyQueue<Step>([], (a, b) => a.estimate - b.estimate)
  const add = (step: Omit<Step, 'estimate'>): void => {
    const gap = gaps({ x: xs[step.column]!, y: ys[step.row]!, w: 0, h: 0 }, link.to)
    if (step.cost + (step.end ? 0 : gap.x + gap.y) > limit + 4 * TURN) return
    open.push({ ...step, estimate: step.cost + (step.end ? 0 : greed * (gap.x + gap.y)) })
  }
  for (const start of starts)
    add({
      column: xs.indexOf(start.stub.x),
      row: ys.indexOf(start.stub.y),
      isLevel: isVerticalSide(start.port.side),
      cost: start.cost,
      start,
    })

  const done = new Set<number>()
  for (let step = open.pop(); step && obstacles.steps < lastStep; step = open.pop()) {
    const { column, row, isLevel, cost, start, end } = step
    if (end) {
      const corners: Point[] = []
      for (let at: Step | undefined = step; at; at = at.previous)
        corners.unshift({ x: xs[at.column]!, y: ys[at.row]! })
      return {
        points: simplified([start.edge, ...corners, end.edge]),
        form: { kind: 'elbow', from: start.port, to: end.port, mid: 0.5 },
      }
    }
    const cell = column * ys.length + row
    if (done.has(2 * cell + Number(isLevel))) continue
    done.add(2 * cell + Number(isLevel))
    const turn = (level: boolean): number => (level === isLevel ? 0 : TURN)
    for (const gate of goals.get(cell) ?? [])
      add({ ...step, cost: cost + gate.cost + turn(isVerticalSide(gate.port.side)), end: gate })
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ] as const) {
      const next = { column: column + dx, row: row + dy, isLevel: dy === 0 }
      if (xs[next.column] === undefined || ys[next.row] === undefined) continue
      const price = priceOf(Math.min(column, next.column), Math.min(row, next.row), next.isLevel)
      if (price < COST.throughShape)
        add({ ...next, cost: cost + price + turn(next.isLevel), previous: step, start })
    }
  }
  return undefined
}
