import {
  type Editor,
  isShapeId,
  type TLFrameShape,
  type TLParentId,
  type TLShape,
  type TLShapeId,
} from 'tldraw'
import type { FrameLayout } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'
import { takesPlace } from './marks.ts'

/** Which shapes a frame's layout arranges. Their order is tldraw's own, from back to front. */

/** A frame's title that shows nothing. With an empty one, tldraw writes "Frame". */
export const NO_TITLE = '\u200b'

export const layoutOf = (shape: TLShape | undefined): FrameLayout | undefined =>
  shape?.type === 'frame' ? detailsOf(shape).layout : undefined

export const membersOf = (editor: Editor, frame: TLShapeId): TLShape[] =>
  editor
    .getSortedChildIdsForParent(frame)
    .flatMap((id) => editor.getShape(id) ?? [])
    .filter(takesPlace)

/** Whether a layout places the children of this frame: its own, or that of the lanes that it is one of. */
export function isArranging(editor: Editor, id: TLParentId): boolean {
  const frame = isShapeId(id) ? editor.getShape(id) : undefined
  return (
    frame?.type === 'frame' && (!!layoutOf(frame) || layoutOf(editor.getShape(frame.parentId)) === 'lanes')
  )
}

/** The outermost frame whose layout depends on the children of this one. */
export function rootOf(editor: Editor, id: TLParentId): TLFrameShape | undefined {
  if (!isArranging(editor, id)) return undefined
  const frame = editor.getShape<TLFrameShape>(id)!
  return rootOf(editor, frame.parentId) ?? frame
}

/** A frame with no border or title only lines its children up, as a row of buttons does. */
export const isBare = (frame: TLFrameShape): boolean =>
  frame.props.name === NO_TITLE && detailsOf(frame).frameDash === 'none'
