import { hasRole } from '../../protocol/actor.ts'
import './review.css'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { useToasts, useValue } from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import type { Input, Output } from '../../protocol/operations.ts'
import { call, signIn } from '../api.ts'
import { LibraryShell } from '../library/library-shell.tsx'
import { LoadFailed, Notice } from '../library/notices.tsx'
import { useLibrary } from '../library/use-library.ts'
import { Choices } from '../ui/choices.tsx'
import { AllBoardsLink } from '../ui/message.tsx'
import { nameOf, PlaceLink } from '../ui/place-link.tsx'
import { theme } from '../ui/theme.ts'
import { undoToast } from '../ui/toasts.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { ReviewDates } from './review-dates.tsx'

type Card = Output<'listReviews'>['cards'][number]

/** The toast that undoes a retirement. It lasts until the next choice, so that the keyboard has time to reach it. */
const RETIRED = 'retired'

function Reviewed({ card, onSkip }: { card: Card; onSkip?(): void }): ReactNode {
  const { board, shape = '', url, text, changed, code, retired, editedAt } = card
  const { addToast, removeToast } = useToasts()
  const look = useValue(theme)
  const restore = useLibraryAction('The card was not restored', (retiree: { board: string; shape: string }) =>
    call('review', { ...retiree, outcome: 'restore' }),
  )
  const review = useLibraryAction('The review was not saved', async (outcome: Input<'review'>['outcome']) => {
    const { asked } = await call('review', { board, shape, outcome })
    const undo = (): void => restore.mutate({ board, shape })
    if (outcome !== 'retire') removeToast(RETIRED)
    else addToast({ ...undoToast(`“${nameOf(card)}” is retired`, undo), id: RETIRED, keepOpen: true })
    if (outcome === 'refresh')
      addToast({
        title: asked ? `${asked} has been asked` : 'It waits for an agent',
        description: 'It comes back here once it has been edited.',
      })
  })
  // Fetching a card records that it was read. It fails harmlessly for other shapes.
  useEffect(() => void call('getCard', { board, id: shape }).catch(() => {}), [board, shape])
  const access = useQuery({
    queryKey: ['boards', 'role', board],
    queryFn: () => call('getBoard', { board }),
  }).data
  const action = (label: string, outcome: Input<'review'>['outcome'], style = 'outlined'): ReactNode => (
    <button className={`button ${style}`} onClick={() => review.isPending || review.mutate(outcome)}>
      {label}
    </button>
  )
  return (
    <article className="plate reviewed" aria-busy={review.isPending}>
      <h2>
        <PlaceLink place={card} />
      </h2>
      <ReviewDates {...card} />
      {code && (
        <p>
          Its code, <code>{code}</code>, has changed.
        </p>
      )}
      {!retired && !code && changed.length === 0 && (
        <p>It is due by its age, which its folder's category limits.</p>
      )}
      {changed.map((source) => (
        <p key={source.url}>
          It rests on <PlaceLink place={source} />, which has changed.
        </p>
      ))}
      <div className="reviewed-picture" tabIndex={0}>
        <img
          key={`${url} ${editedAt}`}
          src={pathOf('export', { board, ids: [shape], format: 'svg', theme: look })}
          alt={text}
        />
      </div>
      <div className="panel-line">
        {access && !hasRole(access, 'editor') ? (
          <span className="quiet">An editor of its board can review it.</span>
        ) : retired ? (
          action('Restore', 'restore', 'primary')
        ) : (
          <>
            {action('Still correct', 'correct', 'primary')}
            <a className="button outlined" href={`${url}&review`}>
              Revise
            </a>
            {access?.guest?.agents !== false && action('Ask an agent to refresh', 'refresh')}
            {action('Retire', 'retire')}
          </>
        )}
        {onSkip && (
          <button className="button" onClick={onSkip}>
            Skip
          </button>
        )}
      </div>
    </article>
  )
}

function Queue(): ReactNode {
  const [list, setList] = useState<'Due' | 'Retired'>('Due')
  const [skipped, setSkipped] = useState(0)
  const query = useLibrary('listReviews', { limit: 100, retired: list === 'Retired' })
  // Sign in first. Showing a card calls its board, which would take a browser with no session for an agent.
  const session = useQuery({
    queryKey: ['boards', 'session'],
    queryFn: signIn,
    enabled: ({ state }) => !state.data,
  })
  const error = query.error ?? session.error
  const cards = (session.isSuccess && !query.isPlaceholderData && query.data?.cards) || undefined
  const at = cards?.length ? skipped % cards.length : 0
  const [title, detail] =
    list === 'Due'
      ? [
          'Nothing is due',
          "A card is due when its folder's category says so, or when something that it depends on changes, such as the code that it links to.",
        ]
      : ['No card is retired', "A retired card leaves agents' briefs, and can still be found by search."]
  return (
    <main className="review">
      <div className="library-heading">
        <h1>
          Review{cards?.length ? `: ${at + 1} of ${list === 'Due' ? query.data!.due : cards.length}` : ''}
        </h1>
        <Choices
          label="Cards"
          choices={['Due', 'Retired']}
          chosen={list}
          onChoose={(chosen) => (setList(chosen), setSkipped(0))}
        />
      </div>
      {!cards && error && <LoadFailed what="The review" error={error} />}
      {cards?.[at] && (
        <Reviewed card={cards[at]} onSkip={cards.length > 1 ? () => setSkipped(at + 1) : undefined} />
      )}
      {cards?.length === 0 && (
        <Notice icon="check" title={title} detail={detail}>
          <AllBoardsLink />
        </Notice>
      )}
    </main>
  )
}

export const ReviewPage = (): ReactNode => (
  <LibraryShell view="Review">
    <Queue />
  </LibraryShell>
)
