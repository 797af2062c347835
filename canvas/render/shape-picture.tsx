import { type ReactElement, type ReactNode } from 'react'
import {
  type Editor,
  getColorValue,
  getDisplayValues,
  RichTextSVG,
  type RichTextSVGProps,
  type SvgExportContext,
  type TLFrameShape,
  type TLImageShape,
  type TLNoteShape,
  type TLShape,
  type TLThemeColors,
  toRichText,
} from 'tldraw'
import { isCard } from '../../cards/record.ts'
import type { Theme } from '../../protocol/themes.ts'
import { clip } from '../../protocol/wording.ts'
import { textColorOf } from '../../shapes/canvas-theme.ts'
import { detailsOf } from '../../shapes/details.ts'
import { withElements } from '../../shapes/elements.ts'
import type { FrameUtil } from '../../shapes/frame-util.tsx'
import type { ImageUtil } from '../../shapes/image-util.tsx'
import { canvasLetteringOf } from '../../shapes/label-colors.ts'
import type { NoteUtil } from '../../shapes/note-util.tsx'
import { wordsPicture } from '../../shapes/words.tsx'
import { type CardExtras, cardPicture } from '../cards/card-picture.tsx'
import type { Rect } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import { FRAME_TITLE } from '../outline/measure-entry.ts'
import { setText } from '../text/set-text.ts'
import { Label } from './label.tsx'
import type { GlyphBudget } from './glyph-budget.ts'

export interface RenderContext {
  editor: Editor
  theme: Theme
  context: SvgExportContext
  glyphBudget: GlyphBudget
  /** Data URLs by asset id. An image that is not here is drawn as a placeholder. */
  images: Record<string, string>
  /** By shape id. */
  cards: Record<string, CardExtras>
  /** Scales frame titles. See `TITLES` in render-svg.tsx. */
  titleScale: number
}

/**
 * A shape in its own space. Most draw themselves, by their util's `toSvg`. Those whose `toSvg` needs
 * a browser, or is too slow to rasterise, are drawn here.
 */
export async function pictureOf(rendering: RenderContext, shape: TLShape, entry: Entry): Promise<ReactNode> {
  const { editor, context, cards, glyphBudget } = rendering
  if (isCard(shape)) return cardPicture(shape, cards[shape.id] ?? {}, rendering.theme, glyphBudget)
  switch (shape.type) {
    case 'group':
      return null
    case 'frame':
      return frame(rendering, shape)
    case 'note':
      return note(rendering, shape)
    case 'image':
      return (
        <>
          {image(rendering, shape) ?? placeholder(rendering, shape, entry)}
          {withOurLabels(
            <>
              {wordsPicture(editor.getShapeUtil<ImageUtil>('image').captions(shape), {
                color: colorsOf(rendering).text,
              })}
            </>,
            glyphBudget,
          )}
        </>
      )
    case 'video':
    case 'embed':
    case 'bookmark':
      return placeholder(rendering, shape, entry)
    default: {
      const util = editor.getShapeUtil(shape)
      const parts = [await util.toBackgroundSvg?.(shape, context), await util.toSvg?.(shape, context)]
      return parts.map((part, key) => part && <g key={key}>{withOurLabels(part, glyphBudget)}</g>)
    }
  }
}

const withOurLabels = (node: ReactNode, glyphBudget: GlyphBudget): ReactNode =>
  withElements<RichTextSVGProps>(node, RichTextSVG, ({ props }) => (
    <Label {...props} glyphBudget={glyphBudget} />
  ))

const colorsOf = ({ editor, context }: RenderContext): TLThemeColors =>
  editor.getCurrentTheme().colors[context.colorMode]

/** Plain text, cut to the lines that its box holds. */
export function caption(
  rendering: RenderContext,
  text: string,
  box: Rect,
  fontSize: number,
  color: string,
  align: 'left' | 'center',
): ReactElement {
  const style = { family: 'sans', fontSize, lineHeight: 1.35 } as const
  let shown = clip(text, 400)
  while (
    shown.length > 2 &&
    setText(toRichText(shown), style, box.w).height > Math.max(box.h, 1.4 * fontSize)
  ) {
    shown = clip(shown, Math.floor(shown.length * 0.9))
  }
  const label = {
    fontFamily: 'sans',
    fontSize,
    lineHeight: style.lineHeight,
    labelColor: color,
    padding: 0,
    glyphBudget: rendering.glyphBudget,
  }
  return (
    <Label {...label} richText={toRichText(shown)} bounds={box} textAlign={align} verticalAlign="middle" />
  )
}

function frame(rendering: RenderContext, shape: TLFrameShape): ReactElement {
  const { w, h, name, color } = shape.props
  const { colorMode } = rendering.context
  const util = rendering.editor.getShapeUtil<FrameUtil>('frame')
  const look = getDisplayValues(util, shape, colorMode)
  const colors = colorsOf(rendering)
  const fontSize = FRAME_TITLE.fontSize * rendering.titleScale
  const height = FRAME_TITLE.height * rendering.titleScale
  const titleColor = color === 'black' ? colors.black.frameText : textColorOf(colors, color)
  return (
    <>
      <rect width={w} height={h} fill={look.showColorsFillColor} stroke={look.showColorsStrokeColor} />
      {util.additions(shape, colorMode)}
      {withOurLabels(
        <>{wordsPicture(util.subOf(shape), canvasLetteringOf(colors))}</>,
        rendering.glyphBudget,
      )}
      {caption(rendering, name, { x: 0, y: -height, w, h: height }, fontSize, titleColor, 'left')}
    </>
  )
}

/** tldraw's note has a blurred shadow, which takes a rasteriser half a second each. */
function note({ editor, context, glyphBudget }: RenderContext, shape: TLNoteShape): ReactElement {
  const util = editor.getShapeUtil<NoteUtil>('note')
  const look = getDisplayValues(util, shape, context.colorMode)
  const box = { x: 0, y: 0, w: look.noteWidth, h: look.noteHeight + shape.props.growY }
  return (
    <>
      {[6, 4, 2].map((drop) => (
        <rect
          key={drop}
          x={drop / 2}
          y={drop}
          width={box.w - drop}
          height={box.h}
          rx={drop}
          fillOpacity={0.06}
        />
      ))}
      <rect width={box.w} height={box.h} rx={1} fill={look.noteBackgroundColor} />
      <Label
        bounds={box}
        richText={shape.props.richText}
        fontFamily={look.labelFontFamily}
        fontSize={(shape.props.fontSizeAdjustment ?? 1) * look.labelFontSize}
        lineHeight={look.labelLineHeight}
        textAlign={look.labelHorizontalAlign}
        verticalAlign={look.labelVerticalAlign}
        labelColor={look.labelColor}
        padding={look.labelPadding}
        glyphBudget={glyphBudget}
      />
      {util.additions(shape, context.colorMode)}
    </>
  )
}

function image(
  { images }: RenderContext,
  { id, props: { assetId, w, h, crop, flipX, flipY } }: TLImageShape,
): ReactElement | undefined {
  const href = assetId && images[assetId]
  if (!href) return undefined
  const { topLeft, bottomRight } = crop ?? { topLeft: { x: 0, y: 0 }, bottomRight: { x: 1, y: 1 } }
  const whole = { w: w / (bottomRight.x - topLeft.x), h: h / (bottomRight.y - topLeft.y) }
  const corner = { x: -topLeft.x * whole.w, y: -topLeft.y * whole.h }
  const flip = `translate(${corner.x + (flipX ? whole.w : 0)} ${corner.y + (flipY ? whole.h : 0)}) scale(${flipX ? -1 : 1} ${flipY ? -1 : 1})`
  const clipId = `crop-${id.replace(/\W/g, (mark) => `_${mark.charCodeAt(0)}`)}`
  return (
    <g clipPath={crop ? `url(#${clipId})` : undefined}>
      {crop && (
        <clipPath id={clipId}>
          <rect width={w} height={h} rx={crop.isCircle ? w / 2 : 0} ry={crop.isCircle ? h / 2 : 0} />
        </clipPath>
      )}
      <image href={href} width={whole.w} height={whole.h} preserveAspectRatio="none" transform={flip} />
    </g>
  )
}

/** A labelled box, for what a picture cannot show. */
export function placeholder(
  rendering: RenderContext,
  shape: TLShape,
  { type, text, style }: Entry,
): ReactElement {
  const isMedia = ['video', 'embed', 'bookmark'].includes(type)
  rendering.glyphBudget.omissions.add(type === 'image' ? type : isMedia ? 'media' : 'shape')
  const colors = colorsOf(rendering)
  const { w = 120, h = 60 } =
    shape.type === 'bookmark'
      ? rendering.editor.getShapeGeometry(shape).bounds
      : (shape.props as Partial<Rect>)
  const words = [
    type === 'image' ? 'Image not shown' : type[0]!.toUpperCase() + type.slice(1),
    !detailsOf(shape).hasCaption && text,
    style.url,
  ].filter(Boolean)
  const grey = getColorValue(colors, 'grey', 'solid')
  const inset = Math.min(12, w / 4)
  const room = { x: inset, y: 0, w: w - 2 * inset, h }
  return (
    <>
      <rect
        width={w}
        height={h}
        rx={8}
        fill={getColorValue(colors, 'grey', 'semi')}
        stroke={grey}
        strokeDasharray="6 6"
      />
      {caption(rendering, words.join('\n'), room, 16, colors.text, 'center')}
    </>
  )
}
