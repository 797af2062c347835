import {
  AssetRecordType,
  DEFAULT_THEME,
  type Editor,
  getColorValue,
  type TLAsset,
  type TLGeoShape,
  type TLShape,
} from 'tldraw'
import { isDark } from '../../cards/contrast.ts'
import { defaultProps, type CardShape } from '../../cards/record.ts'
import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { linkFields } from '../../protocol/links.ts'
import { type Color, COLORS, isForm } from '../../protocol/vocabulary.ts'
import { clip } from '../../protocol/wording.ts'
import { type DetailChanges, metaWith } from '../../shapes/details.ts'
import { contentOf, hasContent } from '../../shapes/geo/content-of.ts'
import { FORM_DEFINITIONS, FORM_STYLES } from '../../shapes/geo/forms.ts'
import { type Rect, rectOf } from '../../shapes/geometry.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { richTextFrom } from '../../shapes/rich-text.ts'
import { lineProps, penProps, type Props } from '../draw/shape-props.ts'
import { LABEL_PADDING, labelStyleOf } from '../editor/label-style.ts'
import { withMark } from '../mermaid/label.ts'
import { colorOf as nearestColor } from '../mermaid/styles.ts'
import { setText } from '../text/set-text.ts'
import { type Item, plainLabel, textOfLabel } from './foreign-drawing.ts'

/** Makes the record of one item. Its size is the file's, so where our fonts need more room, its type is made smaller. */

/** The size of tldraw's small type. A shape's `scale` gives any other. */
const SMALL_TYPE = 18
const SHRINK = { step: 0.93, tries: 18 }
const SHARES = { start: 0, middle: 0.5, end: 1 }

export const scaleOf = ({ fontSize }: Pick<Item, 'fontSize'>): number =>
  Math.min(20, Math.max(0.2, fontSize / SMALL_TYPE))

/** A colour of our own palette, as an export has it, is that colour again. */
const colorOf = (css: string | undefined): Color | undefined =>
  COLORS.find((name) =>
    (['solid', 'semi', 'fill'] as const).some(
      (variant) => name !== 'white' && getColorValue(DEFAULT_THEME.colors.light, name, variant) === css,
    ),
  ) ?? nearestColor(css)
const isHue = (color: Color | undefined): boolean => !!color && !['white', 'grey', 'black'].includes(color)
/** White would not show on our paper. */
export const inkOf = (css: string | undefined): Color =>
  colorOf(css) === 'white' ? 'black' : (colorOf(css) ?? 'black')

function paintOf({ stroke, fill, ink, dash, isHatched, isTinted }: Item): Props {
  const [inside, outline] = [colorOf(fill), colorOf(stroke)]
  const isDeep = !!inside && !isHatched && !isTinted && isDark(fill!)
  return {
    color: [inside, outline].find(isHue) ?? (inside && inside !== 'white' ? inside : inkOf(stroke)),
    fill: !inside ? 'none' : inside === 'white' ? 'semi' : isHatched ? 'pattern' : isDeep ? 'fill' : 'solid',
    dash: outline ? (dash ?? 'solid') : inside && inside !== 'white' ? 'solid' : 'none',
    labelColor: isDeep ? 'white' : inkOf(ink),
  }
}

/** `bounds` are before its rotation. */
export interface Made {
  shape: TLShape
  bounds: Rect
  asset?: TLAsset
}

export function recordOf(editor: Editor, item: Item, icon: string | undefined): Made {
  const make = (type: TLShape['type'], given: Props, details: DetailChanges = {}): TLShape => {
    const { props, link } = linkFields(type, item.link ?? '')
    return editor.store.schema.types.shape.create({
      ...{ type, opacity: Math.min(1, Math.max(0.1, item.opacity ?? 1)) },
      props: { ...editor.getShapeUtil(type).getDefaultProps(), ...given, ...props },
      meta: metaWith({ meta: {} }, { ...details, link }),
    } as never) as TLShape
  }
  const bounds = { ...rectOf(item), w: Math.max(1, item.w), h: Math.max(1, item.h) }
  const { w, h } = bounds
  const line = { color: inkOf(item.stroke), dash: item.dash ?? 'solid', size: 's', scale: scaleOf(item) }
  switch (item.type) {
    case 'group':
      return { shape: make('group', {}), bounds: { x: 0, y: 0, w, h } }
    case 'frame': {
      const name = clip(textOfLabel(item.label, ' '), LIMITS.rowLength) || NO_TITLE
      const color = [colorOf(item.stroke), colorOf(item.fill)].find(isHue) ?? 'black'
      return {
        shape: make(
          'frame',
          { w, h, name, color },
          { icon, frameDash: item.dash === 'draw' ? undefined : item.dash },
        ),
        bounds,
      }
    }
    case 'line':
      return {
        shape: make('line', {
          ...line,
          ...lineProps(item.points!),
          spline: item.isCurved ? 'cubic' : 'line',
        }),
        bounds,
      }
    case 'pen':
      return { shape: make('draw', { ...line, ...penProps(item.points!), dash: 'draw', scale: 1 }), bounds }
    case 'image': {
      const src = item.content!
      const asset = AssetRecordType.create({
        id: AssetRecordType.createId(fingerprint(src) + fingerprint(`${src.length}${src}`)),
        type: 'image',
        props: {
          src,
          w,
          h,
          mimeType: /^data:(image\/[\w+.-]+)/.exec(src)?.[1] ?? null,
          name: 'image',
          isAnimated: false,
        },
      })
      return { shape: make('image', { w, h, assetId: asset.id }), bounds, asset }
    }
    case 'markdown':
    case 'table':
      return {
        shape: make(item.type, {
          ...defaultProps(item.type),
          w,
          h,
          fit: false,
          title: clip(textOfLabel(item.label, ' '), 200),
          text: item.content,
        } satisfies Partial<CardShape['props']>),
        bounds,
      }
    case 'text':
      return textOf(item, make)
    default: {
      const { type, rows, points } = item
      const lines = rows
        ? [
            ...withMark(
              [item.label.flatMap((runs, i) => (i > 0 ? [{ text: '\n', marks: [] }, ...runs] : runs))],
              'bold',
            ),
            ...rows.map((row) => plainLabel(row)[0] ?? []),
          ]
        : item.label
      const props = {
        ...{
          w,
          h,
          geo: isForm(type) ? FORM_DEFINITIONS[type].geo : type,
          richText: richTextFrom(lines.length > 0 ? lines : [[]]),
        },
        ...{
          ...paintOf(item),
          size: 's',
          font: item.font ?? 'sans',
          align: item.align ?? 'middle',
          verticalAlign: item.verticalAlign ?? 'middle',
        },
        ...(type === 'icon' && { ...FORM_STYLES.icon, labelColor: inkOf(item.ink) }),
        ...(type === 'entity' && { fill: 'semi', labelColor: 'black', dash: 'solid' }),
      }
      const d = points && `M${points.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`).join('L')}Z`
      const shape = make('geo', props, { form: isForm(type) ? type : undefined, icon, d }) as TLGeoShape
      return type === 'icon'
        ? withCaption(editor, shape, item, bounds)
        : { shape: fitted(editor, shape, scaleOf(item)), bounds }
    }
  }
}

function fitted(editor: Editor, shape: TLGeoShape, natural: number): TLGeoShape {
  const { w, h, richText, verticalAlign } = shape.props
  const style = labelStyleOf(editor, shape)
  const padding = 2 * LABEL_PADDING.geo
  const fits = (scaled: TLGeoShape): boolean => {
    const { scale } = scaled.props
    if (!hasContent(shape)) {
      const { longestWord, height, naturalWidth } = setText(richText, style, w / scale - padding)
      return (
        naturalWidth === 0 ||
        (longestWord < w / scale - padding &&
          height + (verticalAlign === 'middle' ? 0 : padding) <= h / scale)
      )
    }
    const { needs, label } = contentOf(editor, scaled)
    if (shape.meta.form === 'entity') return needs.w * scale <= w && needs.h * scale <= h
    return needs.h * scale <= h && setText(richText, style).longestWord <= label.w
  }
  const at = (tries: number): TLGeoShape => ({
    ...shape,
    props: { ...shape.props, scale: Number((natural * SHRINK.step ** tries).toFixed(3)) },
  })
  let tries = 0
  while (tries < SHRINK.tries && !fits(at(tries))) tries++
  return at(tries)
}

/** Our icon has its caption inside its bounds, under the picture. */
function withCaption(editor: Editor, shape: TLGeoShape, item: Item, bounds: Rect): Made {
  const scale = scaleOf(item)
  if (item.holdsCaption) return { shape: { ...shape, props: { ...shape.props, scale } }, bounds }
  const text = setText(shape.props.richText, labelStyleOf(editor, shape), Math.max(160, bounds.w / scale))
  const w = Math.max(bounds.w, Math.ceil((text.width + 4) * scale))
  const sized = { ...shape, props: { ...shape.props, scale, w } }
  const h =
    text.width === 0
      ? bounds.h
      : Math.max(bounds.h + (text.height + 12) * scale, contentOf(editor, sized).needs.h * scale)
  return {
    shape: { ...sized, props: { ...sized.props, h } },
    bounds: { x: bounds.x - (w - bounds.w) / 2, y: bounds.y, w, h },
  }
}

function textOf(item: Item, make: (type: 'text', props: Props) => TLShape): Made {
  const { align = 'start', verticalAlign = 'start', font = 'sans', wraps } = item
  const richText = richTextFrom(item.label)
  const style = { family: font, fontSize: SMALL_TYPE, lineHeight: 1.35 } as const
  const { naturalWidth, longestWord } = setText(richText, style)
  const natural = scaleOf(item)
  const scale = Math.max(
    0.7 * natural,
    Math.min(natural, item.w / (wraps ? longestWord : naturalWidth) || natural),
  )
  // A text that is only a little too long for one line was meant to have one.
  const isWrapped = wraps && naturalWidth * scale > 1.25 * item.w
  const width = Math.ceil(isWrapped ? Math.max(longestWord, item.w / scale) : naturalWidth) + 1
  const [w, h] = [width * scale, setText(richText, style, width).height * scale]
  const color = colorOf(item.ink) === 'white' ? 'white' : inkOf(item.ink)
  return {
    shape: make('text', {
      richText,
      font,
      size: 's',
      scale,
      w: width,
      autoSize: !isWrapped,
      textAlign: align,
      color,
    }),
    bounds: {
      x: item.x + (item.w - w) * SHARES[align],
      y: item.y + (item.h - h) * SHARES[verticalAlign],
      w,
      h,
    },
  }
}
