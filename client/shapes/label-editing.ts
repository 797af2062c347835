import { type Editor, react, type TiptapEditor, type TLGeoShape, type TLShapeId } from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'
import { labelTwinsOf } from '../../shapes/arrows/neighbours.ts'
import { contentOf } from '../../shapes/geo/content-of.ts'
import { formOf, hasRows } from '../../shapes/geo/forms.ts'
import { labelPartsOf } from '../../shapes/geo/label-parts.ts'
import { blocksOf } from '../../shapes/rich-text.ts'

/** The first and last line of the part of a label that is under the pointer: a row, the second line, or else the main text. */
function linesAtPointer(editor: Editor, shape: TLGeoShape): [first: number, last: number] {
  const { main, sub } = labelPartsOf(shape)
  const { label, mainHeight, rows } = contentOf(editor, shape)
  const point = editor.getPointInShapeSpace(shape, editor.inputs.getCurrentPagePoint())
  const y = editor.getShapeGeometry(shape).bounds.containsPoint(point) ? point.y / shape.props.scale : 0
  const mainLines = blocksOf(main).length
  const [row] = y > label.y + label.h ? sortedBy(rows, (each) => Math.abs(each.y - y)) : []
  const line = row ? mainLines + (sub ? 1 : 0) + row.index : mainLines
  return (row ?? (sub && y > label.y + mainHeight)) ? [line, line] : [0, mainLines - 1]
}

/** tldraw selects the whole text, where one key would then replace the second line and every row too. */
function narrowSelection(editor: Editor, text: TiptapEditor, shape: TLGeoShape): void {
  const { sub, rows } = labelPartsOf(shape)
  if (text.isDestroyed || text.state.selection.empty || (!sub && rows.length === 0)) return
  const lines: { from: number; to: number }[] = []
  text.state.doc.descendants((node, at) => {
    if (node.isTextblock) lines.push({ from: at + 1, to: at + node.nodeSize - 1 })
  })
  const [first, last] = linesAtPointer(editor, shape).map((i) => lines[i] ?? lines[0]!)
  text.commands.setTextSelection({ from: first!.from, to: last!.to })
}

/** Adapts tldraw's label editor to second lines, rows and trunks. Returns what ends that. */
export function adaptLabelEditing(editor: Editor): () => void {
  let twins: TLShapeId[] = []
  const stops = [
    editor.sideEffects.registerAfterChangeHandler('instance_page_state', (before, { editingShapeId }) => {
      if (before.editingShapeId === editingShapeId) return
      const shape = editingShapeId ? editor.getShape(editingShapeId) : undefined
      twins = shape?.type === 'arrow' ? labelTwinsOf(editor, shape) : []
      // In a row, `- due` is not a list, and `__init__` is not bold.
      const isProse = shape?.type !== 'geo' || !hasRows(formOf(shape))
      Object.assign(editor.getTextOptions().tipTapConfig!, {
        enableInputRules: isProse,
        enablePasteRules: isProse,
      })
    }),
    editor.sideEffects.registerAfterChangeHandler('shape', (before, after, source) => {
      if (source !== 'user' || after.id !== editor.getEditingShapeId()) return
      if (before.type !== 'arrow' || after.type !== 'arrow') return
      const { richText } = after.props
      if (richText !== before.props.richText)
        editor.updateShapes(twins.map((id) => ({ id, type: 'arrow', props: { richText } })))
    }),
    react('select one part of a label', () => {
      const text = editor.getRichTextEditor()
      // tldraw makes its own selection just after it sets the editor.
      queueMicrotask(() => {
        const shape = editor.getEditingShape()
        if (text && shape?.type === 'geo') narrowSelection(editor, text, shape)
      })
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
