import type { ReactNode } from 'react'
import { useEditor, useValue } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { count } from '../../protocol/wording.ts'
import { type ListedFairy, placeIn } from '../fairies/use-fairies.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { agentsView, chosenAgent, showConversation } from './agents-view.ts'
import { followed } from './follow.ts'

const action = (label: string, onClick: () => unknown, disabled = false): ReactNode => (
  <button className="button small outlined" {...{ onClick, disabled }}>
    {label}
  </button>
)

/** What can be done with an agent, beside writing to it and stopping it. */
export function AgentControls({
  agent: { name: agent, mode, fence, cursor, mayDirect },
  fairy,
}: {
  agent: Agent
  fairy?: ListedFairy
}): ReactNode {
  const editor = useEditor()
  const canDirect = useCanDirect()
  const shapes = useSelection()
  const isFollowed = useValue(followed) === agent
  const setFence = useBoardAction('setFence', 'The fence was not changed')
  const setMode = useBoardAction('setAgentMode', 'The mode was not changed')
  const move = useBoardAction('updateFairy', `${agent} was not moved`)
  const end = useBoardAction('endAgent', `${agent} was not ended`)
  const fencing = shapes.length > 0 ? `Fence to ${count(shapes.length, 'shape')}` : 'Select shapes to fence'
  return (
    <div className="panel-line">
      {action(
        isFollowed ? 'Stop following' : 'Follow',
        () => followed.set(isFollowed ? undefined : agent),
        !cursor,
      )}
      {mayDirect && (
        <>
          {fairy && action('Summon', () => move.mutate({ id: fairy.id, place: placeIn(editor, fairy.id) }))}
          {action(fencing, () => setFence.mutate({ agent, shapes }), shapes.length === 0)}
          {fence && action('Lift fence', () => setFence.mutate({ agent, shapes: [] }))}
          {action(mode === 'plan' ? 'Let it execute' : 'Plan only', () =>
            setMode.mutate({ agent, mode: mode === 'plan' ? 'execute' : 'plan' }),
          )}
          {fairy?.isYours && action('Settings', () => (showConversation(agent), agentsView.set('settings')))}
        </>
      )}
      {canDirect && !fairy && action('End', () => (chosenAgent.set(undefined), end.mutate({ agent })))}
      {fairy && (
        <span className="quiet">
          {fairy.under ? 'Helps' : 'Brought by'} {fairy.keeper}
        </span>
      )}
    </div>
  )
}
