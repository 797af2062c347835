import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useValue } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { count } from '../../protocol/wording.ts'
import { captionOf, Figure, moodOf } from '../fairies/figure.tsx'
import type { ListedFairy } from '../fairies/use-fairies.ts'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { Icon } from '../ui/icon.tsx'
import { AgentControls } from './agent-controls.tsx'
import { pick, showConversation } from './agents-view.ts'
import { followed } from './follow.ts'
import { leadOf, useUnread } from './unread.ts'
import { reachOf } from './use-agents.ts'

/** What a person most needs to see comes first. */
const URGENCY: Agent['state'][] = ['waiting', 'drawing', 'thinking', 'idle']

interface Props {
  agents: Agent[]
  fairies: ListedFairy[]
  /** Whose conversation is open. An empty name is that with all agents. */
  chosen: string | undefined
}

function StopButton({ name, stoppedBy }: Agent): ReactNode {
  const send = useBoardAction('sendMessage', `${name} was not stopped`)
  const resume = useBoardAction('resumeAgent', `${name} was not resumed`)
  const label = stoppedBy ? 'Resume' : 'Stop'
  return (
    <button
      className="button small outlined"
      aria-label={`${label} ${name}`}
      onClick={() => (stoppedBy ? resume.mutate({ agent: name }) : send.mutate({ to: name, text: 'Stop' }))}
    >
      {label}
    </button>
  )
}

function AgentRow({ agent, ...list }: Props & { agent: Agent }): ReactNode {
  const { agents, fairies, chosen } = list
  const { name, under, color, stoppedBy, mode, fence, webhook } = agent
  const canDirect = useCanDirect()
  const isFollowed = useValue(followed) === name
  const unread = useUnread().filter(({ from }) => leadOf(from) === name).length
  const [isOpen, setOpen] = useState(false)
  const row = useRef<HTMLLIElement>(null)
  const isChosen = leadOf(chosen ?? '') === name
  useEffect(() => void (isChosen && row.current?.scrollIntoView({ block: 'nearest' })), [isChosen, isOpen])
  const fairy = fairies.find((each) => each.name === name)
  const workers = agents.filter((each) => each.under === name)
  const state = URGENCY.find((each) => [agent, ...workers].some((member) => member.state === each))!
  const mood = moodOf({ ...agent, state })
  const facts = [
    stoppedBy
      ? `Stopped by ${stoppedBy}`
      : state === 'waiting' && agent.member && !agent.mayDirect
        ? 'Waiting for an answer'
        : captionOf(fairy ?? {}, mood),
    !under && !fairy && agent.member && `${agent.member}’s${agent.shared ? ', shared' : ''}`,
    mode === 'plan' && 'plan only',
    !under && !fairy && reachOf(agent),
    workers.length > 0 && count(workers.length, fairy ? 'helper' : 'worker'),
    isFollowed && 'following',
  ]
  return (
    <li ref={row} className="agent-row" data-chosen={isChosen || undefined}>
      <div className="panel-line">
        <button
          className="agent-name grow"
          aria-pressed={chosen === name}
          onClick={({ shiftKey }) => pick(agents, agent, shiftKey && canDirect)}
        >
          {fairy ? (
            <Figure fairy={fairy} mood={mood} />
          ) : (
            <span className="agent-dot" data-state={state} style={{ color }} />
          )}
          <strong>
            {under ? name.slice(under.length + 1) : name}{' '}
            {unread > 0 && <span className="unread">{unread}</span>}
          </strong>
          <span className="quiet">{facts.filter(Boolean).join(' · ')}</span>
        </button>
        {canDirect && !under && <StopButton {...agent} />}
        <button
          className="button small"
          aria-label={`More for ${name}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={isOpen ? 'chevron-up' : 'chevron-down'} />
        </button>
      </div>
      {fence && (
        <div className="panel-line">
          <span className="quiet">Fenced to</span>
          <ShapeChips shapes={fence} />
        </div>
      )}
      {webhook?.error && (
        <p className="quiet">
          Its webhook at {webhook.host} failed. {webhook.error}
        </p>
      )}
      {isOpen && <AgentControls {...{ agent, fairy }} />}
      {isOpen && workers.length > 0 && (
        <ul className="workers" aria-label={`Workers of ${name}`}>
          {workers.map((worker) => (
            <AgentRow key={worker.name} agent={worker} {...list} />
          ))}
        </ul>
      )}
    </li>
  )
}

export function AgentList(props: Props): ReactNode {
  const { agents, chosen } = props
  const leads = agents.filter(({ under }) => !agents.some(({ name }) => name === under))
  const canDirect = useCanDirect()
  const send = useBoardAction('sendMessage', 'The agents were not stopped')
  if (leads.length === 0) return null
  return (
    <ul className="agent-list" aria-label="Agents">
      <li className="agent-row" data-chosen={chosen === '' || undefined}>
        <div className="panel-line">
          <button
            className="agent-name grow"
            aria-pressed={chosen === ''}
            onClick={() => showConversation('')}
          >
            <Icon name="comment" />
            <strong>Everyone</strong>
          </button>
          {canDirect && leads.length > 1 && (
            <button className="button small outlined" onClick={() => send.mutate({ text: 'Stop' })}>
              Stop all
            </button>
          )}
        </div>
      </li>
      {leads.map((agent) => (
        <AgentRow key={agent.name} agent={agent} {...props} />
      ))}
    </ul>
  )
}
