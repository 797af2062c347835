import type { ReactNode } from 'react'
import { type TLRecord, type TLShapeId, useEditor, useValue } from 'tldraw'
import { conflictOf, pickSide, type Side } from '../../protocol/conflicts.ts'
import { count } from '../../protocol/wording.ts'
import { OnShape } from '../panel/on-shape.tsx'
import { showShapes } from '../panel/shape-chips.tsx'
import { useCanEdit } from '../panel/use-board-query.ts'
import { useShapesWith } from './use-shapes-with.ts'

function Conflict({ id }: { id: TLShapeId }): ReactNode {
  const editor = useEditor()
  const canEdit = useCanEdit()
  const marker = useValue('marker', () => editor.getShape(id), [editor, id])
  const conflict = marker && conflictOf(marker)
  if (!conflict) return null
  const { shape, copy, deletedBy, path } = conflict

  const choice = (side: Side, label: string): ReactNode => (
    <button
      className="button small outlined"
      onPointerDown={editor.markEventAsHandled}
      onClick={() => {
        const { put, remove } = pickSide(editor.store.allRecords(), marker, side)
        editor.markHistoryStoppingPoint('pick a side')
        editor.run(() => {
          editor.store.put(put)
          editor.store.remove(remove as TLRecord['id'][])
        })
        editor.getContainer().focus()
      }}
    >
      {label}
    </button>
  )
  return (
    <>
      {[shape, copy].map(
        (record, i) =>
          record && (
            <OnShape key={record} record={record} className="conflict-side">
              <span>{deletedBy ? 'Deleted on one side' : ['Ours', 'Theirs'][i]}</span>
            </OnShape>
          ),
      )}
      {canEdit && (
        <OnShape record={id} className="conflict-choices" hasControls>
          <div>
            {choice('ours', deletedBy ? (deletedBy === 'ours' ? 'Delete it' : 'Keep it') : 'Keep ours')}
            {/* The title and the metadata are in no record that a tab could write. */}
            {!path?.[0]?.startsWith('document') &&
              choice('theirs', deletedBy ? (deletedBy === 'ours' ? 'Keep it' : 'Delete it') : 'Keep theirs')}
          </div>
        </OnShape>
      )}
    </>
  )
}

/** Marks both sides of each conflict that a merge left, with buttons to pick one. */
export const ConflictMarks = (): ReactNode =>
  useShapesWith('conflict').map((id) => <Conflict key={id} id={id} />)

export function ConflictNotice(): ReactNode {
  const editor = useEditor()
  const markers = useShapesWith('conflict')
  const first = markers[0] && editor.getShape(markers[0])
  const { shape, copy } = (first && conflictOf(first)) ?? {}
  return (
    first && (
      <button
        className="notice button small"
        onClick={() => showShapes(editor, [first.id, shape ?? [], copy ?? []].flat())}
      >
        {count(markers.length, 'merge conflict')} · Show
      </button>
    )
  )
}
