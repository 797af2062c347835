import type { Point } from '../geometry.ts'

/** Two coordinates this close are in line. */
const IN_LINE = 0.5
const AXES = ['x', 'y'] as const

export const isInLine = (a: number, b: number): boolean => Math.abs(a - b) < IN_LINE

/** The part of two moves that they have in common. */
const shared = (a: number, b: number): number =>
  a * b > 0 ? Math.sign(a) * Math.min(Math.abs(a), Math.abs(b)) : 0

/** Moves one point of a path, and with it each neighbouring bend that is in line with it, so that right angles stay. */
export function withPointAt(path: Point[], index: number, to: Point): Point[] {
  const moved = path.with(index, { x: to.x, y: to.y })
  for (const next of [index - 1, index + 1].filter((i) => i > 0 && i < path.length - 1)) {
    const axis = (['y', 'x'] as const).find((each) => isInLine(path[next]![each], path[index]![each]))
    if (axis) moved[next] = { ...moved[next]!, [axis]: to[axis] }
  }
  return moved
}

/** A bent path after its ends have moved. The bends move as far as both ends did, and the outer legs take up the rest. */
export function followingEnds(path: Point[], start: Point, end: Point): Point[] {
  const [dx, dy] = AXES.map((axis) => shared(start[axis] - path[0]![axis], end[axis] - path.at(-1)![axis]))
  const carried = path.map(({ x, y }) => ({ x: x + dx!, y: y + dy! }))
  return withPointAt(withPointAt(carried, 0, start), path.length - 1, end)
}

/** Without repeated points, and points that lie on a straight run. */
export function simplified(path: Point[]): Point[] {
  const kept = [path[0]!]
  for (const point of path.slice(1)) {
    const [before, last] = [kept.at(-2), kept.at(-1)!]
    if (
      before &&
      AXES.some((axis) => isInLine(before[axis], last[axis]) && isInLine(last[axis], point[axis]))
    )
      kept.pop()
    if (!AXES.every((axis) => isInLine(kept.at(-1)![axis], point[axis]))) kept.push(point)
  }
  return kept.length > 1 ? kept : [path[0]!, path.at(-1)!]
}
