import type { TLPageId } from '@tldraw/tlschema'
import { blamingDiagram, withDiagramCards } from '../../../canvas/cards/diagram-cards.ts'
import { type CardEdit, cardEditsIn, type FilledCard, withCards } from '../../../canvas/cards/edits.ts'
import { draw as drawHere, type Drawn, type DrawRequest } from '../../../canvas/draw/draw.ts'
import type { DrawReport } from '../../../canvas/draw/report.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import { shapesIn } from '../../../canvas/schema.ts'
import type { StudioApi } from '../../../canvas/studio-api.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { DrawInput, ShapeInput } from '../../../protocol/operations/draw.ts'
import { isProblem, type Outcome, Problem, unwrap } from '../../../protocol/problem.ts'
import type { Caller } from '../../idempotency-store.ts'
import { areaNotesFor } from '../areas/notes.ts'
import type { Parts } from '../parts.ts'
import { copyOf, othersWork, refuseIfChanged, untilFresh } from './conflicts.ts'
import { refuseFutureClock } from './read.ts'

export interface DrawCall extends DrawRequest {
  /** Runs in the worker that made the call. A board that called the studio itself would lend it its own thread. */
  studio: StudioApi['draw']
  /** Runs in the worker too. */
  fillCards(edits: CardEdit[]): Promise<Outcome<FilledCard[]>>
  /** Called once the call is worked out, so that a mistaken one stores nothing and no tab meets a missing upload. */
  storeUploads(): Promise<Outcome<void>>
}

export type DrawServices = Pick<DrawCall, 'studio' | 'fillCards' | 'storeUploads'>

export type DrawReply = Omit<DrawReport, 'focus'> & { clock: number }

/** A batch of up to this many items holds up the board's tabs for less than the trip to the studio would. */
const SMALL_BATCH = 60

/** Works the call out, here or on a copy, and commits it if what it touches is still as it was. */
export async function draw(
  parts: Parts,
  { studio, fillCards, storeUploads, ...given }: DrawCall,
  caller: Caller,
): Promise<DrawReply> {
  const { outlines, records, commit, idempotency, cursors } = parts
  const { expect } = given.input
  if (expect !== undefined) refuseFutureClock(expect, records.clock, 'expect')
  return untilFresh(async () => {
    const outline = await outlines.current()
    const start = records.clock
    const home = outline.get(parts.teams.doneBy(caller.actor.name).at(-1)?.frame)?.name
    const { request, cards, diagrams } = await withCardsFilled(parts, { ...given, home }, outline, fillCards)
    // Tabs went on editing while the cards were read.
    if (cards.length > 0) await outlines.current()
    const { changes, named, report } =
      (await tryHere(parts, request, outline)) ?? (await inStudio(parts, request, outline, studio))
    if (Object.keys(request.images).length > 0 || cards.some(({ props }) => props.whole || props.file))
      unwrap(await storeUploads())
    const written = shapesIn(changes)
    if (expect !== undefined) refuseIfChanged(parts, [...named, ...written], expect, 'expect')
    if (records.clock > start) refuseIfChanged(parts, written, start)

    const { focus, ...reply } =
      diagrams.length > 0 ? { ...report, diagrams: [...(report.diagrams ?? []), ...diagrams] } : report
    const notes = [
      ...reply.notes,
      ...othersWork(parts, written, report, caller.actor),
      ...areaNotesFor(
        parts.areas,
        outline,
        named.flatMap((id) => outline.get(id) ?? []),
      ),
    ]
    const kept = idempotency.keep(caller, () => {
      const { clock } = commit(caller.actor, given.diagrams ? 'import' : 'draw', changes, {
        merged: mergedCardsIn(given.input, outline),
      })
      if (changes.size > 0) outlines.save(clock, clock)
      return {
        clock,
        ...reply,
        notes,
        repairs: [...cards.flatMap(({ repairs }) => repairs), ...reply.repairs],
      }
    })
    if (changes.size > 0) outline.settle()
    if (focus && caller.actor.kind === 'agent') cursors.show(caller.actor, focus)
    return kept
  })
}

/** The call with its cards read and measured, and the names of those that are its diagrams. */
async function withCardsFilled(
  { records }: Parts,
  given: DrawRequest,
  outline: Outline,
  fillCards: DrawCall['fillCards'],
): Promise<{ request: DrawRequest; cards: FilledCard[]; diagrams: string[] }> {
  const split = withDiagramCards(given, outline)
  const { request } = split
  const edits = cardEditsIn(request.input, outline, records)
  if (edits.length === 0) return { request, cards: [], diagrams: [] }
  const filled = await fillCards(edits)
  if ('problem' in filled) throw blamingDiagram(Problem.from(filled.problem), split)
  return {
    request: { ...request, input: withCards(request.input, edits, filled.value) },
    cards: filled.value,
    diagrams: [...split.cards.values()].map(({ name }) => name),
  }
}

/** The cards that a call only edits or appends to. */
function mergedCardsIn({ shapes = [], remove = [] }: DrawInput, outline: Outline): string[] {
  const isMerge = ({ id: _id, type: _type, edit, append, ...rest }: ShapeInput): boolean =>
    (edit ?? append) !== undefined && Object.values(rest).every((value) => value === undefined)
  return [...Map.groupBy(shapes, ({ id }) => id)].flatMap(([name, inputs]) => {
    const entry = outline.named(name)
    return entry?.card && inputs.every(isMerge) && !remove.includes(name) ? entry.id : []
  })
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
  if (sizeOf(request.input) > SMALL_BATCH || request.diagrams || request.input.mermaid) return undefined
  try {
    return await drawHere(
      request,
      { source: records, outline },
      { fonts, engine: needsLayout, mermaid: needsLayout },
    )
  } catch (error) {
    if (!isProblem(error, 'unavailable')) throw error
    outline.revert()
    return undefined
  }
}

async function inStudio(
  parts: Parts,
  request: DrawRequest,
  outline: Outline,
  studio: DrawCall['studio'],
  // A board of several full pages would not fit in one call, so the studio asks for the pages that it needs.
  pages: TLPageId[] | undefined = parts.shapes.count() > LIMITS.pageShapes ? [] : undefined,
): Promise<Drawn> {
  // Trying here may have waited for a font, and the records and the entries of a copy must agree.
  await parts.outlines.current()
  const reply = unwrap(await studio(request, copyOf(parts, outline, pages)))
  if ('lacks' in reply) return inStudio(parts, request, outline, studio, [...pages!, reply.lacks])
  const { entries, ...drawn } = reply
  for (const [id, entry] of entries) {
    if (entry) outline.put(entry)
    else outline.delete(id)
  }
  return drawn
}
