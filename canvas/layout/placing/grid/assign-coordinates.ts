import { sum } from '../../../../protocol/lists.ts'
import {
  bottom,
  grown,
  overlaps,
  pathHits,
  type Point,
  type Rect,
  right,
  segmentsOf,
  type Size,
  union,
} from '../../../../shapes/geometry.ts'
import { runsBackwards } from '../../flow.ts'
import { extraLengthOf, GAP, paddingOf, type PlacedGroup } from '../../graph.ts'
import { blockOf, roomForLabel } from '../layered.ts'
import { type Cells, type Grid, type GridLink } from './grid.ts'
import { SIDE } from './occupancy.ts'
import type { Scorer } from './score.ts'

/** Turns cells into pixels: each grid line goes as near the previous one as shapes, labels and frames allow. */

/** Index 0 is across the flow, and 1 along it. */
type Axis = 0 | 1

/** The space that a container takes before and after its contents on each axis. */
type Insets = [[number, number], [number, number]]

/** Minimum gaps, in pixels. `staggered` is for shapes that are not side by side. */
const BETWEEN = { shapes: 52, frames: 48, arrow: 76, lane: 26, staggered: 24 }
/** Pixels added to a label's size: for the line that shows beside it, and to keep it off borders and lines. */
const AROUND_LABEL = { line: { w: 64, h: 60 }, border: { w: 56, h: 52 }, lane: 8 }
/** Pixels between a shape and an arrow that passes along a column: at a turn, in the next half cell, or further off. */
const CLEARANCE = { atTurn: 44, adjacent: 28, distant: 32 }
/** Pixels between an arrow and a frame or title that it passes. */
const FRAME_CLEARANCE = 12
/** The columns of two staggered shapes are the sum of their sizes over this apart, so they overlap a little. */
const STAGGER_DIVISOR = 2.4
/** A low estimate of the size of a frame that spans several cells, relative to one around its largest shape. */
const SPANNING_FACTOR = 1.4
/** Aligning a frame may multiply its area by this much. */
const MAX_STRETCH = 1.5

export function assignCoordinates(grid: Grid, scorer: Scorer, cells: Cells, room: number): PlacedGroup {
  scorer.score(cells)
  const { nodes, leaves, isHorizontalFlow, direction } = grid
  const sizes = nodes.map(({ w, h, title, children }) => {
    const height = h + (title && !children ? title.h : 0)
    return isHorizontalFlow ? [height, w] : [w, height]
  })
  const insets = nodes.map((_, i) => insetsOf(grid, scorer, i))
  const [across, along] = ([0, 1] as const).map((axis) =>
    linesOf(grid, scorer, axis, sizes, insets, room),
  ) as [number[], number[]]

  const sign = runsBackwards(direction) ? -1 : 1
  const pointAt = (column: number, row: number): Point =>
    isHorizontalFlow
      ? { x: sign * along[row]!, y: across[column]! }
      : { x: across[column]!, y: sign * along[row]! }
  const rects: Rect[] = []
  const footprint = (i: number): Rect => {
    const title = nodes[i]!.title?.h ?? 0
    return { ...rects[i]!, y: rects[i]!.y - title, h: rects[i]!.h + title }
  }
  for (const [i, node] of nodes.entries()) {
    if (i < leaves) {
      const { x, y } = pointAt(scorer.occupancy.left[i]!, scorer.occupancy.top[i]!)
      rects.push({
        x: Math.round(x - node.w / 2),
        y: Math.round(y - node.h / 2 + (node.title?.h ?? 0) / 2),
        w: node.w,
        h: node.h,
      })
    } else {
      const contents = grown(union(childrenOf(grid, i).map(footprint)), paddingOf(node))
      const extra = extrasOf(grid, scorer, i)
      rects.push({
        ...contents,
        x: contents.x - extra.before,
        w: Math.max(contents.w + extra.before, node.w),
        h: Math.max(contents.h, node.h),
      })
    }
  }
  const paths = grid.links.map((_, i) => scorer.router.pathOf(i).map(({ x, y }) => pointAt(x, y)))
  const isCrossed = (frame: number): boolean =>
    grid.links.some(
      (link, i) => !isAt(grid, link, frame) && pathHits(paths[i]!, grown(footprint(frame), FRAME_CLEARANCE)),
    )
  alignFrames(grid, rects, footprint, isCrossed)
  return blockOf(
    childrenOf(grid, -1).map((i) => nodes[i]!),
    new Map(nodes.map(({ id }, i) => [id, rects[i]!])),
  )
}

const isAt = ({ members }: Grid, { from, to }: GridLink, frame: number): boolean =>
  [from, to].some((end) => members[frame]!.includes(members[end]![0]!))

const childrenOf = ({ parents }: Grid, parent: number): number[] =>
  [...parents.keys()].filter((i) => parents[i] === parent)

/**
 * Extra space in a frame: `before` lets an arrow from above pass the title and reach the first column, and
 * `after` brings the frame up to its minimum size.
 */
function extrasOf(
  { nodes, links, members, isHorizontalFlow, direction }: Grid,
  { occupancy }: Scorer,
  frame: number,
): { before: number; after: Size } {
  const node = nodes[frame]!
  const inside = members[frame]!
  const isAbove = (other: number): boolean =>
    (occupancy.top[other]! - occupancy.top[frame]!) * (direction === 'up' ? -1 : 1) < 0
  const passesTitle = (own: number, other: number): boolean =>
    !isHorizontalFlow &&
    inside.includes(own) &&
    !inside.includes(other) &&
    isAbove(other) &&
    occupancy.left[own] === occupancy.left[frame]
  const entered = links.flatMap(({ from, to }) =>
    passesTitle(from, to) ? from : passesTitle(to, from) ? to : [],
  )
  const needs = entered.map(
    (own) => (node.title?.w ?? 0) + FRAME_CLEARANCE - paddingOf(node) - nodes[own]!.w / 2,
  )
  const before = Math.ceil(Math.max(0, ...needs))
  const least = (side: 'w' | 'h'): number =>
    Math.max(...inside.map((shape) => nodes[shape]![side])) + 2 * paddingOf(node)
  const spansColumns = occupancy.right[frame]! > occupancy.left[frame]!
  const spansRows = occupancy.bottom[frame]! > occupancy.top[frame]!
  const [wide, tall] = isHorizontalFlow ? [spansRows, spansColumns] : [spansColumns, spansRows]
  return {
    before,
    after: {
      w: Math.max(0, node.w - least('w') * (wide ? SPANNING_FACTOR : 1) - before),
      h: Math.max(0, node.h - least('h') * (tall ? SPANNING_FACTOR : 1)),
    },
  }
}

function insetsOf(grid: Grid, scorer: Scorer, i: number): Insets {
  const node = grid.nodes[i]!
  if (i < grid.leaves)
    return [
      [0, 0],
      [0, 0],
    ]
  const pad = paddingOf(node)
  const { before, after } = extrasOf(grid, scorer, i)
  const x: [number, number] = [pad + before, pad + after.w]
  const y: [number, number] = [pad + (node.title?.h ?? 0), pad + after.h]
  const [across, along] = grid.isHorizontalFlow ? [y, x] : [x, y]
  return [across, runsBackwards(grid.direction) ? [along[1], along[0]] : along]
}

/** The position of each of the grid's lines on one axis. */
function linesOf(
  grid: Grid,
  scorer: Scorer,
  axis: Axis,
  sizes: number[][],
  insets: Insets[],
  room: number,
): number[] {
  const { leaves, parents, links, members } = grid
  const { occupancy } = scorer
  const columns = [occupancy.left, occupancy.right] as const
  const rows = [occupancy.top, occupancy.bottom] as const
  const [[low, high], [otherLow, otherHigh]] = axis === 0 ? [columns, rows] : [rows, columns]
  const isHorizontal = (axis === 1) === grid.isHorizontalFlow
  const needs = Array.from({ length: SIDE }, (): [from: number, distance: number][] => [])
  const need = (from: number, to: number, distance: number): void => void needs[to]!.push([from, distance])
  const chain = (i: number): number[] => (i < 0 ? [] : [i, ...chain(parents[i]!)])

  for (let a = 0; a < leaves; a++) {
    for (let b = 0; b < leaves; b++) {
      if (low[b]! - low[a]! < 2) continue
      const [ofA, ofB] = [chain(a), chain(b)]
      const [onlyA, onlyB] = [ofA.filter((i) => !ofB.includes(i)), ofB.filter((i) => !ofA.includes(i))]
      const [outerA, outerB] = [onlyA.at(-1)!, onlyB.at(-1)!]
      const isAbreast =
        otherLow[outerB]! - otherHigh[outerA]! < 2 && otherLow[outerA]! - otherHigh[outerB]! < 2
      // Whole rows are kept apart. Columns are kept apart only where their shapes are side by side.
      if (low[outerB]! - high[outerA]! < 2 || (axis === 0 && !isAbreast)) {
        need(
          low[a]!,
          low[b]!,
          (sizes[a]![axis]! + sizes[b]![axis]!) / (axis === 0 ? STAGGER_DIVISOR : 2) + BETWEEN.staggered,
        )
        continue
      }
      const frames = sum(onlyA.map((i) => insets[i]![axis][1])) + sum(onlyB.map((i) => insets[i]![axis][0]))
      const joins = (p: number, q: number): boolean => members[p]!.includes(a) && members[q]!.includes(b)
      const joining = links.filter(({ from, to }) => joins(from, to) || joins(to, from))
      const forArrows = joining.map(({ edge, from, to }) => {
        if (edge.isHidden || (axis === 0 && !isAbreast)) return 0
        const label = roomForLabel(edge, isHorizontal)
        const length = !edge.label
          ? BETWEEN.arrow
          : isHorizontal
            ? label.w + AROUND_LABEL.line.w + edge.standoff[0] + edge.standoff[1]
            : label.h + AROUND_LABEL.line.h + edge.standoff[0]
        // A label should lie between two frames rather than on a border.
        const extent = isHorizontal ? 'w' : 'h'
        const clear = frames > 0 && edge.label ? label[extent] + AROUND_LABEL.border[extent] : 0
        return (
          extraLengthOf(edge) +
          (from >= leaves || to >= leaves ? length + frames : Math.max(length, frames + clear))
        )
      })
      const gap = Math.max(frames > 0 ? frames + BETWEEN.frames : BETWEEN.shapes, ...forArrows)
      const lanes = axis === 1 && low[b]! - low[a]! === 2 ? lanesOn(grid, scorer, low[a]! + 1) : 0
      need(low[a]!, low[b]!, (sizes[a]![axis]! + sizes[b]![axis]!) / 2 + (gap + lanes) * room)
    }
  }
  if (axis === 0)
    for (const [from, to, distance] of clearancesOf(grid, scorer, sizes)) need(from, to, distance * room)

  const used = new Set([...low.slice(0, leaves)])
  const lines: number[] = []
  for (let line = 0; line < SIDE; line++) {
    lines.push(
      Math.max(lines.at(-1) ?? 0, ...needs[line]!.map(([from, distance]) => lines[from]! + distance)),
    )
  }
  // A shape on a line between two others is meant to be centred on them.
  for (const line of used) {
    const [before, after] = [lines[line - 1]!, lines[line + 1]!]
    const most = Math.min(
      ...needs.flatMap((all, to) =>
        all.filter(([from]) => from === line).map(([, distance]) => lines[to]! - distance),
      ),
    )
    if (used.has(line - 1) && used.has(line + 1))
      lines[line] = Math.max(lines[line]!, Math.min(most, (before + after) / 2))
  }
  return lines
}

/** The extra room for the arrows that run side by side between two rows. */
function lanesOn({ links, isHorizontalFlow }: Grid, { router }: Scorer, line: number): number {
  const depths = new Map<number, number>()
  for (const [i, { edge }] of links.entries()) {
    const [, a, b] = router.pathOf(i) as [Point, Point, Point]
    if (a.y !== line || b.y !== line || edge.isHidden) continue
    const depth = edge.label && !isHorizontalFlow ? edge.label.h + AROUND_LABEL.lane : BETWEEN.lane
    for (let x = Math.min(a.x, b.x); x < Math.max(a.x, b.x); x++) depths.set(x, (depths.get(x) ?? 0) + depth)
  }
  return Math.max(0, Math.max(0, ...depths.values()) - BETWEEN.lane)
}

/** An arrow that runs along a column, with its label, has to clear the shapes beside it. */
function clearancesOf(
  { links, leaves, isHorizontalFlow }: Grid,
  scorer: Scorer,
  sizes: number[][],
): [number, number, number][] {
  const needs: [number, number, number][] = []
  for (const [i, { edge }] of links.entries()) {
    const label = roomForLabel(edge, isHorizontalFlow)
    if (edge.isHidden) continue
    for (const [{ x, y: y0 }, { x: x1, y: y1 }] of segmentsOf(scorer.router.pathOf(i))) {
      if (x !== x1 || y0 === y1) continue
      for (let shape = 0; shape < leaves; shape++) {
        const [column, row] = [scorer.occupancy.left[shape]!, scorer.occupancy.top[shape]!]
        if (column === x || row < Math.min(y0, y1) || row > Math.max(y0, y1)) continue
        const isEnd = row === y0 || row === y1
        const margin = isEnd
          ? CLEARANCE.atTurn
          : Math.abs(column - x) === 1
            ? CLEARANCE.adjacent
            : Math.max(CLEARANCE.distant, (isHorizontalFlow ? label.h : label.w) / 2 + AROUND_LABEL.lane)
        needs.push([Math.min(x, column), Math.max(x, column), sizes[shape]![0]! / 2 + margin])
      }
    }
  }
  return needs
}

/** Frames that nearly line up are stretched until they do, where nothing is in the way. */
function alignFrames(
  grid: Grid,
  rects: Rect[],
  footprint: (i: number) => Rect,
  isCrossed: (frame: number) => boolean,
): void {
  const frames = [...rects.keys()].filter((i) => i >= grid.leaves && grid.nodes[i]!.title)
  for (const frame of frames) {
    const siblings = childrenOf(grid, grid.parents[frame]!).filter((i) => i !== frame)
    for (const other of siblings.filter((i) => frames.includes(i))) {
      const [own, target] = [rects[frame]!, rects[other]!]
      const isStacked = own.x < right(target) && target.x < right(own)
      if (!isStacked && !(own.y < bottom(target) && target.y < bottom(own))) continue
      const stretched = union([
        own,
        isStacked ? { ...target, y: own.y, h: own.h } : { ...target, x: own.x, w: own.w },
      ])
      if (stretched.w * stretched.h > MAX_STRETCH * own.w * own.h) continue
      rects[frame] = stretched
      if (isCrossed(frame) || siblings.some((i) => overlaps(grown(footprint(frame), GAP - 1), footprint(i))))
        rects[frame] = own
    }
  }
}
