import type { ReactElement, ReactNode } from 'react'
import {
  type Editor,
  FrameShapeUtil,
  getColorValue,
  PathBuilder,
  SVGContainer,
  type SvgExportContext,
  type TLFrameShape,
} from 'tldraw'
import { detailsOf } from './details.ts'
import { outlineOf } from './geometry.ts'
import type { LoadedJson } from './icons/files.ts'
import { iconPicture } from './icons/icon-picture.tsx'

/** It fits in a frame's padding, so it needs no room of its own. */
const ICON = { x: 5, y: 5, w: 32, h: 32 }
const BORDER = 2

/** tldraw's frame in colour, with a dash, a fill and an icon in its corner. */
export abstract class FrameUtil extends FrameShapeUtil.configure({ showColors: true }) {
  protected abstract readonly loaded: LoadedJson

  constructor(editor: Editor) {
    super(editor)
    this.options = {
      ...this.options,
      getCustomDisplayValues(_editor, shape, theme, mode) {
        const { frameDash, frameFill } = detailsOf(shape)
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

  /** What is drawn over the stock frame. */
  additions(shape: TLFrameShape, mode: 'light' | 'dark'): ReactNode {
    const { frameDash, icon } = detailsOf(shape)
    const { w, h, color } = shape.props
    const stroke = getColorValue(this.editor.getCurrentTheme().colors[mode], color, 'solid')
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
    const { frameDash, icon } = detailsOf(shape)
    return (
      <>
        {super.component(shape)}
        {(frameDash ?? icon) && (
          <SVGContainer>{this.additions(shape, this.editor.getColorMode())}</SVGContainer>
        )}
      </>
    )
  }

  override toSvg(shape: TLFrameShape, context: SvgExportContext): ReactElement {
    return (
      <>
        {super.toSvg(shape, context)}
        {this.additions(shape, context.colorMode)}
      </>
    )
  }
}
