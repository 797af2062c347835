import type { ReactNode } from 'react'
import { atom, useValue } from 'tldraw'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction } from '../panel/use-board-query.ts'
import { MessageBox } from './message-box.tsx'
import { SelectionLine } from './selection-line.tsx'
import { reachOf } from './use-agents.ts'

/** Outside the component, so that it outlasts a change of tab. An empty `to` is all agents. */
const draft = atom<{ text: string; to?: string }>('draft', { text: '' })

export function Composer({ agents }: { agents: Agent[] }): ReactNode {
  const { text, to: chosen } = useValue(draft)
  const shapes = useSelection()
  const send = useBoardAction('sendMessage', 'The message was not sent')
  const leads = agents.filter(({ under }) => !under)
  const to = chosen ?? (leads.length === 1 ? leads[0]!.name : '')
  const edit = (change: Partial<ReturnType<typeof draft.get>>): void =>
    void draft.set({ ...draft.get(), ...change })

  function submit(): void {
    if (!text.trim() || send.isPending) return
    send.mutate(
      { text, to: to || undefined, shapes },
      { onSuccess: () => draft.get().text === text && edit({ text: '' }) },
    )
  }
  return (
    <div className="form panel-form" aria-busy={send.isPending}>
      <MessageBox
        to={to || 'all agents'}
        text={text}
        onChange={(typed) => edit({ text: typed })}
        onSend={submit}
      />
      <div className="form-row">
        <select aria-label="To" value={to} onChange={({ target }) => edit({ to: target.value })}>
          <option value="">All agents</option>
          {agents.map((agent) => (
            <option key={agent.name} value={agent.name}>
              {agent.name} · {reachOf(agent)}
            </option>
          ))}
          {to && !agents.some(({ name }) => name === to) && <option value={to}>{to} · ended</option>}
        </select>
        <button type="button" className="button primary" onClick={submit}>
          Send
        </button>
      </div>
      <div className="panel-line">
        <SelectionLine to={to || undefined} text={text} onSent={() => edit({ text: '' })} />
      </div>
    </div>
  )
}
