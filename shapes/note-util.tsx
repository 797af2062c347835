import type { ReactElement, ReactNode } from 'react'
import {
  getDisplayValues,
  NoteShapeUtil,
  SVGContainer,
  type SvgExportContext,
  type TLNoteShape,
} from 'tldraw'
import { isDark } from '../cards/contrast.ts'
import { withFrameColor } from './colors.ts'
import { detailsOf } from './details.ts'
import type { LoadedJson } from './icons/files.ts'
import { iconPicture } from './icons/icon-picture.tsx'
import { noteLabelColorOf } from './label-colors.ts'

const ICON = { x: 6, y: 6, w: 24, h: 24 }

/** tldraw's note, with an icon, and a colour that follows its frame's. */
export abstract class NoteUtil extends NoteShapeUtil.configure({
  getCustomDisplayValues: (_editor, note, theme, mode) => ({
    labelColor: noteLabelColorOf(theme.colors[mode], note.props),
  }),
}) {
  protected abstract readonly loaded: LoadedJson

  /** What is drawn over the stock note, before its `scale`. */
  additions(shape: TLNoteShape, mode: 'light' | 'dark'): ReactNode {
    const { icon } = detailsOf(shape)
    const { labelColor: color, noteBackgroundColor } = getDisplayValues(this, shape, mode)
    return (
      icon &&
      iconPicture(icon, ICON, {
        loaded: this.loaded,
        color,
        isOnDark: isDark(noteBackgroundColor),
      })
    )
  }

  override component(shape: TLNoteShape): ReactElement {
    return (
      <>
        {super.component(shape)}
        {detailsOf(shape).icon && (
          <SVGContainer style={{ zIndex: 2 }}>
            <g transform={`scale(${shape.props.scale})`}>
              {this.additions(shape, this.editor.getColorMode())}
            </g>
          </SVGContainer>
        )}
      </>
    )
  }

  override toSvg(shape: TLNoteShape, context: SvgExportContext): ReactElement {
    return (
      <>
        {super.toSvg(shape, context)}
        {this.additions(shape, context.colorMode)}
      </>
    )
  }

  override onBeforeUpdate(before: TLNoteShape, given: TLNoteShape): TLNoteShape {
    const after = withFrameColor(this.editor, before, given)
    return super.onBeforeUpdate(before, after) ?? after
  }
}
