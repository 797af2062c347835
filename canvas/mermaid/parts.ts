import type { TLRichText } from '@tldraw/tlschema'
import { lineProps } from '../draw/shape-props.ts'
import { outlineOf, type Point, type Rect, type Size, union } from '../../shapes/geometry.ts'
import { softWrapped } from '../text/soft-wrap.ts'
import { setText, type TextStyle } from '../text/set-text.ts'
import type { Part } from './diagram.ts'

/** The pieces that figures are made of. All their text is tldraw's small sans. */

export const SMALL: TextStyle = { family: 'sans', fontSize: 18, lineHeight: 1.35 }
/** tldraw's padding round a box's label, and a little more. */
export const BOX_PADDING = 44

export interface Fitted extends Size {
  richText: TLRichText
}

/** A text wrapped at about `width`, and the size that it then has. */
export function fitted(text: TLRichText, width: number, style = SMALL): Fitted {
  const richText = softWrapped(text, style, width)
  const { naturalWidth, height } = setText(richText, style)
  return { richText, w: Math.ceil(naturalWidth), h: height }
}

export const box = (id: string, { x, y, w, h }: Rect, props: Part['props']): Part => ({
  id,
  type: 'geo',
  x,
  y,
  props: { geo: 'rectangle', w, h, size: 's', font: 'sans', dash: 'solid', fill: 'solid', ...props },
})

export const text = (
  id: string,
  { x, y }: Point,
  { richText, w }: Fitted,
  props: Part['props'] = {},
): Part => ({
  id,
  type: 'text',
  x,
  y,
  props: { richText, w: w + 1, size: 's', font: 'sans', ...props },
})

function polyline(id: string, points: Point[], props: Part['props'] = {}): Part {
  const { x, y } = union(points)
  return {
    id,
    type: 'line',
    x,
    y,
    props: { ...lineProps(points), size: 's', dash: 'solid', color: 'grey', ...props },
  }
}

export const line = (id: string, from: Point, to: Point, props?: Part['props']): Part =>
  polyline(id, [from, to], props)

/** A rectangle drawn as a line. Lines do not count as overlapping, so borders can nest closely. */
export const border = (id: string, rect: Rect): Part => polyline(id, outlineOf(rect))
