import { cloneElement, type CSSProperties, type ReactElement, type ReactNode } from 'react'
import {
  type Editor,
  GeoShapeUtil,
  getDisplayValues,
  getFontsFromRichText,
  Group2d,
  isEqual,
  Rectangle2d,
  RichTextLabel,
  type RichTextLabelProps,
  SVGContainer,
  type SvgExportContext,
  type TLFontFace,
  type TLGeoShape,
  type TLResizeInfo,
  toRichText,
  Vec,
} from 'tldraw'
import { withFrameColor } from '../colors.ts'
import { geoLabelColorOf, geoLetteringOf } from '../label-colors.ts'
import { withElements } from '../elements.ts'
import type { LoadedJson } from '../icons/files.ts'
import { richTextFrom } from '../rich-text.ts'
import { richTextPicture, runsOf, scaledFont, wordsPicture, wordsView } from '../words.tsx'
import { contentOf, fontOf, hasContent } from './content-of.ts'
import { contentPicture } from './content-picture.tsx'
import { PADDING, SUB_SCALE } from './content.ts'
import { formOf, hasRows } from './forms.ts'
import { labelPartsOf } from './label-parts.ts'
import { geoTypesWithForms } from './outline.ts'

const withoutText = (shape: TLGeoShape): TLGeoShape => ({
  ...shape,
  props: { ...shape.props, richText: toRichText('') },
})

/** tldraw's geo shape, with forms, icons, second lines and rows, and a label that can be read on its fill. */
export abstract class GeoUtil extends GeoShapeUtil {
  protected abstract readonly loaded: LoadedJson

  constructor(editor: Editor) {
    super(editor)
    this.options = {
      ...this.options,
      // Not by `configure`, which would add them to the schema.
      customGeoTypes: geoTypesWithForms(editor),
      getCustomDisplayValues: (_editor, shape, theme, mode) => ({
        labelColor: geoLabelColorOf(theme.colors[mode], shape.props),
      }),
    }
  }

  override getGeometry(shape: TLGeoShape): Group2d {
    if (!hasContent(shape)) return super.getGeometry(shape)
    const { label } = contentOf(this.editor, shape)
    const { scale } = shape.props
    // An icon's outline depends on its caption. For any other, tldraw need not measure the text.
    const outline = super
      .getGeometry(formOf(shape) === 'icon' ? shape : withoutText(shape))
      .children.slice(0, -1)
    const text = new Rectangle2d({
      x: label.x * scale,
      y: label.y * scale,
      width: Math.max(1, Math.min(label.w * scale, shape.props.w - label.x * scale)),
      height: Math.max(1, label.h * scale),
      isFilled: true,
      isLabel: true,
      excludeFromShapeBounds: true,
      isEmptyLabel: label.h === 0,
    })
    return new Group2d({ children: [...outline, text] })
  }

  override getFontFaces(shape: TLGeoShape): TLFontFace[] {
    if (formOf(shape) !== 'entity') return super.getFontFaces(shape)
    const plain = { family: `tldraw_${shape.props.font}`, weight: 'normal', style: 'normal' }
    return [
      ...super.getFontFaces(shape),
      ...getFontsFromRichText(this.editor, richTextFrom([runsOf('PK', 'bold')]), plain),
    ]
  }

  override component(shape: TLGeoShape): ReactElement {
    const { editor } = this
    const stock = super.component(shape)
    const look = getDisplayValues(this, shape)
    // tldraw outlines text in the paper's colour, which blurs it on a strong fill or a title's band.
    const showTextOutline = !['fill', 'lined-fill'].includes(shape.props.fill) && !hasContent(shape)
    const content = hasContent(shape) ? contentOf(editor, shape) : undefined
    const { scale } = shape.props
    const isEditingRows = hasRows(formOf(shape)) && editor.getEditingShapeId() === shape.id
    const colors = editor.getCurrentTheme().colors[editor.getColorMode()]
    const isShown = content && !isEditingRows
    const labelled = withElements<RichTextLabelProps>(stock, RichTextLabel, (label) =>
      cloneElement(label, { showTextOutline, ...(content && this.labelProps(shape, isEditingRows)) }),
    )
    return (
      <>
        {withElements<{ children: ReactNode }>(labelled, SVGContainer, (body) => (
          <SVGContainer>
            {body.props.children}
            {isShown && (
              <g transform={`scale(${scale})`}>
                {contentPicture(shape, content, { look, colors, loaded: this.loaded })}
              </g>
            )}
          </SVGContainer>
        ))}
        {isShown && wordsView(content.words, geoLetteringOf(colors, shape.props), scale)}
      </>
    )
  }

  /** Puts tldraw's editable label in its box. It holds the whole text, and shapes.css shrinks or hides paragraphs. */
  private labelProps(shape: TLGeoShape, isEditingRows: boolean): Partial<RichTextLabelProps> {
    const { label, align } = contentOf(this.editor, shape)
    const { w, h, growY, scale } = shape.props
    const font = fontOf(this.editor, shape)
    const sub = scaledFont(font, SUB_SCALE)
    const colors = this.editor.getCurrentTheme().colors[this.editor.getColorMode()]
    const hasSub = labelPartsOf(shape).sub !== undefined
    const lineHeight = font.fontSize * font.lineHeight
    const box = isEditingRows
      ? { x: PADDING, y: PADDING / 2, w: w / scale - 2 * PADDING, h: (h + growY) / scale - PADDING }
      : label.h > 0
        ? label
        : { ...label, y: Math.min(label.y - lineHeight / 2, (h + growY) / scale - lineHeight), h: lineHeight }
    const kind = !hasRows(formOf(shape))
      ? 'lines'
      : isEditingRows
        ? 'source'
        : label.h > 0
          ? 'title'
          : 'hidden'
    return {
      padding: 0,
      textAlign: isEditingRows ? 'start' : align,
      verticalAlign: 'start',
      classNamePrefix: `shape-${kind} ${hasSub ? 'shape-with-sub ' : ''}tl-text`,
      style: {
        transform: `scale(${scale}) translate(${box.x}px, ${box.y}px)`,
        transformOrigin: 'top left',
        width: box.w,
        height: box.h,
        '--sub-opacity': geoLetteringOf(colors, shape.props).quiet,
        '--sub-size': `${sub.fontSize}px`,
        '--sub-height': `${Math.round(sub.fontSize * sub.lineHeight)}px`,
      } as CSSProperties,
    }
  }

  override toSvg(shape: TLGeoShape, context: SvgExportContext): ReactElement {
    if (!hasContent(shape)) return super.toSvg(shape, context)
    const { editor } = this
    const content = contentOf(editor, shape)
    const { label, align, mainHeight } = content
    const { main, sub } = labelPartsOf(shape)
    const font = fontOf(editor, shape)
    const look = getDisplayValues(this, shape, context.colorMode)
    const colors = editor.getCurrentTheme().colors[context.colorMode]
    const { w, h, growY, scale } = shape.props
    const unscaled = {
      ...shape,
      props: { ...shape.props, w: w / scale, h: (h + growY) / scale, growY: 0, scale: 1 },
    }
    const subBox = { ...label, y: label.y + mainHeight, h: label.h - mainHeight }
    const second = sub
      ? [{ runs: sub, box: subBox, font: scaledFont(font, SUB_SCALE), align, isQuiet: true }]
      : []
    return (
      <>
        {super.toSvg(withoutText(unscaled), context)}
        {contentPicture(shape, content, { look, colors, loaded: this.loaded })}
        {mainHeight > 0 &&
          richTextPicture(main, { box: { ...label, h: mainHeight }, font, align }, look.labelColor)}
        {wordsPicture([...second, ...content.words], geoLetteringOf(colors, shape.props))}
      </>
    )
  }

  /** Grows a shape to hold its content. One with rows is exactly as tall as they are. */
  private fitted(shape: TLGeoShape): TLGeoShape {
    const { scale, h } = shape.props
    const w = Math.max(shape.props.w, contentOf(this.editor, shape).needs.w * scale)
    const needed = contentOf(this.editor, { ...shape, props: { ...shape.props, w } }).needs.h * scale
    const height = hasRows(formOf(shape))
      ? { h: Math.max(needed, 2 * PADDING), growY: 0 }
      : { growY: Math.max(0, needed - h) }
    const props = { ...shape.props, w, ...height }
    return isEqual(props, shape.props) ? shape : { ...shape, props }
  }

  override onBeforeCreate(shape: TLGeoShape): TLGeoShape | undefined {
    return hasContent(shape) ? this.fitted(shape) : super.onBeforeCreate(shape)
  }

  override onBeforeUpdate(before: TLGeoShape, given: TLGeoShape): TLGeoShape {
    const after = withFrameColor(this.editor, before, given)
    if (!hasContent(after)) return super.onBeforeUpdate(before, after) ?? after
    const contentIn = ({ props: { richText, font, size, geo }, meta }: TLGeoShape): unknown => [
      richText,
      font,
      size,
      geo,
      meta,
    ]
    return isEqual(contentIn(before), contentIn(after)) ? after : this.fitted(after)
  }

  override onResize(shape: TLGeoShape, info: TLResizeInfo<TLGeoShape>): ReturnType<GeoShapeUtil['onResize']> {
    if (!hasContent(shape)) return super.onResize(shape, info)
    const resized = super.onResize(withoutText(shape), info)
    const { w, h, growY } = this.fitted({ ...shape, props: { ...shape.props, ...resized.props } }).props
    // A flipped person would stand on their head.
    const flips = formOf(shape) === 'path' ? {} : { flipX: shape.props.flipX, flipY: shape.props.flipY }
    // Where the content refuses a size, the edge that is not being dragged stays put.
    const { handle, scaleX, scaleY } = info
    const shift = new Vec(
      handle.includes('left') === scaleX > 0 ? resized.props.w - w : 0,
      handle.includes('top') === scaleY > 0 ? resized.props.h - h - growY : 0,
    )
    const { x, y } = shift.rot(shape.rotation).add(resized)
    return { x, y, props: { ...resized.props, ...flips, w, h, growY } }
  }
}
