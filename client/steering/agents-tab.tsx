import { namesOf } from '../../protocol/lists.ts'
import { useServer } from '../access/server-context.ts'
import { useBoard } from '../board/board-context.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useCanDirect } from '../panel/use-board-query.ts'
import { TeamForm } from '../teams/team-form.tsx'
import { Composer } from './composer.tsx'
import { ConnectAgent } from './connect-agent.tsx'
import { PolicyForm } from './policy.tsx'
import './steering.css'
import type { ReactNode } from 'react'
import { useValue } from 'tldraw'
import { PinsTab } from '../context/pins-tab.tsx'
import { FairyFooter, FairySettings, NewFairy } from '../fairies/fairy-forms.tsx'
import { useFairies } from '../fairies/use-fairies.ts'
import { AgentList } from './agent-list.tsx'
import { agentsView, chosenAgent, currentOf, showView, team } from './agents-view.ts'
import { Conversation } from './conversation.tsx'
import { useAgents, useOnlyDirector } from './use-agents.ts'

function Connect(): ReactNode {
  const { board } = useBoard()

  return (
    <div className="panel-item">
      <ConnectAgent request={`Read Drawroom board ${board.id}, then wait on its inbox and do as asked.`} />
    </div>
  )
}

/** One list of agents, fairies among them. Under it is the chosen one's conversation, or a form. */
export function AgentsTab(): ReactNode {
  const query = useAgents()
  const { board } = useBoard()
  const { isEditor } = useServer()
  const canDirect = useCanDirect()
  const view = useValue(agentsView)
  const agents = query.data?.agents ?? []
  const fairies = useFairies().data?.fairies ?? []
  const name = currentOf(agents, useValue(chosenAgent))
  const director = useOnlyDirector(name)
  const fairy = fairies.find((each) => each.name === name)
  const leads = agents.filter(({ under }) => !under)
  const toggle = (label: string, own: typeof view): ReactNode => (
    <button
      className="button small outlined"
      aria-pressed={view === own}
      onClick={() => {
        if (own === 'team' && team.get().length === 0)
          team.set(namesOf(fairies.filter(({ under }) => !under)))
        showView(view === own ? 'conversation' : own)
      }}
    >
      {label}
    </button>
  )

  function body(): ReactNode {
    if (view === 'policy') return <PolicyForm />
    if (view === 'pins') return <PinsTab />
    if (view === 'team') return <TeamForm {...{ fairies, agents }} />
    if (view === 'new fairy') return <NewFairy />
    if (view === 'settings' && fairy) return <FairySettings key={fairy.id} fairy={fairy} />
    if (view === 'connect')
      return (
        <div className="panel-body">
          <Connect />
        </div>
      )
    return (
      <>
        {query.isSuccess && agents.length === 0 && isEditor && <Connect />}
        <Conversation key={name} {...{ name, fairy }} isFaultShown={query.isError} />
        {director && (
          <p className="panel-note">
            Only {director} can direct {name}, which may be running on their machine. You can stop it.
          </p>
        )}
        {canDirect && !director && (
          <Composer
            to={name}
            waitsForResume={!fairy && agents.some((agent) => agent.name === name && agent.stoppedBy)}
          />
        )}
        {board.guest && !canDirect && (
          <p className="panel-note">
            Your link lets you edit, but not direct agents. Whoever made it can allow that.
          </p>
        )}
        {fairy && <FairyFooter />}
      </>
    )
  }

  return (
    <>
      <div className="panel-line agents-tools">
        {canDirect && toggle('New fairy', 'new fairy')}
        {canDirect && leads.length > 1 && toggle('Team', 'team')}
        {toggle('Pins', 'pins')}
        {isEditor && toggle('Policy', 'policy')}
      </div>
      <div className="agents" hidden={view === 'team'}>
        <QueryState
          query={query}
          empty={agents.length === 0 && !isEditor && 'No agent has been on this board.'}
        />
        <AgentList
          {...{ agents, fairies }}
          chosen={view === 'conversation' || view === 'settings' ? name : undefined}
        />
      </div>
      {body()}
    </>
  )
}
