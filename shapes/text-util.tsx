import { cloneElement, type CSSProperties, type ReactElement, type ReactNode } from 'react'
import {
  Box,
  getDisplayValues,
  Rectangle2d,
  RichTextSVG,
  SVGContainer,
  TextShapeUtil,
  type RichTextSVGProps,
  type SvgExportContext,
  type TLGeometryOpts,
  type TLTextShape,
} from 'tldraw'
import { detailsOf } from './details.ts'
import { withElements } from './elements.ts'
import { rectOf, type Rect } from './geometry.ts'
import type { LoadedJson } from './icons/files.ts'
import { iconPicture } from './icons/icon-picture.tsx'
import { textLookOf } from './label-colors.ts'

/** In line heights. */
const ICON_GAP = 0.3
/** In font sizes. The letters cover half of it. */
const OUTLINE = 0.16

type Outline = { stroke: string; strokeWidth: number }

/** For HTML text, where it replaces tldraw's outline in the canvas's colour. */
const styleOf = ({ stroke, strokeWidth }: Outline): CSSProperties =>
  ({
    paintOrder: 'stroke',
    WebkitTextStroke: `${strokeWidth}px ${stroke}`,
    '--tl-text-outline': 'none',
  }) as CSSProperties

/** tldraw's text, in a legible colour, with an icon before its first line. */
export abstract class TextUtil extends TextShapeUtil.configure({
  getCustomDisplayValues: (_editor, text, theme, mode) => ({
    color: textLookOf(theme.colors[mode], text.props.color).color,
  }),
}) {
  protected abstract readonly loaded: LoadedJson

  private iconBox(shape: TLTextShape): Rect {
    const { fontSize, lineHeight } = getDisplayValues(this, shape)
    const side = Math.round(fontSize * lineHeight)
    return { x: -Math.round(side * (1 + ICON_GAP)), y: 0, w: side, h: side }
  }

  private outlineOf(shape: TLTextShape, mode: 'light' | 'dark'): Outline | undefined {
    const { outline: stroke } = textLookOf(this.editor.getCurrentTheme().colors[mode], shape.props.color)
    return stroke
      ? { stroke, strokeWidth: OUTLINE * getDisplayValues(this, shape, mode).fontSize }
      : undefined
  }

  private iconOf(shape: TLTextShape, mode: 'light' | 'dark'): ReactNode {
    const { icon } = detailsOf(shape)
    const { color } = getDisplayValues(this, shape, mode)
    return (
      icon &&
      iconPicture(icon, this.iconBox(shape), { loaded: this.loaded, color, isOnDark: mode === 'dark' })
    )
  }

  override getGeometry(shape: TLTextShape, options: TLGeometryOpts): Rectangle2d {
    const stock = super.getGeometry(shape, options)
    if (!detailsOf(shape).icon) return stock
    const { x, y, w, h } = stock.bounds
    const left = this.iconBox(shape).x * shape.props.scale
    return new Rectangle2d({ x: x + left, y, width: w - left, height: h, isFilled: true, isLabel: true })
  }

  override component(shape: TLTextShape): ReactElement {
    const outline = this.outlineOf(shape, this.editor.getColorMode())
    return (
      <>
        <div style={{ display: 'contents', ...(outline && styleOf(outline)) }}>{super.component(shape)}</div>
        {detailsOf(shape).icon && (
          <SVGContainer>
            <g transform={`scale(${shape.props.scale})`}>{this.iconOf(shape, this.editor.getColorMode())}</g>
          </SVGContainer>
        )}
      </>
    )
  }

  override toSvg(shape: TLTextShape, context: SvgExportContext): ReactElement {
    const outline = this.outlineOf(shape, context.colorMode)
    const stock = super.toSvg(shape, context)
    const outlined = outline ? (
      <g {...outline} paintOrder="stroke" style={styleOf(outline)}>
        {stock}
      </g>
    ) : (
      stock
    )
    if (!detailsOf(shape).icon) return outlined

    // tldraw sets the text across the shape's bounds, which here include the icon.
    const text = withElements<RichTextSVGProps>(outlined, RichTextSVG, (label) =>
      cloneElement(label, {
        bounds: Box.From({ ...rectOf(label.props.bounds), w: label.props.bounds.w + this.iconBox(shape).x }),
      }),
    )
    return (
      <>
        {text}
        {this.iconOf(shape, context.colorMode)}
      </>
    )
  }
}
