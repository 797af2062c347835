import { TLDOCUMENT_ID, type TLRecord, type TLShape, type TLShapeId } from '@tldraw/tlschema'
import { withDependencies } from '../../../canvas/editor/source.ts'
import { toMermaid } from '../../../canvas/formats/to-mermaid.ts'
import { grown, overlaps, type Rect, union } from '../../../canvas/geometry.ts'
import { lintsOf } from '../../../canvas/lints/lints.ts'
import { type Entry, isArrow } from '../../../canvas/outline/entry.ts'
import { requirePage } from '../../../canvas/outline/find-page.ts'
import { entriesToShow, type Subject, subjectOf } from '../../../canvas/render/subject.ts'
import { budgetOf, readScene, type Scene } from '../../../canvas/scene/scene.ts'
import { hasQuery } from '../../../canvas/scene/select.ts'
import { clipToTokens, estimateTokens } from '../../../canvas/scene/tokens.ts'
import { strokeOf } from '../../../canvas/scene/strokes.ts'
import { type CardShape, isCard } from '../../../cards/record.ts'
import type { Actor } from '../../../protocol/actor.ts'
import { hasViewLink } from '../../../protocol/guests.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Caller } from '../../idempotency-store.ts'
import { areaNotesFor } from '../areas/notes.ts'
import { type Surroundings, surroundingsOf } from '../cards/surroundings.ts'
import { focusFor } from '../context/focus.ts'
import type { Parts } from '../parts.ts'
import { historySince } from './history-since.ts'
import { namesListedIn } from './links.ts'

/** Of a card that is read alone it gives only the line. The worker, which has the whole text, adds that. */
export async function scene(
  parts: Parts,
  given: Input<'scene'>,
  { actor }: Caller,
): Promise<Output<'scene'> & { card?: Surroundings & { shape: CardShape } }> {
  const foundInWhole = given.query ? await longCardsWith(parts, given.query) : undefined
  const input = { ...withIdsListed(parts, given), foundInWhole }
  const outline = await parts.outlines.current()
  // Tabs may write while long texts are read. The reply's clock is from before that, so the next reading has their edits.
  const { clock } = parts.records
  if (input.since !== undefined) refuseFutureClock(input.since, clock, 'since')
  const history = input.since === undefined ? undefined : await historySince(parts, actor, input.since)
  if (parts.records.clock > clock) await parts.outlines.current()
  const isAlone = input.ids?.length === 1 && input.since === undefined && !input.query && !input.view
  const only = isAlone ? outline.named(input.ids![0]!) : undefined
  const shape = only?.card && (parts.records.get(only.id) as CardShape)
  const authorOf = (id: TLShapeId): string => parts.shapes.row(id)!.changer
  const read = (reserved: number): Scene =>
    readScene(
      {
        outline,
        clock,
        pages: parts.records.pages(),
        authorOf,
        strokeOf: (id) => strokeOf(id, (each) => parts.records.get(each)),
        focus: () => focusFor(parts, outline, actor),
        history,
      },
      shape ? { ...input, cursor: undefined } : input,
      { isCardApart: shape !== undefined, reserved },
    )
  let whole = read(0)
  const notes = clipToTokens(
    hasViewLink(actor) ? '' : areaNotesFor(parts.areas, outline, [...whole.shown.keys()]).join('\n'),
    budgetOf(input) / 4,
  )
  if (notes) whole = read(estimateTokens(`${notes}\n`))
  const { shown, ...reading } = notes ? { ...whole, text: `${whole.text}\n${notes}` } : whole
  if (shape) parts.indexer.noteRead(shape.id)
  parts.readings.note(actor, 'scene', clock, [...shown.keys()])
  if (actor.kind === 'agent')
    parts.pins.noteRead(
      outline,
      actor.name,
      new Set([...shown].flatMap(([{ id }, isWhole]) => (isWhole ? id : []))),
    )
  return shape ? { ...reading, card: { shape, ...surroundingsOf(parts, shape, actor) } } : reading
}

async function longCardsWith({ outlines, records, texts }: Parts, query: string): Promise<Set<string>> {
  const found = new Set<string>()
  for (const { id, text, card } of (await outlines.current()).all()) {
    const shape = card?.isCut && !hasQuery(text, query) && (records.get(id) as TLShape | undefined)
    if (shape && hasQuery(await texts.of(shape), query)) found.add(id)
  }
  return found
}

const withIdsListed = <Given extends { ids?: string[] }>(parts: Parts, input: Given): Given => ({
  ...input,
  ids: input.ids && namesListedIn(parts, input.ids),
})

export function refuseFutureClock(given: number, clock: number, field: string): void {
  if (given > clock)
    throw new Problem(
      'bad_input',
      `the board's clock is only ${clock}. Use a clock from one of its replies.`,
      field,
    )
}

export async function shapes(
  { outlines, records, shapes: table }: Parts,
  input: Input<'shapes'>,
): Promise<Output<'shapes'>> {
  const outline = await outlines.current()
  const pages = records.pages()
  const page = input.page === undefined ? undefined : requirePage(pages, input.page).id
  const nameOf = (id: Entry['parent'] | undefined): string | undefined => outline.get(id)?.name
  const result: Output<'shapes'> = {
    clock: records.clock,
    pages: pages.map(({ id, name }) => ({ id, name })),
    shapes: [],
    arrows: [],
  }
  for (const row of table.rows()) {
    const entry = outline.get(row.id)!
    if (page && entry.page !== page) continue
    const { name: id, type, text } = entry
    const authorship = { page: entry.page, by: row.changer, madeBy: row.maker }
    if (isArrow(entry))
      result.arrows.push({
        id,
        from: nameOf(entry.arrow.from),
        to: nameOf(entry.arrow.to),
        text,
        ...authorship,
      })
    else {
      const [x, y, w, h] = [entry.x, entry.y, entry.w, entry.h].map((n) => Math.round(n) + 0) as [
        number,
        number,
        number,
        number,
      ]
      result.shapes.push({
        id,
        type,
        text,
        x,
        y,
        w,
        h,
        in: nameOf(entry.parent),
        title: entry.card?.title,
        cut: entry.card?.isCut || undefined,
        color: entry.style.color as string | undefined,
        ...authorship,
      })
    }
  }
  return result
}

interface Choice {
  ids?: string[]
  page?: string
  view?: Rect
}

/** A copy of what a picture is to show, for the studio to draw. */
export type Scenery = Subject & { surroundings: Record<string, Surroundings> }

export function sceneryOf(parts: Parts, entries: Entry[], actor: Actor): Scenery {
  const subject = subjectOf(parts.records, entries)
  const cards = subject.records.filter(isCard)
  return {
    ...subject,
    surroundings: Object.fromEntries(cards.map((card) => [card.id, surroundingsOf(parts, card, actor)])),
  }
}

export async function picture(
  parts: Parts,
  input: Choice,
  { actor }: Caller,
): Promise<Scenery & { title: string; clock: number; lints: string[] }> {
  const { outlines, records, info, readings } = parts
  const outline = await outlines.current()
  const { view } = input
  const entries = entriesToShow(outline, records.pages(), withIdsListed(parts, input)).filter(
    (entry) => !view || overlaps(view, union([grown(entry, 1), entry.title ?? entry])),
  )
  readings.note(actor, 'look', records.clock, entries)
  return {
    ...sceneryOf(parts, entries, actor),
    title: info.summary().title,
    clock: records.clock,
    lints: lintsOf(outline, entries),
  }
}

/** The records of a `.tldr` file: the whole board, or some shapes with the frames that they are in. */
export async function file(parts: Parts, input: Choice): Promise<{ title: string; records: TLRecord[] }> {
  const { outlines, records, info } = parts
  const { title } = info.summary()
  const isWhole = !input.ids?.length && input.page === undefined
  const outline = isWhole ? undefined : await outlines.current()
  const pages = records.pages()
  const chosen = outline
    ? [
        ...entriesToShow(outline, pages, withIdsListed(parts, input)),
        ...(input.ids?.length ? [] : [requirePage(pages, input.page!)]),
      ]
    : records.all().filter(({ typeName }) => typeName !== 'asset')
  return { title, records: withDependencies(records, [TLDOCUMENT_ID, ...chosen.map(({ id }) => id)]) }
}

export async function mermaid(parts: Parts, input: Choice): Promise<{ title: string; text: string }> {
  const { outlines, records, info } = parts
  const outline = await outlines.current()
  return {
    title: info.summary().title,
    text: toMermaid(outline, entriesToShow(outline, records.pages(), withIdsListed(parts, input))),
  }
}
