import type { ReactElement, ReactNode } from 'react'
import {
  type Editor,
  FrameShapeUtil,
  getColorValue,
  PathBuilder,
  SVGContainer,
  type SvgExportContext,
  type TLDragShapesInInfo,
  type TLFrameShape,
  type TLShape,
} from 'tldraw'
import { clip } from '../protocol/wording.ts'
import { detailsOf } from './details.ts'
import { FORM_DEFINITIONS } from './geo/forms.ts'
import { outlineOf, right } from './geometry.ts'
import type { LoadedJson } from './icons/files.ts'
import { iconPicture } from './icons/icon-picture.tsx'
import { canvasLetteringOf, type Lettering } from './label-colors.ts'
import { isBare, layoutOf } from './layouts/members.ts'
import { measureRuns, runsOf, wordsPicture, wordsView, type Words } from './words.tsx'

/** It fits in a frame's padding, so it needs no room of its own. */
const ICON = { x: 5, y: 5, w: 32, h: 32 }
const SUB = { x: 8, y: 10, fontSize: 16 }
const BORDER = 2

/** tldraw's frame in colour, with a dash and a fill, and in its corner an icon and a second line. */
export abstract class FrameUtil extends FrameShapeUtil.configure({ showColors: true }) {
  protected abstract readonly loaded: LoadedJson

  constructor(editor: Editor) {
    super(editor)
    this.options = {
      ...this.options,
      getCustomDisplayValues(_editor, shape, theme, mode) {
        const { frameDash, frameFill, device } = detailsOf(shape)
        if (device) return { showColorsFillColor: 'transparent', showColorsStrokeColor: 'transparent' }
        const colors = theme.colors[mode]
        const tint = getColorValue(colors, shape.props.color, 'semi')
        const fill = frameFill === 'none' ? 'transparent' : frameFill === 'semi' ? colors.solid : tint
        return {
          ...(frameFill && { showColorsFillColor: fill }),
          ...(frameDash && { showColorsStrokeColor: 'transparent' }),
        }
      },
    }
  }

  /** Its second line, cut to its width, or none. */
  subOf(shape: TLFrameShape): Words[] {
    const { frameSub, icon } = detailsOf(shape)
    if (!frameSub) return []
    const { fonts, lineHeight } = this.editor.getCurrentTheme()
    const font = { fontFamily: fonts.sans.fontFamily, fontSize: SUB.fontSize, lineHeight }
    const x = SUB.x + (icon ? right(ICON) : 0)
    const box = {
      x,
      y: SUB.y,
      w: Math.max(1, shape.props.w - x - SUB.x),
      h: Math.round(SUB.fontSize * lineHeight),
    }
    let text = frameSub
    while (text.length > 2 && measureRuns(this.editor, runsOf(text), font).w > box.w)
      text = clip(text, Math.floor(0.9 * text.length))
    return [{ runs: runsOf(text), box, font, align: 'start', isQuiet: true }]
  }

  private lettering(mode: 'light' | 'dark'): Lettering {
    return canvasLetteringOf(this.editor.getCurrentTheme().colors[mode])
  }

  /** What is drawn over the stock frame, but for its second line. */
  additions(shape: TLFrameShape, mode: 'light' | 'dark'): ReactNode {
    const { frameDash, icon, device } = detailsOf(shape)
    const { w, h, color } = shape.props
    const colors = this.editor.getCurrentTheme().colors[mode]
    const stroke = getColorValue(colors, color, 'solid')
    if (device)
      return (
        <path
          d={FORM_DEFINITIONS[device].outline!(w, h, {}).toD()}
          fill={colors.solid}
          stroke={stroke}
          strokeWidth={BORDER}
          strokeLinecap="round"
        />
      )
    const border = PathBuilder.lineThroughPoints(outlineOf({ x: 0, y: 0, w, h })).close()
    return (
      <>
        {frameDash &&
          border.toSvg({
            style: frameDash,
            strokeWidth: BORDER,
            lengthRatio: frameDash === 'dashed' ? 4 : undefined,
            randomSeed: shape.id,
            props: { fill: 'none', stroke },
          })}
        {icon && iconPicture(icon, ICON, { loaded: this.loaded, color: stroke, isOnDark: mode === 'dark' })}
      </>
    )
  }

  override component(shape: TLFrameShape): ReactElement {
    const { frameDash, icon, device } = detailsOf(shape)
    const stock = super.component(shape)
    return (
      <>
        {(!isBare(shape) || this.editor.getEditingShapeId() === shape.id) && stock}
        {(frameDash ?? icon ?? device) && (
          <SVGContainer>{this.additions(shape, this.editor.getColorMode())}</SVGContainer>
        )}
        {wordsView(this.subOf(shape), this.lettering(this.editor.getColorMode()))}
      </>
    )
  }

  /** A bare frame's children reach its edges, where clipping would cut their outlines. */
  override getClipPath(shape: TLFrameShape): ReturnType<FrameShapeUtil['getClipPath']> {
    return isBare(shape) ? undefined! : super.getClipPath(shape)
  }

  /** A column that is dragged over its neighbour changes places with it, and does not go into it. */
  override onDragShapesIn(frame: TLFrameShape, dragged: TLShape[], info: TLDragShapesInInfo): void {
    const parent = this.editor.getShape(frame.parentId)
    const arePeers = dragged.every(
      ({ id, type }) => type === 'frame' && info.initialParentIds.get(id) === frame.parentId,
    )
    super.onDragShapesIn(arePeers && layoutOf(parent) ? (parent as TLFrameShape) : frame, dragged, info)
  }

  override toSvg(shape: TLFrameShape, context: SvgExportContext): ReactElement {
    return (
      <>
        {super.toSvg(shape, context)}
        {this.additions(shape, context.colorMode)}
        {wordsPicture(this.subOf(shape), this.lettering(context.colorMode))}
      </>
    )
  }
}
