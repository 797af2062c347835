import { getIndicesBetween } from '@tldraw/utils'
import type { TLParentId, TLShapeId } from 'tldraw'
import { pathHits } from '../../shapes/geometry.ts'
import { arranges } from '../outline/arranged.ts'
import { type Arrow, endsOf, type Entry, isArrow } from '../outline/entry.ts'
import { byZ, type Outline } from '../outline/outline.ts'
import type { Job } from './job.ts'
import { sendToBack } from './membership.ts'

/**
 * Puts arrows in the parent and z-order that tldraw expects: the nearest container of both shapes, just in
 * front of the higher one. Otherwise a tab would fix them, and that edit would land in a person's undo stack.
 * The editor here has loaded only some siblings, so the order is computed from the outline.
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

/** Of the arrow's siblings that are or contain its two shapes, the one further in front. */
function topmostEndOf(outline: Outline, arrow: Arrow): Entry | undefined {
  return endsOf(arrow)
    .flatMap((id) => [outline.get(id)!, ...outline.ancestorsOf(outline.get(id)!)])
    .filter(({ parent }) => parent === arrow.parent)
    .toSorted(byZ)
    .at(-1)
}

const changedArrowsByParent = (outline: Outline): Map<TLParentId, Arrow[]> =>
  Map.groupBy(outline.changed().filter(isArrow), ({ parent }) => parent)

export function orderArrows(job: Job): void {
  const { canvas } = job
  const { outline } = canvas
  const hiding = [...changedArrowsByParent(outline)].flatMap(([parent, arrows]) => {
    const frames = outline
      .childrenOf(parent)
      .filter(({ type, style }) => type === 'frame' && !style.locked && !arranges(outline, parent))
    return arrows.flatMap((arrow) => framesOver(outline, arrow, frames))
  })
  sendToBack(job, [...new Set(hiding)])

  for (const [parent, arrows] of changedArrowsByParent(outline)) {
    const shapes = outline.childrenOf(parent).filter((entry) => !isArrow(entry))
    const byTopmostEnd = Map.groupBy(arrows, (arrow) => topmostEndOf(outline, arrow))
    const records = [...byTopmostEnd].flatMap(([topmostEnd, above]) => {
      if (!topmostEnd) return []
      const next = shapes.reduce<Entry | undefined>(
        (low, s) => (s.z > topmostEnd.z && (!low || s.z < low.z) ? s : low),
        undefined,
      )
      const misplaced = above.filter(
        ({ z, style }) => !style.locked && (z <= topmostEnd.z || (next && z >= next.z)),
      )
      const indexes = getIndicesBetween(topmostEnd.z, next?.z, misplaced.length)
      return misplaced.map(({ id }, i) => ({ ...canvas.shape(id), index: indexes[i]! }))
    })
    canvas.put(records)
  }
}

/** The sibling frames that would cover a part of the arrow. */
function framesOver(outline: Outline, arrow: Arrow, frames: Entry[]): Entry[] {
  const topmostEnd = topmostEndOf(outline, arrow)
  if (!topmostEnd || !arrow.arrow.routing) return []
  return frames.filter((frame) => frame.z > topmostEnd.z && pathHits(arrow.arrow.path, frame))
}
