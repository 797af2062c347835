import { type ReactNode, useEffect, useState } from 'react'
import { debounce, useEditor } from 'tldraw'
import type { TimelineEvent } from '../../protocol/operations/agents.ts'
import { ago } from '../library/ago.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { refetchTopic, useBoardQuery } from '../panel/use-board-query.ts'
import { useAgents } from './use-agents.ts'

const KINDS: Record<TimelineEvent['kind'], string> = {
  change: 'Changes',
  message: 'Messages',
  task: 'Tasks',
  ask: 'Asks',
  control: 'Limits',
  report: 'Reports',
}
/** A tab that is alone sends its edits within a second. */
const AFTER_EDITS = 1500

export function TimelineTab(): ReactNode {
  const editor = useEditor()
  const [filter, setFilter] = useState<{ by?: string; kind?: TimelineEvent['kind']; cursor?: string }>({})
  const query = useBoardQuery('timeline', 'timeline', filter)
  const { events = [], cursor } = query.data ?? {}
  const agents = useAgents().data?.agents ?? []
  const names = new Set(
    [...agents.map(({ name }) => name), ...events.map(({ by }) => by), filter.by ?? []].flat(),
  )
  const choose = (field: 'by' | 'kind', value: string): void =>
    setFilter({ ...filter, cursor: undefined, [field]: value || undefined })

  // The board sends no notice of an edit, as sync has already brought it.
  useEffect(() => {
    const refetch = debounce(() => void refetchTopic('timeline'), AFTER_EDITS)
    const stop = editor.store.listen(() => void refetch(), { scope: 'document' })
    return () => {
      stop()
      refetch.cancel()
    }
  }, [editor])

  return (
    <>
      <div className="form form-row compact filters">
        <select aria-label="By" value={filter.by ?? ''} onChange={({ target }) => choose('by', target.value)}>
          <option value="">Everyone</option>
          {[...names].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <select
          aria-label="Kind"
          value={filter.kind ?? ''}
          onChange={({ target }) => choose('kind', target.value)}
        >
          <option value="">Everything</option>
          {Object.entries(KINDS).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div className="panel-body" role="group" aria-label="Timeline" tabIndex={0}>
        <QueryState query={query} empty={events.length === 0 && 'Nothing has happened yet.'} />
        <ol>
          {events.map(({ at, by, text, shapes, evidence }, i) => (
            <li key={`${at} ${events.length - i}`} className="panel-item">
              <p>
                <strong>{by}</strong> {text}{' '}
                <time className="quiet" dateTime={at}>
                  {ago(at)}
                </time>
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
