import type { TLPage } from '@tldraw/tlschema'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { Outline } from './outline.ts'

/** By its id, or else its name. */
export const findPage = (pages: TLPage[], reference: string): TLPage | undefined =>
  pages.find(({ id }) => id === reference) ??
  pages.find(({ name }) => name === reference) ??
  pages.find(({ name }) => name.toLowerCase() === reference.toLowerCase())

export function requirePage(pages: TLPage[], reference: string): TLPage {
  const page = findPage(pages, reference)
  if (page) return page
  const names = pages.map(({ name }) => quote(name, 40)).join(', ')
  throw new Problem('not_found', `no page is called ${quote(reference)}. The pages are: ${names}.`, 'page')
}

/** By default the first page that has shapes: an empty one is not what anyone wants to see. */
export const pageToShow = (outline: Outline, pages: TLPage[], reference: string | undefined): TLPage =>
  reference === undefined
    ? (pages.find(({ id }) => outline.boundsOf(id)) ?? pages[0]!)
    : requirePage(pages, reference)
