import './steering.css'
import type { ReactNode } from 'react'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { useServer } from '../access/server-context.ts'
import { ConnectAgent } from './connect-agent.tsx'
import { useBoard } from '../board/board-context.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useCanDirect } from '../panel/use-board-query.ts'
import { AgentRow } from './agent-row.tsx'
import { Composer } from './composer.tsx'
import { MessageList } from './message-list.tsx'
import { useAgents } from './use-agents.ts'

/** What a person most needs to see comes first. */
const URGENCY: Agent['state'][] = ['waiting', 'drawing', 'thinking', 'idle']

export function AgentsTab(): ReactNode {
  const query = useAgents()
  const { board } = useBoard()
  const { isOwner } = useServer()
  const canDirect = useCanDirect()
  const agents = query.data?.agents ?? []
  const byLead = Map.groupBy(agents, ({ under }) =>
    agents.some(({ name }) => name === under) ? under : undefined,
  )
  const rolledUp = (lead: Agent): Agent => {
    const family = [lead, ...(byLead.get(lead.name) ?? [])]
    return { ...lead, state: URGENCY.find((state) => family.some((each) => each.state === state))! }
  }
  return (
    <>
      <div className="agents">
        <QueryState query={query} empty={agents.length === 0 && 'No agent has been on this board.'} />
        {query.isSuccess && agents.length === 0 && isOwner && (
          <div className="panel-item">
            <ConnectAgent
              request={`Read Drawroom board ${board.id}, then wait on its inbox and do as asked.`}
            />
          </div>
        )}
        <ul aria-label="Agents">
          {byLead.get(undefined)?.map((lead) => (
            <AgentRow key={lead.name} agent={rolledUp(lead)} workers={byLead.get(lead.name)} />
          ))}
        </ul>
      </div>
      <MessageList isFaultShown={query.isError} />
      {canDirect && <Composer agents={agents} />}
      {board.guest && !canDirect && (
        <p className="panel-note">
          Your link lets you edit, but not direct agents. The board’s owner can allow that.
        </p>
      )}
    </>
  )
}
