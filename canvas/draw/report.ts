import { namesOf } from '../../protocol/lists.ts'
import { distance, type Point } from '../../shapes/geometry.ts'
import { lintsOf } from '../lints/lints.ts'
import { isArranged } from '../outline/arranged.ts'
import type { Entry } from '../outline/entry.ts'
import { type Changes, shapesIn } from '../schema.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'

/** What a `draw` did, by the ids that agents use. */
export interface DrawReport {
  diagrams?: string[]
  created: string[]
  updated: string[]
  removed: string[]
  moved: string[]
  repairs: string[]
  notes: string[]
  lints: string[]
  /** Where the agent's cursor goes. */
  focus?: Point & { page: Entry['page'] }
}

export function reportOf(job: Job, plans: ShapePlan[], changes: Changes): DrawReport {
  const { outline } = job.canvas
  const changed = new Set(shapesIn(changes))
  const created: Entry[] = []
  const updated: Entry[] = []
  const removed: Entry[] = []
  // The shapes that the call named come first, then those that changed as a result.
  for (const id of new Set([...job.named, ...changed])) {
    const now = outline.get(id)
    const before = outline.earlier.get(id)
    if (!changed.has(id)) continue
    if (!now) removed.push(before!)
    else if (!before) created.push(now)
    else if (job.named.has(id) || (differs(before, now) && !isArranged(outline, now))) updated.push(now)
  }

  const present = [...new Set([...job.named, ...changed])].flatMap((id) => outline.get(id) ?? [])
  const last =
    [...updated, ...created].findLast(({ arrow }) => !arrow) ?? created[0] ?? updated[0] ?? removed[0]
  return {
    created: namesOf(created),
    updated: namesOf(updated),
    removed: namesOf(removed),
    moved: namesOf(
      [...job.pushed]
        .filter(
          (id) =>
            !job.isNew(id) && outline.get(id) && distance(outline.earlier.get(id)!, outline.get(id)!) >= 1,
        )
        .map((id) => job.canvas.entry(id)),
    ),
    repairs: [...job.repairs, ...plans.flatMap((plan) => growthOf(job.canvas, plan))],
    notes: job.notes,
    lints: lintsOf(outline, present),
    focus: last && { x: last.x + last.w, y: last.y + last.h, page: last.page },
  }
}

/** Compares entries, not records: when a frame grows, its children's records change though they have not moved. */
const differs = (before: Entry, now: Entry): boolean =>
  JSON.stringify({ ...before, z: 0 }) !== JSON.stringify({ ...now, z: 0 })

/** Says when a shape came out larger than the call asked, or than it was. */
function growthOf({ outline }: Job['canvas'], { id, input, existing, type }: ShapePlan): string[] {
  const now = outline.get(id)!
  const isInLayout =
    isArranged(outline, now) || (now.style.layout && (now.style.device ?? input.w ?? input.h) === undefined)
  if (now.style.rotation || type === 'pen' || type === 'line' || type === 'group') return []
  // These are meant to follow their content.
  if (isInLayout || now.card || now.rows || type === 'image' || type === 'path') return []
  const asked = { w: input.w ?? existing?.w ?? now.w, h: input.h ?? existing?.h ?? now.h }
  if (now.w < asked.w + 1 && now.h < asked.h + 1) return []
  const reason = type === 'frame' ? 'hold its shapes' : 'fit its text'
  return [`${now.name} grew to ${Math.round(now.w)}x${Math.round(now.h)} to ${reason}`]
}
