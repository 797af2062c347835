import type { Editor, TLFrameShape, TLGeoShape, TLNoteShape, TLParentId } from 'tldraw'
import { detailsOf, metaWith } from './details.ts'

/** A black shape is filled with the paper's colour, and any other with a tint of its own. */
export const fillFor = (color: string): 'semi' | 'solid' => (color === 'black' ? 'semi' : 'solid')

/** The colour that a box or a note takes in a frame of this colour, or in none. */
export const colorIn = <Color extends string>(
  frame: Color | undefined,
  type: string,
): Color | 'black' | 'yellow' => (frame && frame !== 'black' ? frame : type === 'note' ? 'yellow' : 'black')

function frameAt(editor: Editor, parentId: TLParentId): TLFrameShape | undefined {
  const parent = editor.getShape(parentId)
  return parent && (parent.type === 'frame' ? parent : frameAt(editor, parent.parentId))
}

/** Gives a shape that has moved to another frame that frame's colour, unless its own was chosen. */
export function withFrameColor<Shape extends TLGeoShape | TLNoteShape>(
  editor: Editor,
  before: Shape,
  after: Shape,
): Shape {
  if (before.parentId === after.parentId || detailsOf(after).keepsColor) return after
  const [from, to] = [before, after].map(({ parentId }) => frameAt(editor, parentId))
  // A plain frame within its own, such as one drawn round it, is no other place.
  if (from && to?.props.color === 'black' && editor.hasAncestor(to, from.id)) return after
  const [was, now] = [from, to].map((frame) => colorIn(frame?.props.color, after.type))
  const { color } = after.props
  if (was === now) return after
  // It was chosen. That it now matches its frame must not make it follow the next.
  if (color !== was) return color === now ? { ...after, meta: metaWith(after, { keepsColor: true }) } : after
  const follows = after.type === 'geo' && after.props.fill === fillFor(color)
  return { ...after, props: { ...after.props, color: now, ...(follows && { fill: fillFor(now!) }) } }
}
