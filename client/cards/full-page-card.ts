import { atom, type TLShapeId } from 'tldraw'
import { setUrlParam, urlParam } from '../url-param.ts'

const PARAMETER = 'card'

/** The card that fills the page. It is in the address too, so that a link can open it. */
export const fullPageCard = atom('full-page card', urlParam(PARAMETER) as TLShapeId | null)

export function showFullPage(id: TLShapeId | null): void {
  setUrlParam(PARAMETER, id)
  fullPageCard.set(id)
}
