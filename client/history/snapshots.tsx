import { type ReactNode, useState } from 'react'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { Snapshot } from '../../protocol/operations/history.ts'
import { count } from '../../protocol/wording.ts'
import { QueryState } from '../panel/query-state.tsx'
import { useBoardAction, useBoardQuery, useCanEdit } from '../panel/use-board-query.ts'
import { discardDraft, useDraft } from '../panel/use-draft.ts'
import { ComparisonPicture } from './comparison-picture.tsx'
import { DifferenceRow, tallyText } from './difference-row.tsx'
import { useHistoryActions } from './outcome.tsx'
import { Pager, usePaging } from './pager.tsx'
import { useRefetchAfterEdits } from '../panel/use-refetch-after-edits.ts'
import { When } from '../ui/when.tsx'

function Comparison({ snapshot }: { snapshot: string }): ReactNode {
  const paging = usePaging()
  const query = useBoardQuery('snapshots', 'compareSnapshot', { snapshot, cursor: paging.cursor })
  useRefetchAfterEdits('snapshots')
  if (!query.data) return <QueryState query={query} />
  const tally = tallyText(query.data)
  return (
    <>
      <p>{tally ? `${tally} since.` : 'No shape has changed since.'}</p>
      {tally && <ComparisonPicture snapshot={snapshot} version={fingerprint(JSON.stringify(query.data))} />}
      <ul>
        {query.data.shapes.map((shape) => (
          <DifferenceRow key={shape.record} shape={shape} />
        ))}
      </ul>
      <Pager paging={paging} next={query.data.cursor} />
    </>
  )
}

function SnapshotRow({ id: snapshot, name, by, at, shapes }: Snapshot): ReactNode {
  const { show } = useHistoryActions()
  const canEdit = useCanEdit()
  const [isCompared, setCompared] = useState(false)
  const [isDeleting, setDeleting] = useState(false)
  const restore = useBoardAction('restoreSnapshot', 'The snapshot was not restored')
  const remove = useBoardAction('deleteSnapshot', 'The snapshot was not deleted')
  const onSuccess = ({ change }: { change?: number }): void =>
    show({
      text: change ? `Restored “${name}”.` : 'The board is already the same.',
      back: 'Undo the restore',
      change,
    })
  return (
    <li className="panel-item receipt-entry">
      <p>
        <strong>{name}</strong>{' '}
        <span className="quiet">
          {by} · <When at={at} /> · {count(shapes, 'shape')}
        </span>
      </p>
      <div className="panel-line">
        <button
          className="button small outlined"
          aria-label={`Compare with ${name}`}
          aria-expanded={isCompared}
          onClick={() => setCompared(!isCompared)}
        >
          Compare
        </button>
        {canEdit && (
          <>
            <button
              className="button small outlined"
              aria-label={`Restore ${name}`}
              disabled={restore.isPending}
              onClick={() => restore.mutate({ snapshot }, { onSuccess })}
            >
              Restore
            </button>
            <button
              className={`button small ${isDeleting ? 'danger' : ''}`}
              aria-label={isDeleting ? `Delete for good: ${name}` : `Delete ${name}`}
              disabled={remove.isPending}
              onBlur={() => setDeleting(false)}
              onClick={() => (isDeleting ? remove.mutate({ snapshot }) : setDeleting(true))}
            >
              {isDeleting ? 'Delete for good' : 'Delete'}
            </button>
          </>
        )}
      </div>
      {isCompared && <Comparison snapshot={snapshot} />}
    </li>
  )
}

function NewSnapshot(): ReactNode {
  const take = useBoardAction('takeSnapshot', 'The snapshot was not taken')
  const [name, setName] = useDraft('snapshot', '')
  return (
    <form
      className="form panel-form"
      onSubmit={(event) => {
        event.preventDefault()
        if (!take.isPending) take.mutate({ name }, { onSuccess: () => discardDraft('snapshot', name) })
      }}
    >
      <div className="form-row">
        <input
          value={name}
          onChange={({ target }) => setName(target.value)}
          aria-label="Snapshot name"
          placeholder="Snapshot name"
          required
          maxLength={LIMITS.titleLength}
          autoComplete="off"
        />
        <button className="button primary">Take snapshot</button>
      </div>
    </form>
  )
}

export function Snapshots(): ReactNode {
  const query = useBoardQuery('snapshots', 'listSnapshots')
  const canEdit = useCanEdit()
  const snapshots = query.data?.snapshots ?? []
  return (
    <>
      <div className="panel-body">
        <QueryState
          query={query}
          empty={
            snapshots.length === 0 &&
            'No snapshots. Take one before a large change, to compare with it or go back to it.'
          }
        />
        <ul aria-label="Snapshots">
          {snapshots.map((snapshot) => (
            <SnapshotRow key={snapshot.id} {...snapshot} />
          ))}
        </ul>
      </div>
      {canEdit && <NewSnapshot />}
    </>
  )
}
