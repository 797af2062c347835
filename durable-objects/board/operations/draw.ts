import { isShapeId, type TLShapeId } from '@tldraw/tlschema'
import { draw as drawHere, type Drawn, type DrawRequest } from '../../../canvas/draw/draw.ts'
import type { DrawReport } from '../../../canvas/draw/report.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import type { StudioApi } from '../../../canvas/studio-api.ts'
import type { Actor } from '../../../protocol/actor.ts'
import type { DrawInput } from '../../../protocol/operations/draw.ts'
import { isProblem, Problem, unwrap } from '../../../protocol/problem.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Caller } from '../../replies.ts'
import type { Parts } from '../parts.ts'
import { refuseFutureClock } from './read.ts'

export interface DrawCall extends DrawRequest {
  /** Runs in the worker that made the call. A board that called the studio itself would lend it its own thread. */
  studio: StudioApi['draw']
  /** Called once the call is worked out, so that a mistaken one stores nothing and no tab meets a missing image. */
  storeImages(): Promise<void>
}

export type DrawReply = Omit<DrawReport, 'focus'> & { clock: number }

/** A batch of up to this many items holds up the board's tabs for less than the trip to the studio would. */
const SMALL_BATCH = 60
const ATTEMPTS = 3

/** Works the call out, here or on a copy, and commits it if what it touches is still as it was. */
export async function draw(
  parts: Parts,
  { studio, storeImages, ...request }: DrawCall,
  caller: Caller,
): Promise<DrawReply> {
  const { outlines, records, commit, replies, cursors } = parts
  const { expect } = request.input
  if (expect !== undefined) refuseFutureClock(expect, records.clock, 'expect')
  for (let attempt = 1; ; attempt++) {
    const outline = await outlines.current()
    const start = records.clock
    const { changes, named, report } =
      (await tryHere(parts, request, outline)) ?? (await inStudio(parts, request, outline, studio))
    if (Object.keys(request.images).length > 0) await storeImages()
    const written = [...changes.values()]
      .map(({ before, after }) => (after ?? before)!)
      .map((r) => (r.typeName === 'binding' ? r.fromId : r.id))
      .filter(isShapeId)
    if (expect !== undefined) refuseIfChanged(parts, [...named, ...written], expect, 'expect')

    const { focus, ...reply } = report
    try {
      if (records.clock > start) refuseIfChanged(parts, written, start)
      const notes = [...reply.notes, ...othersWork(parts, written, report, caller.actor)]
      const kept = replies.keep(caller, () => {
        const { clock } = commit(caller.actor, 'draw', changes)
        if (changes.size > 0) outlines.save(clock, clock)
        return { clock, ...reply, notes }
      })
      if (changes.size > 0) outline.settle()
      if (focus && caller.actor.kind === 'agent') cursors.show(caller.actor, focus)
      return kept
    } catch (error) {
      if (!isProblem(error, 'stale') || attempt === ATTEMPTS) throw error
    }
  }
}

const sizeOf = ({ shapes = [], arrows = [], remove = [] }: DrawInput): number =>
  shapes.length + arrows.length + remove.length

const needsLayout = (): never => {
  throw new Problem('unavailable', 'Only the studio lays out graphs.')
}

async function tryHere(
  { records, fonts }: Parts,
  request: DrawRequest,
  outline: Outline,
): Promise<Drawn | undefined> {
  if (sizeOf(request.input) > SMALL_BATCH) return undefined
  try {
    return await drawHere(request, { source: records, outline }, { fonts, engine: needsLayout })
  } catch (error) {
    if (!isProblem(error, 'unavailable')) throw error
    outline.revert()
    return undefined
  }
}

async function inStudio(
  { records, outlines }: Parts,
  request: DrawRequest,
  outline: Outline,
  studio: DrawCall['studio'],
): Promise<Drawn> {
  // Trying here may have waited for a font, and the records and the entries of a copy must agree.
  await outlines.current()
  const { entries, ...drawn } = unwrap(
    await studio(request, { records: records.all(), entries: outline.all() }),
  )
  for (const [id, entry] of entries) {
    if (entry) outline.put(entry)
    else outline.delete(id)
  }
  return drawn
}

function refuseIfChanged({ shapes, records }: Parts, ids: TLShapeId[], since: number, field?: string): void {
  const changed = [...new Set(ids)]
    .flatMap((id) => shapes.row(id) ?? [])
    .filter(({ changedClock }) => changedClock > since)
  if (changed.length === 0) return
  const which = some(
    changed.map(({ id, changer }) => `${shapes.nameOf(id)} (by ${quote(changer)})`),
    6,
  )
  const fix = field
    ? `Read scene with since ${since}, then send it again with expect ${records.clock}.`
    : 'Try again.'
  throw new Problem('stale', `${which} changed since clock ${since}. Nothing was drawn. ${fix}`, field)
}

/** Says which of the shapes that the call changed or removed someone else made. */
function othersWork(
  { shapes }: Parts,
  written: TLShapeId[],
  { updated, removed }: DrawReport,
  actor: Actor,
): string[] {
  const verbs = new Map([
    ...updated.map((name) => [name, 'changed'] as const),
    ...removed.map((name) => [name, 'removed'] as const),
  ])
  const rows = verbs.size > 0 ? [...new Set(written)].flatMap((id) => shapes.row(id) ?? []) : []
  const others = rows
    .filter(({ makerId }) => makerId !== actor.id)
    .map(({ id, maker }) => ({ name: shapes.nameOf(id), maker }))
  const groups = Map.groupBy(
    others.filter(({ name }) => verbs.has(name)),
    ({ name, maker }) => `${verbs.get(name)} ${maker}`,
  )
  return [...groups.values()].map(
    (group) =>
      `${verbs.get(group[0]!.name)} ${some(
        group.map(({ name }) => name),
        8,
      )}, which ${quote(group[0]!.maker)} made`,
  )
}
