import { type ReactNode, useState } from 'react'
import type { Output } from '../../protocol/operations.ts'
import { type Message, PEOPLE } from '../../protocol/operations/steering/messages.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { When } from '../ui/when.tsx'
import { MessageText } from './message-text.tsx'

const SHOWN = { first: 50, most: 200 }

/** Poll while a message is delivered, since its lease expires with no notice from the board. */
const staleIn = ({ messages }: Output<'listMessages'>): number | false =>
  messages.some(({ status }) => status === 'delivered') && 15_000

function Thread({
  message,
  answersTo,
}: {
  message: Message
  answersTo: Map<string | undefined, Message[]>
}): ReactNode {
  const { id, from, fromKind, guest, to, text, team, at, status, deliveries, shapes, replyTo } = message
  return (
    <li className="panel-item">
      <div className="panel-line">
        <span className="grow">
          <strong>{from}</strong>
          {guest && fromKind === 'person' && <span className="quiet"> (guest)</span>}{' '}
          <span className="quiet">
            {!replyTo && to !== PEOPLE && `to ${to ?? 'all agents'} · `}
            <When at={at} />
          </span>
        </span>
        {to !== PEOPLE && (
          <span className="status" data-status={status}>
            {status}
          </span>
        )}
      </div>
      <MessageText text={team?.request ?? text} members={team?.members} isAgents={fromKind === 'agent'} />
      <ShapeChips shapes={shapes} />
      {deliveries.length > 1 && (
        <p className="quiet">{deliveries.map((each) => `${each.agent}: ${each.status}`).join(' · ')}</p>
      )}
      {answersTo.has(id) && (
        <ol className="answers" aria-label="Answers">
          {answersTo.get(id)!.map((answer) => (
            <Thread key={answer.id} message={answer} answersTo={answersTo} />
          ))}
        </ol>
      )}
    </li>
  )
}

interface Props {
  /** Whether the tab already says that the board cannot be read. */
  isFaultShown: boolean
}

/** The latest is at the bottom, with each answer under what it answers. The board's own notices are left out, and so are the results of flows. */
export function MessageList({ isFaultShown }: Props): ReactNode {
  const [limit, setLimit] = useState(SHOWN.first)
  const canDirect = useCanDirect()
  const query = useBoardQuery('messages', 'listMessages', { limit }, staleIn)
  const all = query.data?.messages ?? []
  const steps = new Set(all.filter(({ kind }) => kind === 'flowStep').map(({ id }) => id))
  const messages = all
    .filter(({ fromKind, replyTo = '' }) => fromKind !== 'board' && !steps.has(replyTo))
    .toReversed()
  const ids = new Set(messages.map(({ id }) => id))
  const answersTo = Map.groupBy(messages, ({ replyTo }) =>
    replyTo && ids.has(replyTo) ? replyTo : undefined,
  )
  return (
    <div className="panel-body messages" role="log" aria-label="Messages" tabIndex={0}>
      <div>
        {!(isFaultShown && query.isError) && (
          <QueryState
            query={query}
            empty={
              messages.length === 0 &&
              `No messages yet.${canDirect ? ' An agent sees yours on its next call.' : ''}`
            }
          />
        )}
        {query.data?.cursor && limit < SHOWN.most && (
          <button className="button small" onClick={() => setLimit(SHOWN.most)}>
            Show earlier
          </button>
        )}
        <ol>
          {answersTo.get(undefined)?.map((message) => (
            <Thread key={message.id} message={message} answersTo={answersTo} />
          ))}
        </ol>
      </div>
    </div>
  )
}
