import { type ReactNode, useState } from 'react'
import { useToasts } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import type { ChatLine } from '../../protocol/operations/fairies.ts'
import { outcomeOf } from '../history/outcome.tsx'
import { QueryState } from '../panel/query-state.tsx'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'
import { MessageBox } from '../steering/message-box.tsx'
import { MessageText } from '../steering/message-text.tsx'
import { SelectionLine } from '../steering/selection-line.tsx'
import { STATUS_NAMES } from '../steering/tasks-tab.tsx'
import type { ListedFairy } from './use-fairies.ts'

function ToolLine({ tool, server, text, change }: ChatLine): ReactNode {
  const canDirect = useCanDirect()
  const { addToast } = useToasts()
  const undo = useBoardAction('undo', 'It was not undone')
  const takeBack = (): void =>
    undo.mutate(
      { change },
      {
        onSuccess: (undone) =>
          void addToast({
            title: outcomeOf(undone, '').text,
            description: undone.left
              .slice(0, 3)
              .map(({ id, why }) => `Left ${id}: ${why}.`)
              .join('\n'),
          }),
      },
    )
  return (
    <div className="panel-line">
      <span className="grow quiet fairy-tool">
        <strong>{server ? `${server} · ${tool}` : tool}</strong>{' '}
        {text.split('\n')[0]!.replace(/ clock \d+ \S+$/, '')}
      </span>
      {change !== undefined && canDirect && (
        <button
          className="button small outlined"
          disabled={undo.isPending || undo.isSuccess}
          onClick={takeBack}
        >
          {undo.isSuccess ? 'Undone' : 'Undo'}
        </button>
      )}
    </div>
  )
}

function ToDo({ name }: { name: string }): ReactNode {
  const own = useBoardQuery('tasks', 'listTasks').data?.tasks.filter(({ owner }) => owner === name) ?? []
  if (own.every(({ status }) => status === 'done')) return null
  return (
    <ul className="fairy-todo" aria-label="To do" tabIndex={0}>
      {own.slice(-8).map(({ id, title, status }) => (
        <li key={id} className="panel-line">
          <span className="grow">{title}</span>
          <span className="status" data-status={status}>
            {STATUS_NAMES[status]}
          </span>
        </li>
      ))}
    </ul>
  )
}

export function Chat({
  fairy: { id, name },
  agent,
}: {
  fairy: ListedFairy
  agent: Agent | undefined
}): ReactNode {
  const query = useBoardQuery('chat', 'fairyChat', { id })
  const lines = query.data?.lines ?? []
  const canDirect = useCanDirect()
  const shapes = useSelection()
  const [text, setText] = useState('')
  const send = useBoardAction('sendMessage', 'The message was not sent')
  const resume = useBoardAction('resumeAgent', `${name} was not resumed`)

  function submit(): void {
    if (!text.trim() || send.isPending) return
    const tell = (): void =>
      send.mutate(
        { to: name, text, shapes },
        { onSuccess: () => setText((now) => (now === text ? '' : now)) },
      )
    if (agent?.stoppedBy) resume.mutate({ agent: name }, { onSuccess: tell })
    else tell()
  }
  return (
    <>
      <div className="panel-body messages" role="log" aria-label={`Chat with ${name}`} tabIndex={0}>
        <ol>
          {lines.map((line) => (
            <li key={line.n} className="panel-item fairy-line" data-kind={line.kind}>
              {line.by && <strong>{line.by}</strong>}
              {line.kind === 'tool' ? (
                <ToolLine {...line} />
              ) : (
                <MessageText text={line.text} members={line.members} isAgents={line.kind === 'text'} />
              )}
            </li>
          ))}
        </ol>
        <QueryState
          query={query}
          empty={
            lines.length === 0 &&
            `Ask ${name} to draw something, or to change what you have selected. It works on after you close this tab.`
          }
        />
      </div>
      <ToDo name={name} />
      {canDirect && (
        <div className="form panel-form" aria-busy={send.isPending}>
          <MessageBox to={name} text={text} onChange={setText} onSend={submit} />
          <div className="panel-line">
            <SelectionLine to={name} text={text} onSent={() => setText('')} />
            <button type="button" className="button primary" onClick={submit}>
              Send
            </button>
          </div>
        </div>
      )}
    </>
  )
}
