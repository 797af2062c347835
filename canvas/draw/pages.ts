import type { TLPage } from '@tldraw/tlschema'
import { getIndexAbove } from '@tldraw/utils'
import { PageRecordType, type TLPageId } from 'tldraw'
import { fingerprint } from '../../protocol/fingerprint.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { some } from '../../protocol/wording.ts'
import type { Canvas } from '../editor/canvas.ts'
import { findPage } from '../outline/find-page.ts'
import type { Outline } from '../outline/outline.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'

export const FIRST_PAGE = 'Page 1'

/** The one page of a board that has nothing on it yet. An import gives it a name, and leaves no empty page behind. */
export const blankPageOf = (pages: TLPage[], outline: Outline): TLPage | undefined =>
  pages.length === 1 && pages[0]!.name === FIRST_PAGE && outline.all().length === 0 ? pages[0] : undefined

/** The names by which a call that gives no page finds one, in the order that they count. */
export const namesReferredToBy = ({ shapes = [], arrows = [] }: DrawInput): (string | undefined)[] => [
  ...shapes.flatMap((shape) => [shape.in, shape.place?.of, shape.id]),
  ...arrows.flatMap((arrow) => [arrow.from, arrow.to]),
]

/** The page that a call draws on: the one it names, made if missing; or that of the shapes it refers to; or the first. */
export function pageFor(canvas: Canvas, input: DrawInput): TLPageId {
  const pages = canvas.records.source.pages()
  if (input.page === undefined) {
    const references = [
      input.diagram && canvas.outline.all().find(({ diagram }) => diagram === input.diagram)?.name,
      ...namesReferredToBy(input),
    ]
    const known = references.find((name) => name && canvas.outline.named(name))
    return known ? canvas.outline.named(known)!.page : pages[0]!.id
  }
  const found = findPage(pages, input.page)
  if (found) return found.id

  let id = PageRecordType.createId(fingerprint(input.page))
  // A page that has since been renamed may have this id.
  while (canvas.records.source.get(id)) id = PageRecordType.createId(fingerprint(id))
  canvas.put([PageRecordType.create({ id, name: input.page, index: getIndexAbove(pages.at(-1)!.index) })])
  return id
}

/** Warns of shapes on another page. Ids are board-wide, so reusing one on a new page changes the old shape. */
export function noteOtherPages({ canvas, page, notes }: Job, plans: ShapePlan[]): void {
  const names = plans.flatMap(({ id }) => (canvas.entry(id).page === page ? [] : canvas.entry(id).name))
  if (names.length > 0)
    notes.push(`${some(names, 6)}: on another page. An id names one shape on the whole board`)
}
