import type { ReactNode } from 'react'
import { type Editor, type TLFrameShape, type TLShape, track, useEditor } from 'tldraw'
import { center, type Rect } from '../../shapes/geometry.ts'
import { takesPlace } from '../../shapes/layouts/marks.ts'
import { layoutOf } from '../../shapes/layouts/members.ts'
import { axisOf, bodyOf, boundsInParent, cellFinder } from '../../shapes/layouts/order.ts'
import { areaOf } from '../../shapes/layouts/reflow.ts'

/** In pixels: the bar's thickness, and how far it is from a neighbour at either end. */
const BAR = { thickness: 4, apart: 8 }

/** A grid's cell, or a bar between two children, in the frame's space. */
function landingOf(editor: Editor, frame: TLFrameShape, dragged: TLShape): Rect {
  const middle = center(boundsInParent(editor, dragged))
  if (layoutOf(frame) === 'grid') return cellFinder(editor, frame)(middle)
  const axis = axisOf(editor, frame)
  const extent = axis === 'x' ? 'w' : 'h'
  const others = bodyOf(editor, frame)
    .filter(({ id }) => !editor.getSelectedShapeIds().includes(id))
    .map((shape) => boundsInParent(editor, shape))
  const before = others.findLast((other) => center(other)[axis] < middle[axis])
  const area = areaOf(frame)
  const at = before ? before[axis] + before[extent] + BAR.apart : area[axis] - BAR.apart
  return { ...area, [axis]: at - BAR.thickness / 2, [extent]: BAR.thickness }
}

/** Shows where a dragged shape will land in a frame that arranges its children. */
export const DropMark = track((): ReactNode => {
  const editor = useEditor()
  const [dragged] = editor.isIn('select.translating') ? editor.getSelectedShapes().filter(takesPlace) : []
  const frame = dragged && editor.getShape(dragged.parentId)
  if (frame?.type !== 'frame' || !layoutOf(frame)) return null
  const { w, h, ...corner } = landingOf(editor, frame, dragged!)
  const { x, y } = editor.pageToViewport(editor.getShapePageTransform(frame).applyToPoint(corner))
  const zoom = editor.getZoomLevel()
  return <div className="drop-mark" style={{ left: x, top: y, width: w * zoom, height: h * zoom }} />
})
