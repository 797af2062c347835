import type { ReactNode } from 'react'
import { type TLFrameShape, type TLShape, useEditor } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { FrameLayout } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../../shapes/details.ts'
import { center } from '../../shapes/geometry.ts'
import { layoutOf, membersOf } from '../../shapes/layouts/members.ts'
import { axisOf, bodyOf, boundsInParent, numberOfCell, reordered } from '../../shapes/layouts/order.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { change, Choice, Line } from './controls.tsx'

/** Reads a field's whole number. It is null if the field is empty, and undefined if it has anything else. */
const wholeIn = (text: string, least: number, most: number): number | null | undefined =>
  text === ''
    ? null
    : /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most
      ? Number(text)
      : undefined

function Count({
  shape,
  field,
  label,
  least,
  most,
}: {
  shape: TLShape
  field: 'gap' | 'columns' | 'span'
  label: string
  least: number
  most: number
}): ReactNode {
  const editor = useEditor()
  return (
    <Line
      label={label}
      value={detailsOf(shape)[field]?.toString()}
      maxLength={4}
      onChange={(text) => {
        const value = wholeIn(text, least, most)
        return value !== undefined && change(editor, shape, { [field]: value })
      }}
    />
  )
}

export function LayoutControls({ frame }: { frame: TLFrameShape }): ReactNode {
  const editor = useEditor()
  const layout = layoutOf(frame)
  const { from } = detailsOf(frame).stretched ?? {}
  function setLayout(chosen: FrameLayout | ''): void {
    editor.run(() => {
      change(editor, frame, { layout: chosen, stretched: layout ? undefined : null })
      if (layout || !chosen) return
      // The children start in the order in which they lie.
      const arranging = editor.getShape<TLFrameShape>(frame.id)!
      const axis = axisOf(editor, arranging)
      const inOrder = sortedBy(membersOf(editor, frame.id), (shape) => {
        const bounds = boundsInParent(editor, shape)
        return chosen === 'grid'
          ? Math.round(bounds.y / bounds.h) * LIMITS.size + bounds.x
          : center(bounds)[axis]
      })
      editor.updateShapes(reordered(editor, arranging, new Map(inOrder.map(({ id }, i) => [id, i]))))
    })
  }
  return (
    <>
      <Choice<FrameLayout | ''>
        label="Layout"
        value={layout ?? ''}
        choices={[
          ['', 'Free'],
          ['row', 'Row'],
          ['column', 'Column'],
          ['grid', 'Grid'],
          ['lanes', 'Lanes'],
        ]}
        onChange={setLayout}
      />
      {layout === 'grid' && (
        <Count shape={frame} field="columns" label="Columns" least={1} most={LIMITS.columns} />
      )}
      {layout && <Count shape={frame} field="gap" label="Gap" least={0} most={LIMITS.size} />}
      {layout && from && from.w + from.h > 0 && (
        <button
          type="button"
          className="button"
          onClick={() => {
            editor.markHistoryStoppingPoint('fit')
            change(editor, frame, { stretched: null })
          }}
        >
          Fit to contents
        </button>
      )}
    </>
  )
}

/** For a child of a frame that arranges its children. */
export function MemberControls({ shape, frame }: { shape: TLShape; frame: TLFrameShape }): ReactNode {
  const editor = useEditor()
  const layout = layoutOf(frame)
  const body = bodyOf(editor, frame)
  const at = numberOfCell(shape, frame) ?? body.findIndex(({ id }) => id === shape.id)
  const isLast = layout !== 'grid' && at === body.length - 1
  function moveTo(index: number): void {
    editor.markHistoryStoppingPoint('reorder')
    editor.updateShapes(reordered(editor, frame, new Map([[shape.id, index]])))
  }
  if (at < 0) return null
  return (
    <>
      <div className="buttons">
        <button type="button" className="button" disabled={at === 0} onClick={() => moveTo(at - 1)}>
          Earlier
        </button>
        <button type="button" className="button" disabled={isLast} onClick={() => moveTo(at + 1)}>
          Later
        </button>
      </div>
      {layout === 'grid' && (
        <Count shape={shape} field="span" label="Cells" least={1} most={LIMITS.columns} />
      )}
      {layout !== 'lanes' && (
        <label className="check">
          <input
            type="checkbox"
            checked={!!detailsOf(shape).grow}
            onChange={({ target }) => {
              editor.markHistoryStoppingPoint('grow')
              change(editor, shape, { grow: target.checked })
            }}
          />
          Take spare room
        </label>
      )}
    </>
  )
}
