import {
  defaultGeoTypeDefinitions,
  type Editor,
  type GeoTypeDefinition,
  Mat,
  PathBuilder,
  type TLGeoShape,
} from 'tldraw'
import { detailsOf } from '../details.ts'
import { bottom, type Point, right } from '../geometry.ts'
import { contentOf } from './content-of.ts'
import { FORM_DEFINITIONS, formOf, headOf } from './forms.ts'
import { fittedPath } from './path-data.ts'

/** The space between a bare icon and the arrows at its sides. */
const ICON_MARGIN = 4

const isBareIcon = (shape: TLGeoShape): boolean =>
  formOf(shape) === 'icon' && shape.props.dash === 'none' && shape.props.fill === 'none'

/** The icon on top of its caption, so that an arrow from the side reaches the icon. */
function iconOutline(editor: Editor, shape: TLGeoShape, w: number, h: number): Point[] {
  const { icons, label } = contentOf(editor, shape)
  const { box } = icons[0]!
  const [left, end] = [Math.max(0, box.x - ICON_MARGIN), Math.min(w, right(box) + ICON_MARGIN)]
  const neck =
    label.h > 0 && left > 0
      ? [
          [end, 0],
          [end, bottom(box)],
          [w, bottom(box)],
        ]
      : [[w, 0]]
  const half = [...neck, [w, h]] as [number, number][]
  return [...half, ...half.map(([x, y]) => [w - x, y] as const).toReversed()].map(([x, y]) => ({ x, y }))
}

function outlineOfForm(editor: Editor, shape: TLGeoShape, w: number, h: number): PathBuilder | undefined {
  const form = formOf(shape)
  if (!form) return undefined
  const { scale, fill } = shape.props
  if (form === 'path') return fittedPath(detailsOf(shape).d ?? '', w, h, fill !== 'none')
  const path = isBareIcon(shape)
    ? PathBuilder.lineThroughPoints(iconOutline(editor, shape, w / scale, h / scale), {
        geometry: { isFilled: true },
      }).close()
    : FORM_DEFINITIONS[form].outline?.(w / scale, h / scale, { geometry: { isFilled: fill !== 'none' } })
  return scale === 1 ? path : path?.transform(Mat.Scale(scale, scale))
}

/**
 * Gives the forms their outlines, by redefining the stock geos that they are stored as. tldraw then strokes,
 * fills, hit-tests and binds to them as it does any other.
 */
export const geoTypesWithForms = (editor: Editor): Record<string, GeoTypeDefinition> =>
  Object.fromEntries(
    Object.values(FORM_DEFINITIONS).map(({ geo }) => {
      const stock: GeoTypeDefinition = defaultGeoTypeDefinitions[geo]
      const getPath: GeoTypeDefinition['getPath'] = (w, h, shape, strokeWidth) =>
        outlineOfForm(editor, shape, w, h) ?? stock.getPath(w, h, shape, strokeWidth)
      return [geo, { ...stock, getPath }]
    }),
  )

/** Where arrows should meet the left and right of a shape whose middle is the wrong place, as shares of its height. */
export function waistOf(editor: Editor, shape: TLGeoShape): [top: number, bottom: number] | undefined {
  const { w, h, growY, scale } = shape.props
  const height = (h + growY) / scale
  if (formOf(shape) === 'person') return [headOf(w / scale, height).neck / height, 1]
  if (!isBareIcon(shape)) return undefined
  const { box } = contentOf(editor, shape).icons[0]!
  return [box.y / height, bottom(box) / height]
}
