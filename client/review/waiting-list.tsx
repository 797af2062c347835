import type { ReactNode } from 'react'
import { call } from '../api.ts'
import { nameOf, PlaceLink } from '../ui/place-link.tsx'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { Reasons, type ReviewCard } from './reasons.tsx'

export function WaitingList({ cards }: { cards: ReviewCard[] }): ReactNode {
  const takeBack = useLibraryAction('The card still waits', ({ board, shape = '' }: ReviewCard) =>
    call('review', { board, shape, outcome: 'restore' }),
  )
  return (
    <ul className="review-waiting" aria-label="Waiting for an agent">
      {cards.map((card) => (
        <li key={card.url} className="plate reviewed">
          <h2>
            <PlaceLink place={card} />
          </h2>
          <Reasons card={card} />
          <button
            className="button outlined"
            aria-label={`Stop waiting for ${nameOf(card)}`}
            onClick={() => takeBack.mutate(card)}
          >
            Stop waiting
          </button>
        </li>
      ))}
    </ul>
  )
}
