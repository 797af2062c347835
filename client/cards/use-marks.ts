import { useEffect } from 'react'
import { type TLShapeId, useValue } from 'tldraw'
import { fullPageCard } from './full-page-card.ts'
import { markedCard } from './marked-card.ts'

/** What a search found in this card, while the card stays selected or fills the page. */
export function useMarks(id: TLShapeId, isActive: boolean): string[] | undefined {
  const marks = useValue('marks', () => (markedCard.get()?.id === id ? markedCard.get()?.marks : undefined), [
    id,
  ])
  useEffect(() => {
    if (marks && !isActive && fullPageCard.get() !== id) markedCard.set(undefined)
  }, [id, marks, isActive])
  return isActive ? marks : undefined
}
