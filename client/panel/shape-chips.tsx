import type { ReactNode } from 'react'
import { Box, useEditor, useValue, type Editor, type TLShapeId, type TLUiIconType } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeLink } from '../../protocol/operations/common.ts'
import { fitInView } from '../board/view.ts'
import { Icon } from '../ui/icon.tsx'
import { labelOf } from './shape-names.ts'

const MOST_CHIPS = 5

const ICONS: Record<string, TLUiIconType> = {
  arrow: 'tool-arrow',
  draw: 'tool-pencil',
  frame: 'tool-frame',
  group: 'group',
  highlight: 'tool-highlight',
  image: 'tool-media',
  line: 'tool-line',
  note: 'tool-note',
  text: 'tool-text',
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
  const shape = useValue('shape', () => editor.getShape(record as TLShapeId), [editor, record])
  const hint = (ids: TLShapeId[]) => (): void => void editor.setHintingShapes(ids)
  const [show, hide] = [hint(shape ? [shape.id] : []), hint([])]
  return (
    <button
      type="button"
      className="chip"
      disabled={!shape}
      onClick={() => showShapes(editor, [record])}
      {...{ onPointerEnter: show, onFocus: show, onPointerLeave: hide, onBlur: hide }}
    >
      {shape && (
        <Icon
          name={shape.type === 'geo' ? `geo-${shape.props.geo}` : (ICONS[shape.type] ?? 'geo-rectangle')}
        />
      )}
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
