import { type ReactNode, useState } from 'react'
import { useValue } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { count } from '../../protocol/wording.ts'
import { ShapeChips, useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { Icon } from '../ui/icon.tsx'
import { followed } from './follow.ts'
import { reachOf, STATE_NAMES } from './use-agents.ts'

function Limits({ agent: { name: agent, mode, fence } }: { agent: Agent }): ReactNode {
  const selection = useSelection()
  const setFence = useBoardAction('setFence', 'The fence was not changed')
  const setMode = useBoardAction('setAgentMode', 'The mode was not changed')
  const end = useBoardAction('endAgent', `${agent} was not ended`)
  return (
    <div className="panel-line">
      <button
        className="button small outlined"
        disabled={selection.length === 0}
        onClick={() => setFence.mutate({ agent, shapes: selection })}
      >
        {selection.length > 0 ? `Fence to ${count(selection.length, 'shape')}` : 'Select shapes to fence'}
      </button>
      {fence && (
        <button className="button small outlined" onClick={() => setFence.mutate({ agent, shapes: [] })}>
          Lift fence
        </button>
      )}
      <button
        className="button small outlined"
        onClick={() => setMode.mutate({ agent, mode: mode === 'plan' ? 'execute' : 'plan' })}
      >
        {mode === 'plan' ? 'Let it execute' : 'Plan only'}
      </button>
      <button className="button small outlined" onClick={() => end.mutate({ agent })}>
        End
      </button>
    </div>
  )
}

export function AgentRow({ agent, workers = [] }: { agent: Agent; workers?: Agent[] }): ReactNode {
  const { name, under, color, state, stoppedBy, mode, fence, webhook, cursor } = agent
  const canDirect = useCanDirect()
  const isFollowed = useValue(followed) === name
  const [isOpen, setOpen] = useState(false)
  const send = useBoardAction('sendMessage', `${name} was not stopped`)
  const resume = useBoardAction('resumeAgent', `${name} was not resumed`)
  const facts = [
    stoppedBy ? `Stopped by ${stoppedBy}` : STATE_NAMES[state],
    mode === 'plan' && 'plan only',
    !under && reachOf(agent),
    workers.length > 0 && count(workers.length, 'worker'),
    isFollowed && 'following',
  ]
  return (
    <li>
      <div className="panel-item">
        <div className="panel-line">
          <button
            className="agent-name grow"
            disabled={!cursor}
            aria-pressed={isFollowed}
            title={cursor && `Follow ${name}`}
            onClick={() => followed.set(isFollowed ? undefined : name)}
          >
            <span className="agent-dot" data-state={state} style={{ color }} />
            <strong>{under ? name.slice(under.length + 1) : name}</strong>
            <span className="quiet">{facts.filter(Boolean).join(' · ')}</span>
          </button>
          {canDirect && !under && (
            <button
              className="button small outlined"
              aria-label={`${stoppedBy ? 'Resume' : 'Stop'} ${name}`}
              onClick={() =>
                stoppedBy ? resume.mutate({ agent: name }) : send.mutate({ to: name, text: 'Stop' })
              }
            >
              {stoppedBy ? 'Resume' : 'Stop'}
            </button>
          )}
          {(canDirect || workers.length > 0) && (
            <button
              className="button small"
              aria-label={`More for ${name}`}
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              <Icon name={isOpen ? 'chevron-up' : 'chevron-down'} />
            </button>
          )}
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
        {isOpen && canDirect && <Limits agent={agent} />}
      </div>
      {isOpen && workers.length > 0 && (
        <ul className="workers" aria-label={`Workers of ${name}`}>
          {workers.map((worker) => (
            <AgentRow key={worker.name} agent={worker} />
          ))}
        </ul>
      )}
    </li>
  )
}
