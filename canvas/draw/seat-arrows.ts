import { getIndicesBetween } from '@tldraw/utils'
import type { TLParentId, TLShapeId } from 'tldraw'
import { pathHits } from '../geometry.ts'
import { type Arrow, endsOf, type Entry, isArrow } from '../outline/entry.ts'
import { byZ, type Outline } from '../outline/outline.ts'
import type { Job } from './job.ts'
import { sendToBack } from './membership.ts'

/**
 * tldraw keeps an arrow in the nearest container of both its shapes, just in front of the higher one.
 * A tab that finds it elsewhere moves it, and that edit would be the person's own, in their undo stack.
 * The editor here sees only some siblings, so the seats are worked out from the outline.
 */

export function parentForArrow(outline: Outline, from: TLShapeId, to: TLShapeId): TLParentId {
  const [a, b] = [outline.get(from)!, outline.get(to)!]
  const around = (entry: Entry): Entry[] => [
    ...(entry.type === 'frame' ? [entry] : []),
    ...outline.ancestorsOf(entry),
  ]
  const shared = new Set(around(b))
  return around(a).find((container) => shared.has(container))?.id ?? a.page
}

/** The higher of an arrow's siblings that are, or that hold, its two shapes. */
function seatOf(outline: Outline, arrow: Arrow): Entry | undefined {
  return endsOf(arrow)
    .flatMap((id) => [outline.get(id)!, ...outline.ancestorsOf(outline.get(id)!)])
    .filter(({ parent }) => parent === arrow.parent)
    .toSorted(byZ)
    .at(-1)
}

const changedArrows = (outline: Outline): Arrow[] =>
  [...outline.earlier.keys()].flatMap((id) => outline.get(id) ?? []).filter(isArrow)

export function seatArrows(job: Job): void {
  const { canvas } = job
  const { outline } = canvas
  const hiding = [...Map.groupBy(changedArrows(outline), (arrow) => arrow.parent)].flatMap(
    ([parent, arrows]) => {
      const frames = outline.childrenOf(parent).filter(({ type, style }) => type === 'frame' && !style.locked)
      return arrows.flatMap((arrow) => framesOver(outline, arrow, frames))
    },
  )
  sendToBack(job, [...new Set(hiding)])

  for (const [parent, arrows] of Map.groupBy(changedArrows(outline), (arrow) => arrow.parent)) {
    const shapes = outline.childrenOf(parent).filter((entry) => !isArrow(entry))
    const seated = Map.groupBy(arrows, (arrow) => seatOf(outline, arrow))
    const records = [...seated].flatMap(([seat, guests]) => {
      if (!seat) return []
      const next = shapes.reduce<Entry | undefined>(
        (low, s) => (s.z > seat.z && (!low || s.z < low.z) ? s : low),
        undefined,
      )
      const strays = guests.filter(({ z, style }) => !style.locked && (z <= seat.z || (next && z >= next.z)))
      const indexes = getIndicesBetween(seat.z, next?.z, strays.length)
      return strays.map(({ id }, i) => ({ ...canvas.shape(id), index: indexes[i]! }))
    })
    canvas.put(records)
  }
}

/** Those of the frames beside an arrow that would hide a part of it, being in front of its seat. */
function framesOver(outline: Outline, arrow: Arrow, frames: Entry[]): Entry[] {
  const seat = seatOf(outline, arrow)
  if (!seat || !arrow.arrow.routing) return []
  return frames.filter((frame) => frame.z > seat.z && pathHits(arrow.arrow.path, frame))
}
