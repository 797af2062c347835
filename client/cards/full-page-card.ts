import { atom, type TLShapeId } from 'tldraw'

const PARAMETER = 'card'

/** The card that fills the page. It is in the address too, so that a link can open it. */
export const fullPageCard = atom(
  'full-page card',
  new URLSearchParams(location.search).get(PARAMETER) as TLShapeId | null,
)

export function showFullPage(id: TLShapeId | null): void {
  const url = new URL(location.href)
  if (id) url.searchParams.set(PARAMETER, id)
  else url.searchParams.delete(PARAMETER)
  history.replaceState(null, '', url)
  fullPageCard.set(id)
}
