import { isEqual } from '@tldraw/utils'
import { detailsOf, metaWith } from '../../shapes/details.ts'
import { isArranged } from '../outline/arranged.ts'
import type { Entry } from '../outline/entry.ts'
import { layoutValuesOf } from '../outline/laid-out.ts'
import type { Job } from './job.ts'

/** Records in each changed shape whether its place is still the layout's own choice, which a later call may revise. */
export function markLaidOut(job: Job): void {
  const { canvas } = job
  const records = [
    ...new Set([
      ...canvas.outline.changed(),
      ...[...job.named].flatMap((id) => canvas.outline.get(id) ?? []),
    ]),
  ].flatMap((entry) => {
    const chosen = choiceOf(job, entry)
    if (entry.style.locked || chosen === entry.laidOut) return []
    const shape = canvas.shape(entry.id)
    const laidOut = chosen && layoutValuesOf(canvas.editor, shape, chosen)
    if (isEqual(laidOut, detailsOf(shape).laidOut)) return []
    return { ...shape, meta: metaWith(shape, { laidOut: laidOut ?? null }) }
  })
  canvas.put(records)
}

/** As it will be when the call ends. */
export function choiceOf(job: Job, entry: Entry): Entry['laidOut'] {
  const { id } = entry
  const { outline } = job.canvas
  if (job.pinned.has(id) || job.placedBeside.has(id) || isArranged(outline, entry)) return undefined
  const before = outline.earlier.has(id) ? outline.earlier.get(id)?.laidOut : entry.laidOut
  const isFitted = entry.type === 'frame' && !entry.style.layout && !job.sized.has(id)
  if (job.laidOut.has(id))
    return isFitted && (job.isNew(id) || before === 'size' || job.fitted.has(id)) ? 'size' : 'place'
  return before && !isFitted ? 'place' : before
}
