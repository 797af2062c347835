import type { TLShape, TLShapeId } from '@tldraw/tlschema'
import { arrangedIn, typeNameOf } from '../../../canvas/outline/arranged.ts'
import { type Entry, isArrow } from '../../../canvas/outline/entry.ts'
import { requirePage } from '../../../canvas/outline/find-page.ts'
import { budgetOf, readScene, type Scene } from '../../../canvas/scene/scene.ts'
import { hasQuery } from '../../../canvas/scene/select.ts'
import { clipToTokens, estimateTokens } from '../../../canvas/scene/tokens.ts'
import { strokeOf } from '../../../canvas/scene/strokes.ts'
import type { CardShape } from '../../../cards/record.ts'
import { hasViewLink } from '../../../protocol/guests.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { Caller } from '../../idempotency-store.ts'
import { refuseFutureClock } from '../core/conflicts.ts'
import type { Handler } from '../core/handler.ts'
import { namesListedIn, withIdsListed } from '../core/shape-links.ts'
import { linksShownTo } from '../core/visibility.ts'
import { areaNotesFor } from '../features/areas/notes.ts'
import { type Surroundings, surroundingsOf } from '../features/cards/surroundings.ts'
import { commentsForScene } from '../features/comments/in-scene.ts'
import { focusFor } from '../features/context/focus.ts'
import type { ReadDeps } from './deps.ts'
import { historySince } from './history-since.ts'

/** For a card that is read alone, this returns only its one-line entry. The worker adds the whole text. */
export async function scene(
  deps: ReadDeps,
  given: Input<'scene'>,
  { actor }: Caller,
): Promise<Output<'scene'> & { card?: Surroundings & { shape: CardShape } }> {
  const foundInWhole = given.query ? await longCardsWith(deps, given.query) : undefined
  const input = { ...withIdsListed(deps, given), foundInWhole }
  const outline = await deps.outlines.current()
  // Tabs may write while long texts are read. The reply's clock is from before that, so the next reading has their edits.
  const { clock } = deps.records
  if (input.since !== undefined) refuseFutureClock(input.since, clock, 'since')
  const history = input.since === undefined ? undefined : await historySince(deps, actor, input.since)
  if (deps.records.clock > clock) await deps.outlines.current()
  const isAlone = input.ids?.length === 1 && input.since === undefined && !input.query && !input.view
  const only = isAlone ? outline.named(input.ids![0]!) : undefined
  const shape = only?.card && (deps.records.get(only.id) as CardShape)
  const authorOf = (id: TLShapeId): string => deps.shapes.row(id)!.changer
  const read = (reserved: number): Scene =>
    readScene(
      {
        outline,
        clock,
        pages: deps.records.pages(),
        authorOf,
        strokeOf: (id) => strokeOf(id, (each) => deps.records.get(each)),
        focus: () => focusFor(deps, outline, actor),
        history,
      },
      shape ? { ...input, cursor: undefined } : input,
      { isCardApart: shape !== undefined, reserved },
    )
  let page = read(0)
  const notes = clipToTokens(
    hasViewLink(actor) ? '' : areaNotesFor(deps.areas, outline, [...page.shown.keys()]).join('\n'),
    budgetOf(input) / 4,
  )
  const comments = await commentsForScene(deps, actor, input, {
    shown: [...page.shown.keys()],
    tokens: budgetOf(input) / 4,
  })
  if (deps.records.clock > clock) await deps.outlines.current()
  const policy = deps.policy.newsFor(actor)
  if (policy) deps.policy.noteRead(actor)
  const added = [notes, ...comments, policy].filter(Boolean).join('\n')
  if (added) page = read(estimateTokens(`${added}\n`))
  const { shown, ...reading } = added ? { ...page, text: `${page.text}\n${added}` } : page
  if (shape) deps.indexer.noteRead(shape.id)
  deps.readings.note(actor, 'scene', clock, [...shown.keys()])
  if (actor.kind === 'agent')
    deps.pins.noteRead(
      outline,
      actor.name,
      new Set([...shown].flatMap(([{ id }, isWhole]) => (isWhole ? id : []))),
    )
  return shape ? { ...reading, card: { shape, ...surroundingsOf(deps, shape, actor) } } : reading
}

async function longCardsWith({ outlines, records, texts }: ReadDeps, query: string): Promise<Set<string>> {
  const found = new Set<string>()
  for (const { id, text, card } of (await outlines.current()).all()) {
    const shape = card?.isCut && !hasQuery(text, query) && (records.get(id) as TLShape | undefined)
    if (shape && hasQuery(await texts.of(shape), query)) found.add(id)
  }
  return found
}

/** Adding zero turns -0 into 0. */
const whole = (n: number): number => Math.round(n) + 0

export const shapes: Handler<ReadDeps, 'shapes'> = async ({ outlines, records, shapes: table }, input) => {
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
  const places = new Map(
    outline
      .all()
      .flatMap(({ id, style }) =>
        style.layout ? arrangedIn(outline, id).map((child, i) => [child.id, i] as const) : [],
      ),
  )
  for (const row of table.rows()) {
    const entry = outline.get(row.id)!
    if (page && entry.page !== page) continue
    const { name: id, rich } = entry
    const [type, text] = [typeNameOf(entry), entry.text]
    const { columns, gap, span, at = places.get(entry.id) } = entry.style as Partial<Record<string, number>>
    const style = entry.style as Partial<Record<string, string>>
    const common = { link: style.link, page: entry.page, by: row.changer, madeBy: row.maker }
    if (isArrow(entry))
      result.arrows.push({
        id,
        from: nameOf(entry.arrow.from),
        to: nameOf(entry.arrow.to),
        text,
        rich,
        head: style.head!,
        tail: style.tail!,
        headText: style.headText,
        tailText: style.tailText,
        fromAt: style.fromAt,
        toAt: style.toAt,
        via: entry.arrow.via?.map(({ x, y }) => ({ x: whole(x), y: whole(y) })),
        ...common,
      })
    else
      result.shapes.push({
        ...{ id, type, text, x: whole(entry.x), y: whole(entry.y), w: whole(entry.w), h: whole(entry.h) },
        in: nameOf(entry.parent),
        title: entry.card?.title,
        cut: entry.card?.isCut || undefined,
        ...{ color: style.color, dash: style.dash, fill: style.fill, icon: style.icon },
        ...{ sub: entry.sub, rich, rows: entry.rows, d: entry.d },
        ...{ layout: style.layout, columns, gap, at, span, grow: !!style.grow || undefined },
        ...common,
      })
  }
  return result
}

export const findShapes: Handler<ReadDeps, 'findShapes'> = (deps, { ids }, { actor }) => {
  const links = namesListedIn(deps, ids).flatMap((id) => {
    const record = deps.shapes.idOf(id)
    return record ? { id, record } : []
  })
  return { shapes: linksShownTo(deps, actor, links) }
}
