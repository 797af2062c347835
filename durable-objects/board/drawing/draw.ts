import { blamingDiagram, withDiagramCards } from '../../../canvas/cards/diagram-cards.ts'
import { cardEditsIn, type FilledCard, withCards } from '../../../canvas/cards/edits.ts'
import type { Drawn, DrawRequest } from '../../../canvas/draw/draw.ts'
import type { DrawReport } from '../../../canvas/draw/report.ts'
import type { Outline } from '../../../canvas/outline/outline.ts'
import { shapesIn } from '../../../canvas/schema.ts'
import type { Actor } from '../../../protocol/actor.ts'
import type { DrawInput, ShapeInput } from '../../../protocol/operations/draw.ts'
import { Problem, unwrap } from '../../../protocol/problem.ts'
import type { Caller } from '../../idempotency-store.ts'
import { areaNotesFor } from '../features/areas/notes.ts'
import { refuseFutureClock, refuseIfChanged, retryIfStale } from '../core/conflicts.ts'
import type { DrawDeps } from './deps.ts'
import { othersWork } from './others-work.ts'
import type { DrawServices } from './services.ts'
import { noteDiagrams, withRetriedName } from './unnamed-diagrams.ts'
import { workOut } from './work-out.ts'

export type DrawReply = Omit<DrawReport, 'focus'> & { clock: number }

/**
 * The board's part of a draw. Tabs go on editing at each `await`, so it starts again if one changes a shape that it writes.
 *
 * @example
 * await draw(deps, { input: { shapes: [{ id: 'api', text: 'API' }] }, images: {} }, caller, services)
 */
export async function draw(
  deps: DrawDeps,
  given: DrawRequest,
  caller: Caller,
  services: DrawServices,
): Promise<DrawReply> {
  const { sql, outlines, records, commit, idempotency, cursors } = deps
  const { actor } = caller
  const { expect } = given.input
  if (expect !== undefined) refuseFutureClock(expect, records.clock, 'expect')

  let hasRevised = false
  const attempt = async (isStill: boolean): Promise<DrawReply> => {
    // 1. Read the board. A member of a team draws in its own frame unless it says otherwise.
    const outline = await outlines.current()
    const start = records.clock
    const home = outline.get(deps.teams.doneBy(actor.name).at(-1)?.frame)?.name
    const request = { ...given, home, isStill }

    // 2. Fill the cards, and work out the changes.
    const filled = await withCardsFilled(
      deps,
      withRetriedName(sql, outline, actor, request),
      outline,
      services,
    )
    const drawn = await workOut(deps, filled.request, outline, services)
    const { changes, named, report } = drawn
    hasRevised = drawn.hasRevised

    // 3. Store the uploads that the changes refer to.
    if (hasUploads(filled)) unwrap(await services.storeUploads())

    // 4. Check that nobody has changed those shapes meanwhile. There is no `await` from here on.
    const written = shapesIn(changes)
    if (expect !== undefined) refuseIfChanged(deps, [...named, ...written], expect, 'expect')
    if (records.clock > start) refuseIfChanged(deps, written, start)

    // 5. Commit, with the reply under the caller's key.
    const reply = replyTo(deps, actor, outline, filled, drawn)
    const kept = idempotency.keep(caller, () => {
      const merged = mergedCardsIn(given.input, outline)
      const { clock } = commit(actor, given.diagrams ? 'import' : 'draw', changes, { merged })
      if (changes.size > 0) outlines.save(clock)
      // The studio's entries are of its copy, and may have replaced newer ones that a reader measured meanwhile.
      if (clock > start + 1) deps.shapes.markStale(start + 1, clock - 1)
      noteDiagrams(sql, actor, request, reply.diagrams)
      return { clock, ...reply }
    })
    if (changes.size > 0) outline.settle()
    if (report.focus && actor.kind === 'agent') cursors.show(actor, report.focus)
    return kept
  }
  // A revision may shift a shape that this caller must not touch, such as one that a person is dragging.
  return retryIfStale(() =>
    attempt(false).catch((error: unknown) =>
      hasRevised && error instanceof Problem ? attempt(true) : Promise.reject(error),
    ),
  )
}

interface Filled {
  request: DrawRequest
  cards: FilledCard[]
  /** The names of the cards that are the call's diagrams. */
  diagrams: string[]
}

/** The call with its cards read and measured. */
async function withCardsFilled(
  { records, outlines, drawingQueue }: DrawDeps,
  given: DrawRequest,
  outline: Outline,
  services: DrawServices,
): Promise<Filled> {
  const split = withDiagramCards(given, outline)
  const { request } = split
  const edits = cardEditsIn(request.input, outline, records)
  if (edits.length === 0) return { request, cards: [], diagrams: [] }
  const filled = await drawingQueue.letReadersPass(() => services.fillCards(edits))
  if ('problem' in filled) throw blamingDiagram(Problem.from(filled.problem), split)
  // Tabs went on editing while the cards were read.
  await outlines.current()
  return {
    request: { ...request, input: withCards(request.input, edits, filled.value) },
    cards: filled.value,
    diagrams: [...split.cards.values()].map(({ name }) => name),
  }
}

const hasUploads = ({ request, cards }: Filled): boolean =>
  Object.keys(request.images).length > 0 || cards.some(({ props }) => props.whole || props.file)

function replyTo(
  deps: DrawDeps,
  actor: Actor,
  outline: Outline,
  { cards, diagrams }: Filled,
  drawn: Drawn,
): Omit<DrawReply, 'clock'> {
  const { focus: _focus, ...report } = drawn.report
  const named = drawn.named.flatMap((id) => outline.get(id) ?? [])
  return {
    ...report,
    ...(diagrams.length > 0 && { diagrams: [...(report.diagrams ?? []), ...diagrams] }),
    notes: [
      ...report.notes,
      ...othersWork(deps, shapesIn(drawn.changes), report, actor),
      ...areaNotesFor(deps.areas, outline, named),
    ],
    repairs: [...cards.flatMap(({ repairs }) => repairs), ...report.repairs],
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
