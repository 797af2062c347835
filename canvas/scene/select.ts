import type { TLPage, TLParentId } from '@tldraw/tlschema'
import type { Input } from '../../protocol/operations.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { Rect } from '../../shapes/geometry.ts'
import { arranges } from '../outline/arranged.ts'
import type { Entry } from '../outline/entry.ts'
import { pageToShow } from '../outline/find-page.ts'
import { byZ, type Outline } from '../outline/outline.ts'
import type { ShapeHistory } from './changes.ts'
import { isInline } from './lines.ts'

/** The shapes that `scene` lists, in order, and those outside `view`, which it only counts. */
export interface Selection {
  listed: Entry[]
  beyond: Entry[]
  view?: Rect
}

/** Each container before its contents, and siblings in their layout's order, or else from top to bottom and left to right. */
export const inReadingOrder = (outline: Outline, parent: TLParentId, only?: Set<Entry>): Entry[] =>
  outline
    .childrenOf(parent)
    .filter((child) => only?.has(child) ?? true)
    .toSorted(
      outline.get(parent)?.style.layout
        ? (a, b) => Number(!a.style.heading) - Number(!b.style.heading) || byZ(a, b)
        : arranges(outline, parent)
          ? (a, b) => a.x + a.y - b.x - b.y
          : (a, b) => a.y - b.y || a.x - b.x || (a.name < b.name ? -1 : 1),
    )
    .flatMap((child) => [child, ...inReadingOrder(outline, child.id, only)])

/** A shape and those in it that have a line of their own. */
export const withContents = (outline: Outline, entry: Entry): Entry[] => [
  entry,
  ...inReadingOrder(outline, entry.id).filter((each) => !isInline(each)),
]

const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase()

export const hasQuery = (text: string, query: string): boolean => folded(text).includes(folded(query))

/** `foundInWhole` has the ids of long cards that match the query in the part of their text that the outline lacks. */
export type SceneInput = Input<'scene'> & { foundInWhole?: Set<string> }

/** Folding costs more than searching. An entry is replaced and never changed, so its words can be kept. */
const foldedWords = new WeakMap<Entry, string>()

/** Its name and its texts, with a NUL between each and the next. */
function wordsOf(entry: Entry): string {
  let words = foldedWords.get(entry)
  if (words === undefined) {
    const { name, text, sub = '', rows = [], card } = entry
    words = folded([name, text, sub, ...rows, card?.title ?? ''].join('\0'))
    foldedWords.set(entry, words)
  }
  return words
}

function matching(outline: Outline, query: string, foundInWhole?: Set<string>): Set<Entry> {
  const wanted = folded(query)
  const matches = (entry: Entry): boolean => {
    const words = wordsOf(entry)
    if (!words.includes(wanted)) return false
    const nameEnd = words.indexOf('\0')
    return words.slice(0, nameEnd) === wanted || words.includes(wanted, nameEnd + 1)
  }
  return new Set(outline.all().filter((entry) => matches(entry) || foundInWhole?.has(entry.id)))
}

export function select(outline: Outline, pages: TLPage[], input: SceneInput): Selection {
  const view = input.view ? parseView(input.view) : undefined
  const chosen = view || input.page !== undefined ? [pageToShow(outline, pages, input.page)] : pages
  const named = input.ids?.map((name, i) => outline.require(name, `ids[${i}]`))
  const found = input.query === undefined ? undefined : matching(outline, input.query, input.foundInWhole)
  const leadingThere = found && new Set([...found].flatMap((entry) => [entry, ...outline.ancestorsOf(entry)]))
  const ordered = named?.length
    ? [...new Set(named.flatMap((entry) => [entry, ...inReadingOrder(outline, entry.id, leadingThere)]))]
    : chosen.flatMap(({ id }) => inReadingOrder(outline, id, leadingThere))
  const listed = ordered.filter((entry) => found?.has(entry) ?? (!isInline(entry) || named?.includes(entry)))
  if (!view) return { listed, beyond: [] }
  const seen = new Set(outline.near(chosen[0]!.id, view))
  return {
    listed: listed.filter((entry) => seen.has(entry)),
    beyond: listed.filter((entry) => !seen.has(entry)),
    view,
  }
}

/** Filters a history by the call's other inputs. A removed shape has no position or text, so only `ids` filters it. */
export function selectChanges(
  outline: Outline,
  pages: TLPage[],
  history: ShapeHistory[],
  { ids, ...input }: SceneInput,
): ShapeHistory[] {
  const removed = new Set(history.filter(({ now }) => !now).map(({ name }) => name))
  for (const [i, name] of (ids ?? []).entries()) if (!removed.has(name)) outline.require(name, `ids[${i}]`)
  const present = ids?.filter((name) => !removed.has(name))
  const listed =
    ids?.length && !present?.length ? [] : select(outline, pages, { ...input, ids: present }).listed
  const wanted = new Set(
    listed.flatMap((entry) => [entry, ...outline.arrowsOf(entry.id)]).map(({ id }) => id),
  )
  return history.filter(({ id, name, now }) => (now ? wanted.has(id) : !ids?.length || ids.includes(name)))
}

function parseView(text: string): Rect {
  const parts = text
    .replace(/[[\]]/g, '')
    .trim()
    .split(/[\s,x]+/)
    .map(Number)
  const [x = NaN, y = NaN, w = NaN, h = NaN] = parts
  if (parts.length === 4 && Number.isFinite(x + y + w + h) && w > 0 && h > 0) return { x, y, w, h }
  throw new Problem(
    'bad_input',
    `${quote(text, 40)} is not an area. Give "x,y,w,h", such as "0,0,1600,900".`,
    'view',
  )
}
