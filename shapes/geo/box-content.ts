import { detailsOf } from '../details.ts'
import type { Size } from '../geometry.ts'
import { plainTextOf } from '../rich-text.ts'
import { measureRich, measureRuns, scaledFont } from '../words.tsx'
import { type Content, ICON_GAP, type Layout, NO_CONTENT, PADDING, SUB_SCALE } from './content.ts'
import { FORM_DEFINITIONS, formOf, sizeFactorsOf } from './forms.ts'

/** The side of the picture in a shape of type `icon`, by its size. */
export const ICON_SIDES = { s: 64, m: 80, l: 104, xl: 136 }
const CAPTION_GAP = 6
const STEP = 8
/** The side of an icon beside a label, in font sizes. */
const BESIDE = { alone: 1.5, withSub: 1.85 }
const SHARES = { start: 0, middle: 0.5, end: 1 }

/** The size of the main text and the second line together. */
export function labelSize(
  { editor, parts: { main, sub }, font }: Layout,
  width?: number,
): Size & { mainHeight: number } {
  const isEmpty = !sub && plainTextOf(main) === ''
  const first = isEmpty ? { w: 0, h: 0 } : measureRich(editor, main, font, width)
  const second = sub ? measureRuns(editor, sub, scaledFont(font, SUB_SCALE), width) : { w: 0, h: 0 }
  return { w: Math.max(first.w, second.w), h: first.h + second.h, mainHeight: first.h }
}

export const iconSideOf = ({ shape, parts, font }: Pick<Layout, 'shape' | 'parts' | 'font'>): number =>
  detailsOf(shape).icon ? Math.round(font.fontSize * (parts.sub ? BESIDE.withSub : BESIDE.alone)) : 0

/** A label with its icon on its left, within a shape's outline. On a phone the icon is above. */
export function boxContent(layout: Layout): Content {
  const { shape, w, h } = layout
  const form = formOf(shape)
  const { top = 0, right = 0, bottom = 0, left = 0 } = (form && FORM_DEFINITIONS[form].insets) ?? {}
  const [factorW, factorH] = sizeFactorsOf(form ?? shape.props.geo)
  const { icon } = detailsOf(shape)
  const side = iconSideOf(layout)
  const taken = side && side + ICON_GAP
  const [beside, above] = form === 'phone' ? [0, taken] : [taken, 0]

  const roomW = Math.max(1, (w - left - right - 2 * PADDING) / factorW)
  const text = labelSize(layout, roomW - beside)
  const block =
    text.h === 0 ? { w: side, h: side } : { w: beside + text.w, h: Math.max(side, above + text.h) }
  const roomH = (h - top - bottom - 2 * PADDING) / factorH
  const across = SHARES[shape.props.align.replace('-legacy', '') as keyof typeof SHARES]
  const roomX = left + (w - left - right - roomW) / 2
  const x = roomX + (roomW - block.w) * across
  const y = top + (h - top - bottom - roomH) / 2 + (roomH - block.h) * SHARES[shape.props.verticalAlign]

  const labelY = y + (above || (block.h - text.h) / 2)
  const label = beside
    ? { x: x + beside, y: labelY, w: roomW - beside, h: text.h }
    : { x: roomX, y: labelY, w: roomW, h: text.h }
  const iconAt = above ? { x: (w - side) / 2, y } : { x, y: y + (block.h - side) / 2 }
  return {
    ...NO_CONTENT,
    label,
    align: beside || across === 0 ? 'start' : across === 1 ? 'end' : 'center',
    mainHeight: text.mainHeight,
    icons: icon ? [{ name: icon, box: { ...iconAt, w: side, h: side } }] : [],
    needs: {
      w: beside * factorW + left + right + 2 * PADDING + (text.h && 2 * layout.font.fontSize),
      h: block.h && block.h * factorH + top + bottom + 2 * PADDING,
    },
  }
}

/** A large icon with its caption under it. It fills the room that the caption leaves. */
export function iconContent(layout: Layout): Content {
  const { shape, w, h } = layout
  const text = labelSize(layout, w)
  const full = ICON_SIDES[shape.props.size]
  // Heights are rounded up to a step, which must not make a row of icons uneven.
  const spare = Math.max(0, Math.floor((h - text.h - 2 * CAPTION_GAP - full) / STEP) * STEP)
  const side = Math.min(w, text.h === 0 ? h : full + spare)
  const box = { x: (w - side) / 2, y: text.h === 0 ? (h - side) / 2 : 0, w: side, h: side }
  return {
    ...NO_CONTENT,
    label: { x: 0, y: box.y + side + CAPTION_GAP, w, h: text.h },
    align: 'center',
    mainHeight: text.mainHeight,
    // Its name was not found, or has yet to be chosen.
    icons: [{ name: detailsOf(shape).icon ?? 'lucide/square-dashed', box }],
    needs: text.h === 0 ? { w: 0, h: 0 } : { w: full, h: full + text.h + 2 * CAPTION_GAP },
  }
}
