import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { type Message, type MessageKind, PEOPLE } from '../../protocol/operations/steering/messages.ts'
import { clip } from '../../protocol/wording.ts'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { useShapeNames, WithShapeNames } from '../panel/shape-names.ts'
import { When } from '../ui/when.tsx'

/** What people read in place of our instructions to an agent. */
const KINDS: Record<MessageKind, string> = {
  task: 'A task',
  zoneJob: 'Shapes entered a zone',
  askClosed: 'A question was closed',
  teamRequest: 'For a team',
  teamResults: 'The team has finished its parts',
  flowStep: 'A step of a flow',
  flowEnded: 'A flow has ended',
  makeReal: 'Make real',
  refresh: 'Refresh',
  import: 'Import a file',
  panel: 'Submitted a panel',
  command: 'A command',
  appError: 'An app failed',
  comment: 'In a comment',
  resume: 'Resumed',
}

const STATUSES = { queued: 'Waiting', delivered: 'Received', done: 'Done', failed: 'Failed' }

const escapeMarkdown = (label: string): string => label.replace(/[!-/:-@[-`{-~]/g, '\\$&')

/** Models write Markdown. It shows as it was typed until the parser has loaded, which it may not while offline. */
export function AgentText({ text }: { text: string }): ReactNode {
  const named = useShapeNames(text, escapeMarkdown)
  const { data } = useQuery({
    queryKey: ['formatted'],
    queryFn: () => import('./formatted.tsx'),
    staleTime: 'static',
  })
  return data ? <data.Formatted text={named} /> : <p>{text}</p>
}

const wordsOf = ({ kind, text, words = '' }: Message): string => (kind ? words : text)

interface Props {
  message: Message
  /** What it answers, if that is further up. */
  original?: Message
  /** The agent whose conversation it is shown in. */
  within: string
}

export function MessageItem({ message, original, within }: Props): ReactNode {
  const { from, fromKind, guest, to, kind, team, at, status, deliveries, shapes } = message
  const words = wordsOf(message)
  return (
    <li className="panel-item said" data-from={fromKind}>
      <div className="panel-line">
        <span className="grow">
          <strong>{fromKind === 'card' ? 'A page' : from}</strong>
          {guest && fromKind === 'person' && <span className="quiet"> (guest)</span>}{' '}
          <span className="quiet">
            {to !== PEOPLE && to !== within && `to ${to ?? 'all agents'} · `}
            <When at={at} />
          </span>
        </span>
        {to !== PEOPLE && (
          <span className="status" data-status={status}>
            {STATUSES[status]}
          </span>
        )}
      </div>
      {original && <p className="quiet original">{clip(wordsOf(original) || KINDS[original.kind!], 80)}</p>}
      {kind && kind !== 'command' && (
        <p className="quiet">{team ? `In a team with ${team.members.join(', ')}` : KINDS[kind]}</p>
      )}
      {words &&
        (fromKind === 'agent' ? (
          <AgentText text={words} />
        ) : (
          <p>{fromKind === 'board' ? <WithShapeNames text={words} /> : words}</p>
        ))}
      <ShapeChips shapes={shapes} />
      {deliveries.length > 1 && (
        <p className="quiet">
          {deliveries.map((each) => `${each.agent}: ${STATUSES[each.status].toLowerCase()}`).join(' · ')}
        </p>
      )}
    </li>
  )
}
