import { atom, type TLShapeId } from 'tldraw'
import { entryState } from '../remembered.ts'
import { urlParam, urlWith } from '../url-param.ts'

const PARAMETER = 'card'

const inAddress = (): TLShapeId | null => urlParam(PARAMETER) as TLShapeId | null

/** The card that fills the page. It is in the address too, so that a link can open it and Back closes it. */
export const fullPageCard = atom('full-page card', inAddress())
addEventListener('popstate', () => fullPageCard.set(inAddress()))

export function showFullPage(id: TLShapeId | null): void {
  if (id === fullPageCard.get()) return
  const url = urlWith(PARAMETER, id)
  if (id && !fullPageCard.get()) history.pushState({ ...entryState(), isOverlay: true }, '', url)
  else if (!id && entryState().isOverlay) history.back()
  else history.replaceState(entryState(), '', url)
  fullPageCard.set(id)
}
