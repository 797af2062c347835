import { type ReactNode } from 'react'
import { useValue } from 'tldraw'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import type { Agent } from '../../protocol/operations/steering/agents.ts'
import { count } from '../../protocol/wording.ts'
import { useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction } from '../panel/use-board-query.ts'
import { useDraft } from '../panel/use-draft.ts'
import { showConversation, showView, team } from '../steering/agents-view.ts'
import { MessageBox } from '../steering/message-box.tsx'
import type { ListedFairy } from '../fairies/use-fairies.ts'

interface Props {
  fairies: ListedFairy[]
  agents: Agent[]
}

/** One request for several fairies or other agents. */
export function TeamForm({ fairies, agents }: Props): ReactNode {
  const members = useValue(team).filter((name) => agents.some((agent) => agent.name === name))
  const shapes = useSelection()
  const [text, setText] = useDraft('team', '')
  const [lead, setLead] = useDraft('lead', '')
  const ask = useBoardAction('askTeam', 'The team was not asked')
  const canSend = members.length > 1 && text.trim() !== '' && !ask.isPending
  function showLead(name: string): void {
    setText(undefined)
    showConversation(name)
  }
  function submit(): void {
    if (canSend)
      ask.mutate(
        { text, members, shapes, lead: members.includes(lead) ? lead : undefined },
        { onSuccess: (sent) => showLead(sent.lead) },
      )
  }
  return (
    <div className="panel-body">
      <div className="form panel-form">
        <p className="quiet">
          One of them splits the request, gives each of the others a frame, waits, and reviews the whole.
        </p>
        <fieldset className="fairy-abilities">
          <legend className="quiet">Members</legend>
          {agents
            .filter(({ under }) => !under)
            .map(({ name }) => (
              <label key={name} className="check">
                <input
                  type="checkbox"
                  checked={members.includes(name)}
                  onChange={({ target }) =>
                    team.set(target.checked ? [...members, name] : members.filter((each) => each !== name))
                  }
                />
                {name}
              </label>
            ))}
        </fieldset>
        <label>
          Lead
          <select value={lead} onChange={({ target }) => setLead(target.value)}>
            <option value="">
              {fairies.some(({ name }) => members.includes(name))
                ? 'The first fairy that can'
                : 'The first member'}
            </option>
            <SelectOptions of={members} />
          </select>
        </label>
        <MessageBox to="the team" text={text} onChange={setText} onSend={submit} />
        <div className="panel-line">
          <span className="quiet grow">
            {members.length < 2
              ? 'Choose two or more'
              : shapes.length > 0 && `With ${count(shapes.length, 'selected shape')}`}
          </span>
          <button className="button outlined" onClick={() => showView('conversation')}>
            Cancel
          </button>
          <button className="button primary" disabled={!canSend} onClick={submit}>
            Ask the team
          </button>
        </div>
      </div>
    </div>
  )
}
