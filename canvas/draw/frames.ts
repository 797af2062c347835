import { type TLFrameShape, type TLShapeId } from 'tldraw'
import { changeTo } from '../../shapes/change-to.ts'
import { bottom, grown, overlaps, type Point, type Rect, right, union } from '../../shapes/geometry.ts'
import { FRAME_PADDING, GAP } from '../layout/graph.ts'
import { arranges, isArranged } from '../outline/arranged.ts'
import { endsOf, type Entry, isContainer, isSolid } from '../outline/entry.ts'
import type { BoardEdge } from './edges.ts'
import type { Job } from './job.ts'

/** Grows frames to enclose their contents, and pushes their neighbours away. */

/** Pushes cascade. After this many, any remaining overlaps are left for the lints to report. */
const MAX_PUSHES = 400

/** A shape's bounds, with its title if it is a frame. */
export const footprint = (entry: Entry): Rect => (entry.title ? union([entry, entry.title]) : entry)

export const takesRoom = (entry: Entry): boolean => isSolid(entry) || isContainer(entry)

/** The frame that a shape is in, looking through groups. */
export const frameOf = ({ canvas }: Job, entry: Entry): Entry | undefined =>
  canvas.outline.ancestorsOf(entry).find(({ type }) => type === 'frame')

/** The placed shapes in an area that share a frame, or the bare page, with `entry`. */
export function neighboursOf(job: Job, entry: Entry, within: Rect): Entry[] {
  const { outline } = job.canvas
  const frame = frameOf(job, entry)?.id
  // A frame's title lies above its bounds.
  return job
    .near(entry.page, { ...within, h: within.h + FRAME_PADDING })
    .filter((other) => takesRoom(other) && other.type !== 'group' && overlaps(footprint(other), within))
    .filter(
      (other) =>
        other.id !== entry.id && frameOf(job, other)?.id === frame && !outline.isWithin(other, entry.id),
    )
}

/** Gives a frame new bounds. Its contents stay where they are on the page. */
function setFrameBounds({ canvas }: Job, id: TLShapeId, bounds: Rect): void {
  const frame = canvas.shape<TLFrameShape>(id)
  const now = canvas.entry(id)
  const dx = bounds.x - now.x
  const dy = bounds.y - now.y
  const children = dx || dy ? canvas.outline.childrenOf(id).map((child) => canvas.shape(child.id)) : []
  canvas.update([
    { id, type: 'frame', x: frame.x + dx, y: frame.y + dy, props: { w: bounds.w, h: bounds.h } },
    ...children.map((child) => changeTo(child, { x: child.x - dx, y: child.y - dy })),
  ])
}

/** Grows the frames of these shapes to enclose them. A frame with no position yet is placed around them. */
export function enclose(job: Job, ids: Iterable<TLShapeId>): void {
  const { canvas, floating } = job
  const entries = [...ids].map((id) => canvas.entry(id))
  for (const entry of entries) {
    for (const { id, type } of canvas.outline.ancestorsOf(entry)) {
      if (type !== 'group') break
      floating.delete(id)
    }
  }
  for (const [id, contents] of Map.groupBy(entries, (entry) => frameOf(job, entry)?.id)) {
    const frame = canvas.outline.get(id)
    if (!frame || frame.style.rotation || frame.style.locked || arranges(canvas.outline, frame.id)) continue
    const needed = union(contents.map(footprint))
    if (floating.delete(frame.id)) {
      const padded = grown(needed, FRAME_PADDING)
      setFrameBounds(job, frame.id, {
        ...padded,
        w: Math.max(padded.w, frame.w),
        h: Math.max(padded.h, frame.h),
      })
      enclose(job, [frame.id])
      continue
    }
    const growths = contents.flatMap((entry) => overhangOf(footprint(entry), frame, marginOf(job, entry)))
    if (growths.length === 0) continue
    setFrameBounds(job, frame.id, union([frame, ...growths]))
    enclose(job, [frame.id, ...makeRoom(job, frame)])
  }
}

/** The points that a frame must grow to: one for each side that `shape` comes within `margin` of, or crosses. */
function overhangOf(shape: Rect, frame: Rect, margin: number): Point[] {
  const [least, padded] = [grown(shape, margin), grown(shape, FRAME_PADDING)]
  return [
    least.x < frame.x && { x: padded.x, y: frame.y },
    least.y < frame.y && { x: frame.x, y: padded.y },
    right(least) > right(frame) && { x: right(padded), y: frame.y },
    bottom(least) > bottom(frame) && { x: frame.x, y: bottom(padded) },
  ].filter((point) => point !== false)
}

/** A shape with an explicit position may touch its frame's edge. */
const marginOf = (job: Job, { id }: Entry): number => (job.pinned.has(id) ? -0.5 : FRAME_PADDING / 2)

/**
 * Pushes away the neighbours of a shape that has grown from `before`, and theirs in turn. Returns those moved.
 * With `whole`, it is a diagram that has grown: `before` is one of its shapes, with the bounds of all.
 */
export function makeRoom(job: Job, before: Entry, whole?: { now: Rect; ids: Set<string> }): TLShapeId[] {
  const { canvas } = job
  if (isArranged(canvas.outline, before)) return []
  /** `wholes` maps a pushed shape to those that moved with it. `own` has the shapes that must move one by one. */
  const wholes = new Map<TLShapeId, Set<TLShapeId>>()
  const own = new Set<TLShapeId>()
  let pushes = 0
  const isFixed = ({ id, style }: Entry): boolean =>
    id === before.id ||
    !!whole?.ids.has(id) ||
    !!style.locked ||
    job.pinned.has(id) ||
    canvas.outline.descendantsOf(id).some((inner) => job.pinned.has(inner.id))
  const queue = [before]
  for (const was of queue) {
    const now = (was === before && whole?.now) || footprint(canvas.entry(was.id))
    for (const other of neighboursOf(job, canvas.entry(was.id), grown(now, GAP / 2))) {
      const mover = canvas.outline.ancestorsOf(other).findLast((a) => a.parent === was.parent) ?? other
      const hasGivenWay = !overlaps(footprint(canvas.entry(other.id)), grown(now, GAP / 2))
      if (hasGivenWay || isFixed(mover) || wholes.get(mover.id)?.has(was.id) || pushes++ > MAX_PUSHES)
        continue
      const push = pushFor(footprint(was), now, footprint(other))
      if (!push) continue
      // A diagram that is not connected to the pusher moves as a whole, which keeps its layout.
      const diagram = own.has(mover.id) ? [] : joinedTo(job, canvas.entry(mover.id))
      const isWhole = diagram.length > 0 && diagram.every((entry) => !isFixed(entry) && job.isPlaced(entry))
      for (const { id } of isWhole ? [] : diagram) own.add(id)
      const movers = isWhole ? diagram : [canvas.entry(mover.id)]
      const together = new Set(movers.map(({ id }) => id))
      canvas.moveTo(movers.map(({ id, x, y }) => [id, { x: x + push.x, y: y + push.y }]))
      for (const entry of movers) {
        wholes.set(entry.id, together)
        job.pushed.add(entry.id)
        queue.push(entry)
      }
    }
  }
  return [...wholes.keys()]
}

/** A shape and the siblings connected to it by arrows, including arrows between their descendants. */
export function joinedTo({ canvas: { outline } }: Job, start: Entry, planned: BoardEdge[] = []): Entry[] {
  const found = new Map([[start.id, start]])
  for (const entry of found.values()) {
    const ends = [entry, ...outline.descendantsOf(entry.id)]
      .flatMap(({ id }) => [
        ...outline.arrowsOf(id).flatMap(endsOf),
        ...planned.flatMap(({ from, to }) => (from === id ? to : to === id ? from : [])),
      ])
      .flatMap((id) => outline.get(id) ?? [])
    for (const end of ends) {
      const sibling = [end, ...outline.ancestorsOf(end)].find(({ parent }) => parent === start.parent)
      if (sibling && !found.has(sibling.id)) found.set(sibling.id, sibling)
    }
  }
  return [...found.values()]
}

/** The smallest move that restores the gap to `other`, on the side where it already was. */
function pushFor(was: Rect, now: Rect, other: Rect): { x: number; y: number } | undefined {
  const keep = (gap: number): number => Math.min(gap, 2 * GAP)
  const pushes = [
    other.x >= right(was) && { x: right(now) + keep(other.x - right(was)) - other.x, y: 0, sign: 1 },
    other.y >= bottom(was) && { x: 0, y: bottom(now) + keep(other.y - bottom(was)) - other.y, sign: 1 },
    right(other) <= was.x && { x: now.x - keep(was.x - right(other)) - right(other), y: 0, sign: -1 },
    bottom(other) <= was.y && { x: 0, y: now.y - keep(was.y - bottom(other)) - bottom(other), sign: -1 },
  ].filter((push) => push !== false)
  const least = pushes.toSorted((a, b) => (a.x + a.y) * a.sign - (b.x + b.y) * b.sign)[0]
  return least && (least.x + least.y) * least.sign > 0 ? least : undefined
}
