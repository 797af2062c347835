import type { TLPage, TLRecord } from '@tldraw/tlschema'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import { Problem } from '../../protocol/problem.ts'
import { type Source, withDependencies } from '../editor/source.ts'
import { grown, type Rect, union } from '../../shapes/geometry.ts'
import { endsOf, type Entry } from '../outline/entry.ts'
import { pageToShow } from '../outline/find-page.ts'
import type { Outline } from '../outline/outline.ts'

const MARGIN = 32
const EMPTY: Rect = { x: 0, y: 0, w: 320, h: 180 }

/** A copy of the shapes to draw in a picture. */
export interface Subject {
  /** From back to front. */
  entries: Entry[]
  records: TLRecord[]
}

/** The shapes named, with their contents and the arrows between them; or else all of a page. */
export function entriesToShow(
  outline: Outline,
  pages: TLPage[],
  input: { ids?: string[]; page?: string },
): Entry[] {
  const named = input.ids?.map((name, i) => outline.require(name, `ids[${i}]`)) ?? []
  if (named.length === 0) {
    return outline.descendantsOf(pageToShow(outline, pages, input.page).id)
  }
  if (named.some(({ page }) => page !== named[0]!.page))
    throw new Problem('bad_input', 'the shapes are on different pages.', 'ids')
  const chosen = new Set(idsOf(named.flatMap((entry) => [entry, ...outline.descendantsOf(entry.id)])))
  const joinsChosen = (entry: Entry): boolean =>
    endsOf(entry).length === 2 && endsOf(entry).every((end) => chosen.has(end))
  return outline.descendantsOf(named[0]!.page).filter((entry) => chosen.has(entry.id) || joinsChosen(entry))
}

export const subjectOf = (source: Source, entries: Entry[]): Subject => ({
  entries,
  records: withDependencies(source, idsOf(entries)),
})

/** The area of the page that a picture of these shapes covers. */
export function boundsOfPicture(entries: Entry[]): Rect {
  const { x, y, w, h } =
    entries.length > 0
      ? grown(union(entries.flatMap((entry) => [entry, entry.title ?? entry])), MARGIN)
      : EMPTY
  // Keep the short side at least one pixel when a very long picture is scaled down.
  const least = Math.max(w, h) / LIMITS.picturePixels
  return {
    x: Math.floor(x),
    y: Math.floor(y),
    w: Math.ceil(Math.max(w, least)),
    h: Math.ceil(Math.max(h, least)),
  }
}
