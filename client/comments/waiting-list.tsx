import { useState, type ReactNode } from 'react'
import { CARD_SENDER } from '../../protocol/cards.ts'
import { call } from '../api.ts'
import { useLibrary } from '../library/use-library.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { When } from '../ui/when.tsx'
import './waiting.css'

const FEW = 5

/** For Home: the person's unread mentions and the asks that wait, on all boards. It is not there while nothing waits. */
export function WaitingList(): ReactNode {
  const { mentions = [], asks = [] } = useLibrary('listWaiting', {}).data ?? {}
  const [isWhole, setIsWhole] = useState(false)
  const markRead = useLibraryAction('It was not marked as read', (mention: { board: string; id: string }) =>
    call('readMentions', mention),
  )
  const all = [
    ...asks.map((ask) => ({ ...ask, isAsk: true })),
    ...mentions.map((mention) => ({ ...mention, isAsk: false })),
  ]
  if (all.length === 0) return null

  return (
    <section className="plate waiting" aria-labelledby="waiting">
      <h2 id="waiting">Waiting for you</h2>
      <ul>
        {all.slice(0, isWhole ? undefined : FEW).map(({ id, board, title, by, text, at, url, isAsk }) => (
          <li key={`${board} ${id}`}>
            <a href={url}>
              <span className="quiet">
                <strong>
                  <bdi>{by.startsWith(CARD_SENDER) ? 'A page' : by}</bdi>
                </strong>{' '}
                {isAsk ? 'asks on' : 'wrote to you on'}{' '}
                <strong>
                  <bdi>{title}</bdi>
                </strong>{' '}
                · <When at={at} />
              </span>
              <span dir="auto">{text}</span>
            </a>
            {!isAsk && (
              <button className="button small outlined" onClick={() => markRead.mutate({ board, id })}>
                Mark as read
              </button>
            )}
          </li>
        ))}
      </ul>
      {all.length > FEW && (
        <button className="button small" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Show fewer' : `Show all ${all.length}`}
        </button>
      )}
    </section>
  )
}
