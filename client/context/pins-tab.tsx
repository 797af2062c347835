import './context.css'
import type { ReactNode } from 'react'
import type { Pin, ReadState } from '../../protocol/operations/context.ts'
import { count } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips, useSelection } from '../panel/shape-chips.tsx'
import { useBoardAction, useBoardQuery, useCanDirect } from '../panel/use-board-query.ts'

export const STATE_NAMES: Record<ReadState, string> = {
  unread: 'Unread',
  read: 'Read',
  changed: 'Changed since read',
}

function PinRow({ id, record, by, reason, state, readers }: Pin): ReactNode {
  const canDirect = useCanDirect()
  const unpin = useBoardAction('unpin', 'The shape was not unpinned')
  const namesOf = (wanted: ReadState): string =>
    readers.flatMap((reader) => (reader.state === wanted ? reader.agent : [])).join(', ')
  const [current, behind] = [namesOf('read'), namesOf('changed')]
  return (
    <li className="panel-item">
      <div className="panel-line">
        <div className="grow">
          <ShapeChips shapes={[{ id, record }]} />
        </div>
        <span className="status" data-read={state}>
          {STATE_NAMES[state]}
        </span>
        {canDirect && (
          <button
            className="button small"
            aria-label={`Unpin ${id}`}
            onClick={() => unpin.mutate({ shapes: [record] })}
          >
            Unpin
          </button>
        )}
      </div>
      {reason && <p>{reason}</p>}
      <p className="quiet">
        {[`Pinned by ${by}`, current && `seen by ${current}`, behind && `${behind} saw an earlier version`]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </li>
  )
}

function PinSelection(): ReactNode {
  const shapes = useSelection()
  const pin = useBoardAction('pin', 'Nothing was pinned')
  return (
    <div className="form panel-form">
      <button
        className="button primary"
        disabled={shapes.length === 0}
        onClick={() => pin.mutate({ shapes })}
      >
        Pin selection
      </button>
      <p className="quiet">
        {shapes.length > 0 ? count(shapes.length, 'selected shape') : 'Select shapes to pin them'}
      </p>
    </div>
  )
}

export function PinsTab(): ReactNode {
  const query = useBoardQuery('pins', 'listPins')
  const canDirect = useCanDirect()
  const pins = query.data?.pins ?? []
  return (
    <>
      <div className="panel-body">
        <QueryState
          query={query}
          empty={pins.length === 0 && 'No pins. Every agent reads pinned shapes first.'}
        />
        <ul aria-label="Pins">
          {pins.map((pin) => (
            <PinRow key={pin.record} {...pin} />
          ))}
        </ul>
      </div>
      {canDirect && <PinSelection />}
    </>
  )
}
