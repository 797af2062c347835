import { type ReactNode, useState } from 'react'
import type { ReceiptEntry } from '../../protocol/operations/history.ts'
import { count } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { ShapeChips } from '../panel/shape-chips.tsx'
import { useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'
import { DifferenceRow, tallyText } from './difference-row.tsx'
import { useHistoryActions } from './outcome.tsx'
import { Pager, usePaging } from './pager.tsx'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { When } from '../ui/when.tsx'

type Change = Extract<ReceiptEntry, { kind: 'change' }>

const FEW_SHAPES = 3

interface UndoProps {
  change: number
  shape?: string
  undone: boolean
}

function UndoButton({ change, shape, undone }: UndoProps): ReactNode {
  const { undo, isBusy } = useHistoryActions()
  const canEdit = useCanEdit()
  if (undone) return <span className="status">Undone</span>
  return (
    canEdit && (
      <button
        className={`button small ${shape ? '' : 'outlined'}`}
        aria-label={shape ? `Undo ${shape} in change ${change}` : `Undo change ${change}`}
        disabled={isBusy}
        onClick={() => undo({ change, shapes: shape ? [shape] : undefined })}
      >
        Undo
      </button>
    )
  )
}

type RowsProps = Pick<Change, 'change' | 'shapes'> & { isLone?: boolean }

/** `isLone` hides the shape's Undo button, since a change of one shape has its own. */
const ShapeRows = ({ change, shapes, isLone }: RowsProps): ReactNode => (
  <ul>
    {shapes.map((shape) => (
      <DifferenceRow key={shape.record} shape={shape}>
        {!isLone && <UndoButton change={change} shape={shape.id} undone={shape.undone} />}
      </DifferenceRow>
    ))}
  </ul>
)

function AllShapes({ change }: { change: number }): ReactNode {
  const paging = usePaging()
  const query = useBoardQuery('receipts', 'receipt', { change, cursor: paging.cursor })
  const entry = query.data?.entries[0]
  return (
    <>
      <QueryState query={query} />
      {entry?.kind === 'change' && <ShapeRows {...entry} />}
      <Pager paging={paging} next={query.data?.cursor} />
    </>
  )
}

function ChangeShapes({ change, shapes, made, changed, removed }: Change): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const total = made + changed + removed
  return (
    <>
      {isOpen ? (
        <AllShapes change={change} />
      ) : (
        <ShapeRows change={change} shapes={shapes.slice(0, FEW_SHAPES)} isLone={total === 1} />
      )}
      {total > FEW_SHAPES && (
        <button className="button small more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `Show all ${total}`}
        </button>
      )}
    </>
  )
}

function titleOf(entry: ReceiptEntry): string {
  if (entry.kind === 'reading')
    return `${entry.operation === 'look' ? 'Looked at' : 'Read'} ${count(entry.read, 'shape')}`
  return tallyText(entry) || 'Changed the pages'
}

export function Receipt({ agent }: { agent: string }): ReactNode {
  const paging = usePaging()
  const query = useBoardQuery('receipts', 'receipt', { by: agent, cursor: paging.cursor })
  useRefetchAfterEdits('receipts')
  const entries = query.data?.entries ?? []
  return (
    <>
      <QueryState query={query} empty={entries.length === 0 && 'It has read and changed nothing lately.'} />
      <ol aria-label={`Receipt of ${agent}`}>
        {entries.map((entry, i) => (
          <li
            key={entry.kind === 'change' ? entry.change : `reading ${i}`}
            className="panel-item receipt-entry"
          >
            <div className="panel-line">
              <p className="grow">
                {titleOf(entry)}{' '}
                <span className="quiet">
                  {entry.by !== agent && `${entry.by} · `}
                  <When at={entry.at} />
                </span>
              </p>
              {entry.kind === 'change' && <UndoButton change={entry.change} undone={entry.undone} />}
            </div>
            {entry.kind === 'change' ? (
              <ChangeShapes {...entry} />
            ) : (
              <ShapeChips shapes={entry.shapes.slice(0, FEW_SHAPES)} />
            )}
          </li>
        ))}
      </ol>
      <Pager paging={paging} next={query.data?.cursor} labels={['Later', 'Earlier']} />
    </>
  )
}
