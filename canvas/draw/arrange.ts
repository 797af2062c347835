import { idsOf, sum } from '../../protocol/lists.ts'
import { ARRANGE_TARGETS, type Arrangement } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { bottom, center, type Point, right, union } from '../../shapes/geometry.ts'
import { GAP } from '../layout/graph.ts'
import { pack } from '../layout/placing/pack.ts'
import { type Entry, isArrow } from '../outline/entry.ts'
import { byZ } from '../outline/outline.ts'
import type { BoardEdge } from './edges.ts'
import { enclose, footprint } from './frames.ts'
import type { Job } from './job.ts'
import { sendToBack } from './membership.ts'
import { tidy } from './tidy.ts'

/** Carries out one item of `arrange`. `edges` are the call's new arrows, which are not on the board yet. */
export async function arrange(
  job: Job,
  { op, ids, to, gap }: Arrangement,
  field: string,
  edges: BoardEdge[],
): Promise<void> {
  const { canvas } = job
  const choices: readonly string[] = ARRANGE_TARGETS[op]
  if (choices.length > 0 && !choices.includes(to ?? '')) {
    throw new Problem('bad_input', `${op} takes one of: ${choices.join(', ')}.`, `${field}.to`)
  }
  if (to && choices.length === 0) job.repairs.push(`${field}.to: ${op} has none → left out`)
  if (!ids?.length && op !== 'tidy')
    throw new Problem('bad_input', `missing. Give the shapes to ${op}.`, `${field}.ids`)

  const named = new Set(ids?.map((name, i) => canvas.outline.require(name, `${field}.ids[${i}]`)))
  for (const { id } of named) job.named.add(id)
  // A frame's contents move with the frame, and a bound arrow moves with its shapes.
  const entries = [...named].filter((entry) => !(isArrow(entry) && (entry.arrow.from ?? entry.arrow.to)))
  const outermost = entries.filter(
    (entry) => !canvas.outline.ancestorsOf(entry).some((ancestor) => named.has(ancestor)),
  )
  if (op === 'tidy') return tidy(job, ids?.length ? outermost : canvas.outline.childrenOf(job.page), edges)
  if (op === 'order')
    return to === 'back' ? sendToBack(job, entries.toSorted(byZ)) : bringToFront(job, entries.toSorted(byZ))
  if (outermost.length === 0) return
  if (new Set(outermost.map(({ page }) => page)).size > 1) {
    throw new Problem('bad_input', 'the shapes are on different pages.', `${field}.ids`)
  }

  const points = { align, distribute, stack, pack: packed }[op](outermost, to, gap ?? GAP)
  canvas.moveTo(outermost.map(({ id }, i) => [id, points[i]!]))
  for (const { id } of outermost) job.pinned.add(id)
  enclose(job, idsOf(outermost))
}

type Target = Arrangement['to']

const axisOf = (to: Target): readonly ['x', 'w'] | readonly ['y', 'h'] =>
  to === 'horizontal' ? ['x', 'w'] : ['y', 'h']

function align(entries: Entry[], to: Target): Point[] {
  const all = union(entries)
  return entries.map(({ x, y, w, h }) => ({
    x: to === 'left' ? all.x : to === 'center' ? center(all).x - w / 2 : to === 'right' ? right(all) - w : x,
    y: to === 'top' ? all.y : to === 'middle' ? center(all).y - h / 2 : to === 'bottom' ? bottom(all) - h : y,
  }))
}

/** Equal gaps, between the two outermost shapes. */
function distribute(entries: Entry[], to: Target): Point[] {
  const [axis, extent] = axisOf(to)
  const all = union(entries)
  const gap = (all[extent] - sum(entries.map((entry) => entry[extent]))) / Math.max(1, entries.length - 1)
  const points = new Map<Entry, Point>()
  let at = all[axis]
  for (const entry of entries.toSorted((a, b) => a[axis] - b[axis])) {
    points.set(entry, { x: entry.x, y: entry.y, [axis]: at })
    at += entry[extent] + gap
  }
  return entries.map((entry) => points.get(entry)!)
}

/** Lines shapes up in the order given, starting at the first and aligned with its edge. */
function stack(entries: Entry[], to: Target, gap: number): Point[] {
  const [axis, extent] = axisOf(to)
  const first = entries[0]!
  let at = footprint(first)[axis]
  return entries.map((entry) => {
    const room = footprint(entry)
    const point = { x: first.x, y: first.y, [axis]: at + entry[axis] - room[axis] }
    at += room[extent] + gap
    return point
  })
}

function packed(entries: Entry[], _to: Target, gap: number): Point[] {
  const rooms = entries.map(footprint)
  const corner = union(rooms)
  return pack(rooms, gap).points.map(({ x, y }, i) => ({
    x: corner.x + x,
    y: corner.y + y + entries[i]!.y - rooms[i]!.y,
  }))
}

function bringToFront({ canvas }: Job, entries: Entry[]): void {
  for (const [parent, rising] of Map.groupBy(entries, (entry) => entry.parent)) {
    const shapes = canvas.outline
      .childrenOf(parent)
      .filter((entry) => !isArrow(entry) || rising.includes(entry))
    const inFront = shapes.toSorted(byZ).slice(-rising.length)
    if (inFront.every((entry, i) => entry === rising[i])) continue
    canvas.restack(idsOf(rising), canvas.indexesOnTop(parent, rising.length))
  }
}
