import { type ReactNode, useState } from 'react'
import { type Editor, useEditor, useValue } from 'tldraw'
import type { Input } from '../../protocol/operations.ts'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { some } from '../../protocol/wording.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { openTab } from '../panel/open-tab.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { followed } from '../steering/follow.ts'
import { useAgents } from '../steering/use-agents.ts'
import { useUndoToast } from '../ui/use-undo-toast.ts'
import { Budget } from './budget.tsx'
import { Chat } from './chat.tsx'
import { captionOf, Figure, moodOf } from './figure.tsx'
import { TeamForm } from '../teams/team-form.tsx'
import { ToolServers } from './tool-servers.tsx'
import { TraitsForm } from './traits-form.tsx'
import { chosenFairy, currentOf, type ListedFairy, pick, team, useFairies } from './use-fairies.ts'

/** A spot near the middle of the view, offset by the fairy's id so that summoned fairies do not overlap. */
function placeIn(editor: Editor, id: string): Input<'updateFairy'>['place'] {
  const { x, y } = editor.getViewportPageBounds().center
  return {
    page: editor.getCurrentPageId(),
    x: x + ((Number(id.slice(1)) % 5) - 2) * (70 / editor.getZoomLevel()),
    y,
  }
}

function NoModel({
  setup,
  agents,
  children,
}: {
  setup: string
  agents: Agent[]
  children: ReactNode
}): ReactNode {
  const names = agents.flatMap(({ name, under }) => (under ? [] : name))
  return (
    <div className="panel-item">
      <strong>A fairy needs a model</strong>
      <p>Fairies are agents that run on this server, and work on when every tab is closed.</p>
      <p className="quiet">{setup}</p>
      <p>
        {names.length > 0
          ? `Meanwhile, ${some(names, 3)} can do the same work.`
          : 'Meanwhile, your own coding agent can do the same work.'}
      </p>
      <div className="panel-line">
        <button className="button small outlined" onClick={() => openTab.set('Agents')}>
          {names.length > 0 ? 'Write to an agent' : 'Connect an agent'}
        </button>
        {children}
      </div>
    </div>
  )
}

function NewFairy({ onDone }: { onDone?(): void }): ReactNode {
  const editor = useEditor()
  const create = useBoardAction('createFairy', 'The fairy was not added')
  const move = useBoardAction('updateFairy', 'The fairy was not placed')
  // This form is gone once the fairy is listed, and with it any callback that it gave to `mutate`.
  async function add({ name, ...traits }: Input<'createFairy'>): Promise<void> {
    const { id } = await create.mutateAsync({ name: name?.trim() || undefined, ...traits })
    chosenFairy.set(id)
    onDone?.()
    await move.mutateAsync({ id, place: placeIn(editor, id) })
  }
  return (
    <div className="panel-body">
      <TraitsForm onSubmit={(traits) => void (create.isPending || add(traits).catch(() => {}))}>
        <button className="button primary">Add a fairy</button>
        {onDone && (
          <button type="button" className="button outlined" onClick={onDone}>
            Cancel
          </button>
        )}
      </TraitsForm>
    </div>
  )
}

function Chosen({ fairy, agent }: { fairy: ListedFairy; agent: Agent | undefined }): ReactNode {
  const editor = useEditor()
  const { id, name, keeper, isYours } = fairy
  const canDirect = useCanDirect()
  const isFollowed = useValue(followed) === name
  const [isChanging, setIsChanging] = useState(false)
  const update = useBoardAction('updateFairy', `${name} was not changed`)
  const remove = useBoardAction('removeFairy', `${name} was not removed`)
  const send = useBoardAction('sendMessage', `${name} was not stopped`)
  const { board } = useBoard()
  const offerUndo = useUndoToast()
  const onRemoved = (): void =>
    offerUndo(`${name} was removed`, () => call('restoreFairy', { board: board.id, id }))
  const action = (label: string, onClick: () => void, more: object = {}): ReactNode => (
    <button type="button" className="button small outlined" onClick={onClick} {...more}>
      {label}
    </button>
  )
  const mood = moodOf(agent)
  return (
    <>
      <div className="panel-item">
        <span className="quiet">
          {captionOf(fairy, mood)} · {fairy.under ? 'helps' : 'brought by'} {keeper}
        </span>
        <div className="panel-line">
          {canDirect && action('Summon', () => update.mutate({ id, place: placeIn(editor, id) }))}
          {action(isFollowed ? 'Following' : 'Follow', () => followed.set(isFollowed ? undefined : name), {
            disabled: !agent?.cursor,
          })}
          {canDirect &&
            action('Stop', () => send.mutate({ to: name, text: 'Stop' }), { disabled: mood === 'stopped' })}
          {canDirect &&
            isYours &&
            action('Settings', () => setIsChanging(!isChanging), { 'aria-expanded': isChanging })}
        </div>
      </div>
      {isChanging ? (
        <div className="panel-body">
          <TraitsForm
            fairy={fairy}
            onSubmit={({ name: _name, ...traits }) =>
              update.mutate({ id, ...traits }, { onSuccess: () => setIsChanging(false) })
            }
          >
            <button className="button primary">Save</button>
            <button
              type="button"
              className="button outlined"
              onClick={() => void remove.mutateAsync({ id }).then(onRemoved, () => {})}
            >
              Remove {name} and its chat
            </button>
          </TraitsForm>
        </div>
      ) : (
        <Chat fairy={fairy} agent={agent} />
      )}
    </>
  )
}

export function FairiesTab(): ReactNode {
  const query = useFairies()
  const agents = useAgents().data?.agents ?? []
  const canDirect = useCanDirect()
  const chosenId = useValue(chosenFairy)
  const members = useValue(team)
  const [isAdding, setIsAdding] = useState(false)
  if (!query.data) return <QueryState query={query} />
  const { fairies, setup } = query.data
  const teamButton = canDirect && !members && agents.filter(({ under }) => !under).length > 1 && (
    <button
      className="button small outlined"
      onClick={() => team.set(fairies.flatMap(({ name, under }) => (under ? [] : name)))}
    >
      Team
    </button>
  )
  if (setup && fairies.length === 0 && canDirect)
    return members ? (
      <TeamForm {...{ members, fairies, agents }} />
    ) : (
      <NoModel setup={setup} agents={agents}>
        {teamButton}
      </NoModel>
    )
  const chosen = currentOf(fairies, chosenId)
  const agentOf = (fairy: ListedFairy): Agent | undefined => agents.find(({ name }) => name === fairy.name)
  return (
    <>
      {fairies.length === 0 && (
        <p className="panel-note">A fairy is an agent that runs on this server. This board has none yet.</p>
      )}
      <div className="panel-line fairy-roster" role="group" aria-label="Fairies">
        {fairies.map((fairy) => (
          <button
            key={fairy.id}
            className="button fairy-choice"
            aria-pressed={members ? members.includes(fairy.name) : fairy === chosen && !isAdding}
            onClick={({ shiftKey }) => (pick(fairy, shiftKey && canDirect, chosen), setIsAdding(false))}
          >
            <Figure fairy={fairy} mood={moodOf(agentOf(fairy))} />
            {fairy.name}
          </button>
        ))}
        {canDirect && chosen && !setup && (
          <button className="button small outlined" onClick={() => (setIsAdding(true), team.set(undefined))}>
            New fairy
          </button>
        )}
        {teamButton}
      </div>
      {members ? (
        <TeamForm {...{ members, fairies, agents }} />
      ) : chosen && !isAdding ? (
        <Chosen key={chosen.id} fairy={chosen} agent={agentOf(chosen)} />
      ) : (
        canDirect && <NewFairy onDone={chosen && (() => setIsAdding(false))} />
      )}
      <div className="fairy-footer">
        {!setup && !members && <ToolServers />}
        {setup ? canDirect && <p className="panel-note">{setup}</p> : <Budget {...query.data} />}
      </div>
    </>
  )
}
