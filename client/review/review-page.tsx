import { hasRole } from '../../protocol/actor.ts'
import { REFRESH_HOURS } from '../../protocol/operations/relations.ts'
import { useUrlParam } from '../library/use-url-param.ts'
import { remember, useRemembered } from '../remembered.ts'
import { urlParam } from '../url-param.ts'
import './review.css'
import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { useToasts, useValue } from 'tldraw'
import { pathOf } from '../../protocol/client.ts'
import type { Input } from '../../protocol/operations.ts'
import { call } from '../api.ts'
import { LibraryShell } from '../library/library-shell.tsx'
import { LoadFailed, Notice } from '../library/notices.tsx'
import { useLibrary } from '../library/use-library.ts'
import { Choices } from '../ui/choices.tsx'
import { AllBoardsLink } from '../ui/message.tsx'
import { nameOf, PlaceLink } from '../ui/place-link.tsx'
import { theme } from '../ui/theme.ts'
import { undoToast } from '../ui/toasts.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { count } from '../../protocol/wording.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Reasons, type ReviewCard } from './reasons.tsx'
import { ReviewDates } from './review-dates.tsx'
import { WaitingList } from './waiting-list.tsx'

/** The toast that undoes a retirement. It lasts until the next choice, so that the keyboard has time to reach it. */
const RETIRED = 'retired'

function Reviewed({ card, onSkip }: { card: ReviewCard; onSkip?(): void }): ReactNode {
  const { board, shape = '', url, text, retired, editedAt } = card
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
    if (outcome !== 'refresh') return
    if (!asked) onSkip?.()
    addToast({
      title: asked ? `${asked} has been asked` : 'No agent is on its board',
      description: asked
        ? `It is under Waiting until it has been edited, or for ${REFRESH_HOURS} hours.`
        : `It stays due. An agent that comes in the next ${LIMITS.broadcastMinutes} minutes gets the request.`,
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
      {!retired && <Reasons card={card} />}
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

const EMPTY = {
  Due: {
    title: 'Nothing is due',
    detail:
      "A card is due when its folder's category says so, or when something that it depends on changes, such as the code that it links to.",
  },
  Waiting: {
    title: 'Nothing waits for an agent',
    detail: 'A card that an agent has been asked to refresh is listed here until it has been edited.',
  },
  Retired: {
    title: 'No card is retired',
    detail: "A retired card leaves agents' briefs, and can still be found by search.",
  },
}
const LISTS = Object.keys(EMPTY) as (keyof typeof EMPTY)[]

function Queue(): ReactNode {
  const [asked, setList] = useUrlParam('list')
  const list = LISTS.find((name) => name.toLowerCase() === asked) ?? 'Due'
  const skipped = useRemembered<number>('skipped')
  const query = useLibrary('listReviews', {
    limit: 100,
    retired: list === 'Retired',
    waiting: list === 'Waiting',
  })
  const { error } = query
  const cards = (!query.isPlaceholderData && query.data?.cards) || undefined
  // A mark on the map leads to its board's cards.
  const start = Math.max(0, cards?.findIndex(({ board }) => board === urlParam('board')) ?? 0)
  const at = cards?.length ? (skipped ?? start) % cards.length : 0
  const card = list === 'Waiting' ? undefined : cards?.[at]
  const { due = 0, waiting = 0 } = query.data ?? {}
  return (
    <main className="review">
      <div className="library-heading">
        <h1>Review{card && `: ${at + 1} of ${list === 'Due' ? due : cards!.length}`}</h1>
        <Choices
          label="Cards"
          choices={LISTS}
          chosen={list}
          onChoose={(chosen) => setList(chosen === 'Due' ? '' : chosen.toLowerCase())}
        />
      </div>
      {!cards && error && <LoadFailed what="The review" error={error} />}
      {card && (
        <Reviewed card={card} onSkip={cards!.length > 1 ? () => remember('skipped', at + 1) : undefined} />
      )}
      {list === 'Waiting' && !!cards?.length && <WaitingList cards={cards} />}
      {cards?.length === 0 && (
        <Notice icon="check" {...EMPTY[list]}>
          {list === 'Due' && waiting > 0 && (
            <button className="button outlined" onClick={() => setList('waiting')}>
              {count(waiting, 'card')} waiting for an agent
            </button>
          )}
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
