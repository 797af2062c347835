import type { ReactNode } from 'react'
import { Box, type Editor, type TLShapeId, useEditor, useValue } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeLink } from '../../protocol/operations/common.ts'
import { clip } from '../../protocol/wording.ts'
import { fitInView } from '../board/view.ts'

const MOST_CHIPS = 5

/** A shape by its text, or else by `name`. */
export function labelOf(editor: Editor, id: string, name: string): string {
  const shape = editor.getShape(id as TLShapeId)
  return clip((shape && editor.getShapeUtil(shape).getText(shape)?.trim()) || name, 24)
}

/** Selects those of the shapes that are on the first one's page, and brings them into view. */
export function showShapes(editor: Editor, records: string[], isArrival = false): void {
  const all = (records as TLShapeId[]).filter((id) => editor.getShape(id))
  const page = editor.getAncestorPageId(all[0])
  if (!page) return
  const ids = all.filter((id) => editor.getAncestorPageId(id) === page)
  editor.setCurrentPage(page).setSelectedShapes(ids)
  const area = Box.Common(ids.map((id) => editor.getShapePageBounds(id)!))
  if (isArrival) fitInView(editor, area)
  else if (!editor.getViewportPageBounds().contains(area))
    fitInView(editor, area, editor.options.animationMediumMs)
}

/** The selected shapes' ids, up to the most that one call accepts. */
export function useSelection(): TLShapeId[] {
  const editor = useEditor()
  return useValue('selection', () => editor.getSelectedShapeIds().slice(0, LIMITS.linkedShapes), [editor])
}

function Chip({ id, record }: ShapeLink): ReactNode {
  const editor = useEditor()
  const label = useValue('label', () => labelOf(editor, record, id), [editor, record, id])
  const isGone = useValue('is gone', () => !editor.getShape(record as TLShapeId), [editor, record])
  return (
    <button type="button" className="chip" disabled={isGone} onClick={() => showShapes(editor, [record])}>
      {label}
    </button>
  )
}

export function ShapeChips({ shapes }: { shapes: ShapeLink[] }): ReactNode {
  const editor = useEditor()
  const records = shapes.map(({ record }) => record)
  if (shapes.length === 0) return null
  return (
    <div className="chips">
      {shapes.slice(0, MOST_CHIPS).map((shape) => (
        <Chip key={shape.record} {...shape} />
      ))}
      {shapes.length > MOST_CHIPS && (
        <button type="button" className="chip" onClick={() => showShapes(editor, records)}>
          and {shapes.length - MOST_CHIPS} more
        </button>
      )}
    </div>
  )
}
