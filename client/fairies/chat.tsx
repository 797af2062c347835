import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useEditor, useToasts } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import type { ChatLine } from '../../protocol/operations/fairies.ts'
import { call } from '../api.ts'
import { useBoard } from '../board/board-context.ts'
import { outcomeOf } from '../history/outcome.tsx'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { withShapeNames, WithShapeNames } from '../panel/shape-names.ts'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { AgentText } from '../steering/message-item.tsx'
import { STATUS_NAMES } from '../steering/tasks-tab.tsx'
import type { ListedFairy } from './use-fairies.ts'

const DEEDS: Record<string, string> = {
  scene: 'Read the board',
  look: 'Looked at the board',
  draw: 'Edited the board',
  exec: 'Ran a script',
  say: 'Sent a message',
  ask: 'Asked a question',
  tasks: 'Worked on the tasks',
  history: 'Used the history',
  help: 'Looked up help',
  flow: 'Did a step of a flow',
}

/** What a fairy wrote and did between its messages. Its requests are messages too, and so are left out. */
export function useFairyLines(fairy: ListedFairy | undefined): ChatLine[] {
  const { board } = useBoard()
  const { data } = useQuery({
    queryKey: ['board', 'chat', 'fairyChat', fairy?.id],
    queryFn: () => call('fairyChat', { board: board.id, id: fairy!.id }),
    enabled: !!fairy,
  })
  return data?.lines.filter(({ kind }) => kind !== 'request') ?? []
}

function ToolLine({ tool = '', server, text, change, effect, refused }: ChatLine): ReactNode {
  const editor = useEditor()
  const { board } = useBoard()
  const canDirect = useCanDirect()
  const { addToast } = useToasts()
  const undo = useBoardAction('undo', 'It was not undone')
  async function onSuccess(undone: Output<'undo'>): Promise<void> {
    const left = undone.left.slice(0, 3).map(({ id, why }) => `Left ${id}: ${why}.`)
    addToast({
      title: outcomeOf(undone, '').text,
      description: await withShapeNames(editor, board.id, left.join('\n')),
    })
  }
  const deed = server ? `Used ${tool} of ${server}` : (DEEDS[tool] ?? 'Worked on the board')
  const result = tool === 'flow' ? text : effect?.text
  return (
    <div className="panel-line">
      <span className="grow quiet fairy-tool" title={refused ? text : undefined}>
        {refused ? 'Made a call that was refused' : deed}
        {result && `: ${result}`}
      </span>
      {change !== undefined && canDirect && (
        <button
          className="button small outlined"
          disabled={undo.isPending || undo.isSuccess}
          onClick={() => undo.mutate({ change }, { onSuccess })}
        >
          {undo.isSuccess ? 'Undone' : 'Undo'}
        </button>
      )}
      {effect && <ShapeChips shapes={effect.shapes} />}
    </div>
  )
}

export const FairyLine = (line: ChatLine): ReactNode => (
  <li className="panel-item fairy-line" data-kind={line.kind}>
    {line.kind === 'tool' ? (
      <ToolLine {...line} />
    ) : line.kind === 'text' ? (
      <AgentText text={line.text} />
    ) : (
      <p>{line.text}</p>
    )}
  </li>
)

export function ToDo({ name }: { name: string }): ReactNode {
  const own = useBoardQuery('tasks', 'listTasks').data?.tasks.filter(({ owner }) => owner === name) ?? []
  if (!own.some(({ status }) => status === 'todo' || status === 'doing')) return null
  return (
    <ul className="fairy-todo" aria-label="To do" tabIndex={0}>
      {own.slice(-8).map(({ id, title, status }) => (
        <li key={id} className="panel-line">
          <span className="grow">
            <WithShapeNames text={title} />
          </span>
          <span className="status" data-status={status}>
            {STATUS_NAMES[status]}
          </span>
        </li>
      ))}
    </ul>
  )
}
