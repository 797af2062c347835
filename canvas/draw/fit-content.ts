import type { Editor, TLGeoShape } from 'tldraw'
import { ICON_SIDES, iconSideOf } from '../../shapes/geo/box-content.ts'
import { contentOf, layoutOf } from '../../shapes/geo/content-of.ts'
import { ICON_GAP, PADDING, SUB_SCALE } from '../../shapes/geo/content.ts'
import { FORM_DEFINITIONS, formOf, hasRows, sizeFactorsOf } from '../../shapes/geo/forms.ts'
import type { Size } from '../../shapes/geometry.ts'
import { richTextFrom } from '../../shapes/rich-text.ts'
import { labelStyleOf } from '../editor/label-style.ts'
import { setText } from '../text/set-text.ts'
import { EMPTY, LEAST, measureFor, SLACK, upTo8 } from './fit-text.ts'

/** In font sizes: the longest text that stays on one line. */
const EMS = { box: 13, pointed: 8, caption: 9, phone: 6 }

/** How much wider than that a second line may make its shape. */
const SUB_STRETCH = 1.2

/** The width that a shape's texts would like, and the least at which no word is split. */
function textWidths(editor: Editor, shape: TLGeoShape, ems: number): { wanted: number; least: number } {
  const { main, sub } = layoutOf(editor, shape).parts
  const style = labelStyleOf(editor, shape)
  const small = { ...style, fontSize: Math.round(style.fontSize * SUB_SCALE) }
  const texts = [
    [main, style, ems] as const,
    ...(sub ? [[richTextFrom([sub]), small, ems / SUB_SCALE] as const] : []),
  ]
  const least = Math.max(...texts.map(([text, font]) => setText(text, font).longestWord))
  const wanted = texts.map(
    ([text, font, most]) =>
      setText(
        text,
        font,
        Math.max(
          least,
          Math.min(
            measureFor(text, font, most),
            text === main ? Infinity : SUB_STRETCH * most * font.fontSize,
          ),
        ),
      ).width,
  )
  return { wanted: Math.max(...wanted), least }
}

function widthOf(editor: Editor, shape: TLGeoShape, given: number | undefined): number {
  const form = formOf(shape)
  if (hasRows(form)) return Math.max(given ?? LEAST.w, contentOf(editor, shape).needs.w)
  const [factor] = sizeFactorsOf(form ?? shape.props.geo)
  const ems =
    form === 'icon' ? EMS.caption : form === 'phone' ? EMS.phone : factor < 1.2 ? EMS.box : EMS.pointed
  const { wanted, least } = textWidths(editor, shape, ems)
  if (form === 'icon')
    return Math.max(
      given ?? upTo8(Math.max(wanted + SLACK / 2, ICON_SIDES[shape.props.size] + (wanted && 8))),
      Math.ceil(least + 1),
    )
  const { insets: { left = 0, right = 0 } = {}, least: [narrowest] = [LEAST.w] } = form
    ? FORM_DEFINITIONS[form]
    : {}
  const side = form === 'phone' ? 0 : iconSideOf(layoutOf(editor, shape))
  const around = (text: number): number =>
    (text + (side && side + ICON_GAP)) * factor + left + right + 2 * PADDING
  return given === undefined
    ? Math.max(narrowest, upTo8(around(wanted + SLACK)))
    : Math.max(given, least && Math.ceil(around(least + 1)))
}

/** The size of a shape with a form, an icon or a second line. It keeps `w` and `h` where they are given and enough. */
export function fitContent(editor: Editor, shape: TLGeoShape, given: Partial<Size>): Size {
  const { scale } = shape.props
  const form = formOf(shape)
  const w = widthOf(editor, shape, given.w && given.w / scale)
  const needed = Math.ceil(contentOf(editor, { ...shape, props: { ...shape.props, w: w * scale } }).needs.h)
  const [leastW, leastH] = (form && FORM_DEFINITIONS[form].least) ?? [w, needed ? LEAST.h : EMPTY.h]
  const least = form === 'icon' ? (needed ? 0 : w) : form === 'phone' ? upTo8((w * leastH) / leastW) : leastH
  const h = hasRows(form)
    ? Math.max(needed, 2 * PADDING)
    : given.h === undefined
      ? Math.max(least, upTo8(needed))
      : Math.max(given.h / scale, needed)
  return { w: w * scale, h: h * scale }
}
