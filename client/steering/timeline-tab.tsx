import { type ReactNode, useState } from 'react'
import { SelectOptions } from '../../cards/view/select-options.tsx'
import type { TimelineEvent } from '../../protocol/operations/steering/agents.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { WithShapeNames } from '../panel/shape-names.ts'
import { useBoardQuery } from '../panel/use-board-query.ts'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { useAgents } from './use-agents.ts'
import { When } from '../ui/when.tsx'

const KINDS: Record<TimelineEvent['kind'], string> = {
  change: 'Changes',
  message: 'Messages',
  task: 'Tasks',
  ask: 'Asks',
  control: 'Limits',
  report: 'Reports',
}

export function TimelineTab(): ReactNode {
  const [filter, setFilter] = useState<{ by?: string; kind?: TimelineEvent['kind']; cursor?: string }>({})
  const query = useBoardQuery('timeline', 'timeline', filter)
  const { events = [], cursor } = query.data ?? {}
  const agents = useAgents().data?.agents ?? []
  const names = new Set(
    [...agents.map(({ name }) => name), ...events.map(({ by }) => by), filter.by ?? []].flat(),
  )
  const choose = (field: 'by' | 'kind', value: string): void =>
    setFilter({ ...filter, cursor: undefined, [field]: value || undefined })

  useRefetchAfterEdits('timeline')

  return (
    <>
      <div className="form form-row compact filters">
        <select aria-label="By" value={filter.by ?? ''} onChange={({ target }) => choose('by', target.value)}>
          <option value="">Everyone</option>
          <SelectOptions of={[...names]} />
        </select>
        <select
          aria-label="Kind"
          value={filter.kind ?? ''}
          onChange={({ target }) => choose('kind', target.value)}
        >
          <option value="">Everything</option>
          <SelectOptions of={Object.entries(KINDS)} />
        </select>
      </div>
      <div className="panel-body" role="group" aria-label="Timeline" tabIndex={0}>
        <QueryState query={query} empty={events.length === 0 && 'Nothing has happened yet.'} />
        <ol>
          {events.map(({ at, by, text, shapes, evidence }, i) => (
            <li key={`${at} ${events.length - i}`} className="panel-item">
              <p>
                <strong>{by}</strong> <WithShapeNames text={text} /> <When at={at} />
              </p>
              <ShapeChips shapes={shapes} />
              {evidence && (
                <details>
                  <summary className="quiet">Evidence</summary>
                  <pre>{evidence}</pre>
                </details>
              )}
            </li>
          ))}
        </ol>
        {filter.cursor && (
          <button className="button small" onClick={() => setFilter({ ...filter, cursor: undefined })}>
            Latest
          </button>
        )}
        {cursor && (
          <button className="button small" onClick={() => setFilter({ ...filter, cursor })}>
            Earlier
          </button>
        )}
      </div>
    </>
  )
}
