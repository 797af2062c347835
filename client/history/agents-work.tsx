import { type ReactNode, useState } from 'react'
import { useValue } from 'tldraw'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import { QueryState } from '../panel/query-state.tsx'
import { useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'
import { useAgents } from '../steering/use-agents.ts'
import { useHistoryActions } from './outcome.tsx'
import { Receipt } from './receipt.tsx'
import { familyOf, spotlight } from './spotlight.ts'

export function AgentsWork(): ReactNode {
  const query = useBoardQuery('authors', 'listAuthors')
  const { undo, isBusy } = useHistoryActions()
  const canEdit = useCanEdit()
  const lit = useValue(spotlight)
  const [chosen, choose] = useState(lit)
  const authors = query.data?.authors ?? []
  const present = useAgents().data?.agents ?? []
  const names = [
    ...new Set([...authors, ...present].flatMap(({ name, under }) => (under ? [under, name] : name))),
  ]
  const first = authors.find(({ changes }) => changes > 0)
  const agent = names.find((name) => name === chosen) ?? first?.under ?? first?.name ?? names[0]
  if (!agent || !query.data)
    return (
      <QueryState query={query} empty="What an agent reads and changes shows here, with a way to undo it." />
    )
  // Another agent's first change must not swap the receipt that is being read.
  if (agent !== chosen) choose(agent)

  return (
    <>
      <div className="panel-item history-tools">
        <div className="form form-row compact">
          <select
            aria-label="Agent"
            value={agent}
            onChange={({ target }) => {
              choose(target.value)
              if (lit) spotlight.set(target.value)
            }}
          >
            <SelectOptions of={names} />
          </select>
          {canEdit && (
            <button
              className="button small outlined"
              aria-label={`Undo all by ${agent}`}
              disabled={isBusy || familyOf(authors, agent).every(({ changes }) => changes === 0)}
              onClick={() => undo({ agent })}
            >
              Undo all
            </button>
          )}
        </div>
        <button
          className="button small switch"
          role="switch"
          aria-checked={!!lit}
          onClick={() => spotlight.set(lit ? undefined : agent)}
        >
          Dim the other shapes
        </button>
      </div>
      <div className="panel-body" role="group" aria-label="Receipt" tabIndex={0}>
        <Receipt key={agent} agent={agent} />
      </div>
    </>
  )
}
