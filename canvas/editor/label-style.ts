import {
  type ArrowShapeUtil,
  type Editor,
  type GeoShapeUtil,
  getDisplayValues,
  type TLArrowShape,
  type TLGeoShape,
} from 'tldraw'
import type { TextStyle } from '../text/set-text.ts'
import { textStyleOf } from './measure-text.ts'

/** The space that tldraw leaves on each side of a label. */
export const LABEL_PADDING = { geo: 16, arrow: 4.25 }

/** The font that tldraw sets a shape's label in, before the shape's scale. */
export function labelStyleOf(editor: Editor, shape: TLGeoShape | TLArrowShape): TextStyle {
  const { labelFontFamily, labelFontSize, labelLineHeight } =
    shape.type === 'geo'
      ? getDisplayValues(editor.getShapeUtil<GeoShapeUtil>('geo'), shape)
      : getDisplayValues(editor.getShapeUtil<ArrowShapeUtil>('arrow'), shape)
  return textStyleOf({ fontFamily: labelFontFamily, fontSize: labelFontSize, lineHeight: labelLineHeight })
}
