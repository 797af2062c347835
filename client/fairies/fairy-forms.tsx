import type { ReactNode } from 'react'
import { useEditor } from 'tldraw'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { useBoardAction, useCanDirect } from '../panel/use-board-query.ts'
import { chosenAgent, showConversation, showView } from '../steering/agents-view.ts'
import { useUndoToast } from '../ui/use-undo-toast.ts'
import { Budget } from './budget.tsx'
import { ToolServers } from './tool-servers.tsx'
import { TraitsForm, type Traits } from './traits-form.tsx'
import { type ListedFairy, placeIn, useFairies } from './use-fairies.ts'

const CANCEL = (
  <button type="button" className="button outlined" onClick={() => showView('conversation')}>
    Cancel
  </button>
)

/** What a board's fairies share: the outside servers, the model and the budget. */
export function FairyFooter(): ReactNode {
  const { data } = useFairies()
  const canDirect = useCanDirect()
  if (data?.setup) return canDirect && <p className="panel-note">{data.setup}</p>
  return (
    data && (
      <div className="fairy-footer">
        <ToolServers />
        <Budget {...data} />
      </div>
    )
  )
}

export function NewFairy(): ReactNode {
  const editor = useEditor()
  const { setup } = useFairies().data ?? {}
  const create = useBoardAction('createFairy', 'The fairy was not added')
  const move = useBoardAction('updateFairy', 'The fairy was not placed')

  async function add({ name: given, ...traits }: Traits): Promise<void> {
    const { id, name } = await create.mutateAsync({ name: given.trim() || undefined, ...traits })
    showConversation(name)
    move.mutate({ id, place: placeIn(editor, id) })
  }

  return (
    <>
      <div className="panel-body">
        <p className="panel-note">
          A fairy is an agent that runs on this server, and works on when every tab is closed.
        </p>
        {setup ? (
          <div className="panel-item">
            <strong>A fairy needs a model</strong>
            <p className="quiet">{setup}</p>
            <p>Meanwhile, a connected agent can do the same work.</p>
          </div>
        ) : (
          <TraitsForm onSubmit={add}>
            <button className="button primary" disabled={create.isPending}>
              Add a fairy
            </button>
            {CANCEL}
          </TraitsForm>
        )}
      </div>
      {!setup && <FairyFooter />}
    </>
  )
}

export function FairySettings({ fairy }: { fairy: ListedFairy }): ReactNode {
  const { id, name } = fairy
  const { board } = useBoard()
  const update = useBoardAction('updateFairy', `${name} was not changed`)
  const remove = useBoardAction('removeFairy', `${name} was not removed`)
  const offerUndo = useUndoToast()
  function onRemoved(): void {
    chosenAgent.set(undefined)
    showView('conversation')
    offerUndo(`${name} was removed`, () => call('restoreFairy', { board: board.id, id }))
  }
  return (
    <div className="panel-body">
      <TraitsForm
        fairy={fairy}
        onSubmit={({ name: _name, ...traits }) =>
          update.mutateAsync({ id, ...traits }).then(() => showView('conversation'))
        }
      >
        <button className="button primary">Save</button>
        {CANCEL}
        <button
          type="button"
          className="button outlined"
          onClick={() => void remove.mutateAsync({ id }).then(onRemoved, () => {})}
        >
          Remove {name}
        </button>
      </TraitsForm>
    </div>
  )
}
