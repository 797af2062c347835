import {
  createComputedCache,
  type Editor,
  type GeoShapeUtil,
  getDisplayValues,
  type TLGeoShape,
  type TLShape,
} from 'tldraw'
import type { FormType } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'
import type { Font } from '../words.tsx'
import { boxContent, iconContent } from './box-content.ts'
import type { Content, Layout } from './content.ts'
import { entityContent } from './entity-content.ts'
import { formOf } from './forms.ts'
import { labelPartsOf } from './label-parts.ts'
import { legendContent } from './legend-content.ts'
import { checkboxContent, dividerContent, placeholderContent, tabsContent } from './wireframe-content.ts'

const LAYOUTS: Partial<Record<FormType, (layout: Layout) => Content>> = {
  icon: iconContent,
  entity: entityContent,
  legend: legendContent,
  checkbox: checkboxContent,
  placeholder: placeholderContent,
  divider: dividerContent,
  tabs: tabsContent,
}

/** Whether it has a form, an icon or a second line. Any other geo shape is laid out by tldraw. */
export function hasContent(shape: TLShape): boolean {
  const { icon, hasSub } = detailsOf(shape)
  return shape.type === 'geo' && Boolean(formOf(shape) ?? icon ?? hasSub)
}

export function fontOf(editor: Editor, shape: TLGeoShape): Font {
  const look = getDisplayValues(editor.getShapeUtil<GeoShapeUtil>('geo'), shape)
  return { fontFamily: look.labelFontFamily, fontSize: look.labelFontSize, lineHeight: look.labelLineHeight }
}

export function layoutOf(editor: Editor, shape: TLGeoShape): Layout {
  const { w, h, growY, scale } = shape.props
  return {
    editor,
    shape,
    parts: labelPartsOf(shape),
    font: fontOf(editor, shape),
    w: w / scale,
    h: (h + growY) / scale,
  }
}

const layOut = (editor: Editor, shape: TLGeoShape): Content =>
  (LAYOUTS[formOf(shape)!] ?? boxContent)(layoutOf(editor, shape))

const cache = createComputedCache(
  'shape content',
  (editor: Editor, shape: TLGeoShape) => (editor.fonts.trackFontsForShape(shape), layOut(editor, shape)),
  { areRecordsEqual: (a, b) => a.props === b.props && a.meta === b.meta },
)

/** The shape need not be on the board. If it is, the result is cached until it or its fonts change. */
export function contentOf(editor: Editor, shape: TLGeoShape): Content {
  const stored = editor.store.unsafeGetWithoutCapture(shape.id)
  const isStored = stored?.props === shape.props && stored.meta === shape.meta
  return isStored ? cache.get(editor, shape.id)! : layOut(editor, shape)
}
