import { getIndicesBelow } from '@tldraw/utils'
import type { TLParentId, TLShapeId } from 'tldraw'
import { idsOf, namesOf } from '../../protocol/lists.ts'
import { some } from '../../protocol/wording.ts'
import { area, contains, grown, overlaps, surrounds, union } from '../../shapes/geometry.ts'
import { FRAME_PADDING } from '../layout/graph.ts'
import { isArranged } from '../outline/arranged.ts'
import { type Entry, isArrow } from '../outline/entry.ts'
import { byZ } from '../outline/outline.ts'
import { frameOf, neighboursOf } from './frames.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'

/**
 * A shape that is given a position but no `in` belongs where it lands, as it would if a person
 * dropped it there: in the frame under it, or out of a frame that it has left far behind.
 */
export function joinFrames(job: Job, plans: ShapePlan[]): void {
  const { canvas } = job
  const { outline } = canvas
  const moves: { entry: Entry; parent: TLParentId }[] = []
  for (const { id, input, existing } of plans) {
    const entry = outline.get(id)
    if (
      !entry ||
      !job.pinned.has(id) ||
      input.in !== undefined ||
      outline.get(entry.parent)?.type === 'group'
    )
      continue
    if (existing && existing.x === entry.x && existing.y === entry.y && !coveredByNewFrame(job, entry))
      continue
    const under = job
      .near(entry.page, entry)
      .filter(
        (other) =>
          other.type === 'frame' && !other.style.locked && contains(other, entry) && !contains(entry, other),
      )
      .toSorted((a, b) => area(a) - area(b))
      .find((frame) => !outline.isWithin(frame, id))
    const frame = frameOf(job, entry)
    const stays = frame && (under?.id === frame.id || canStretch(job, frame, entry, under))
    const parent = stays ? entry.parent : (under?.id ?? entry.page)
    if (parent !== entry.parent) moves.push({ entry, parent })
  }
  for (const [parent, group] of Map.groupBy(moves, (move) => move.parent)) {
    const entries = group.map(({ entry }) => entry)
    reparentByPosition(job, entries, parent)
  }
  for (const { id, type, existing } of plans)
    if (type === 'frame' && !existing && job.pinned.has(id)) adopt(job, id)
}

const coveredByNewFrame = (job: Job, entry: Entry): boolean =>
  job.near(entry.page, entry).some((other) => other.type === 'frame' && job.isNew(other.id))

/** Whether a frame should grow to keep a shape that moved out: yes if they still overlap, or nothing is in the way. */
function canStretch(job: Job, frame: Entry, entry: Entry, under: Entry | undefined): boolean {
  if (under && !job.canvas.outline.isWithin(frame, under.id)) return false
  return (
    overlaps(frame, entry) ||
    neighboursOf(job, frame, union([frame, grown(entry, FRAME_PADDING)])).length === 0
  )
}

/** Moves the existing shapes that a new frame covers into it. */
function adopt(job: Job, id: TLShapeId): void {
  const frame = job.canvas.entry(id)
  const inside = job
    .near(frame.page, frame)
    .filter((other) => other.parent === frame.parent && !job.named.has(other.id) && contains(frame, other))
    .filter((other) => !other.style.locked && !(isArrow(other) && (other.arrow.from ?? other.arrow.to)))
  if (inside.length > 0) reparentByPosition(job, inside, id)
}

function reparentByPosition({ canvas, notes }: Job, entries: Entry[], parent: TLParentId): void {
  canvas.reparent(idsOf(entries), parent)
  const frame = canvas.outline.get(parent)
  notes.push(
    `${some(namesOf(entries), 6)}: now ${frame ? `in ${frame.name}` : 'outside any frame'}, by position`,
  )
}

/** Frames and filled shapes are opaque, so a new one goes behind what it would hide. */
export function sinkBackdrops(job: Job, plans: ShapePlan[]): void {
  const { outline } = job.canvas
  const hides = (entry: Entry): boolean =>
    job
      .near(entry.page, entry)
      .some((other) => other.parent === entry.parent && other.z < entry.z && surrounds(entry, other))
  const backdrops = plans
    .flatMap(({ id, existing }) => (existing ? [] : (outline.get(id) ?? [])))
    .filter(
      (entry) => entry.type === 'frame' || (entry.style.fill && entry.style.fill !== 'none' && hides(entry)),
    )
  sendToBack(
    job,
    backdrops.filter((entry) => !isArranged(outline, entry)).toSorted((a, b) => area(b) - area(a)),
  )
}

/** The first entry ends up furthest back. */
export function sendToBack({ canvas }: Job, entries: Entry[]): void {
  for (const [parent, sinking] of Map.groupBy(entries, (entry) => entry.parent)) {
    const siblings = canvas.outline.childrenOf(parent).toSorted(byZ)
    // Arrows are ignored, since a bound arrow always sits just in front of its shapes.
    const order = siblings.filter((entry) => !isArrow(entry) || sinking.some(({ id }) => id === entry.id))
    if (sinking.every(({ id }, i) => order[i]?.id === id)) continue
    canvas.restack(idsOf(sinking), getIndicesBelow(siblings[0]!.z, sinking.length))
  }
}
