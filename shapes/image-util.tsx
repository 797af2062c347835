import type { ReactElement } from 'react'
import {
  type Geometry2d,
  ImageShapeUtil,
  Rectangle2d,
  type SvgExportContext,
  type TLImageShape,
} from 'tldraw'
import { clip } from '../protocol/wording.ts'
import { detailsOf } from './details.ts'
import { bottom } from './geometry.ts'
import { measureRuns, runsOf, type Words, wordsPicture, wordsView } from './words.tsx'

const CAPTION = { fontSize: 18, gap: 6, characters: 600 }

/** tldraw's image, with its alternative text as a caption under it. */
export class ImageUtil extends ImageShapeUtil {
  /** One caption, or none. */
  captions(shape: TLImageShape): Words[] {
    const { w, h, altText } = shape.props
    if (!detailsOf(shape).hasCaption || !altText) return []
    const { fonts, lineHeight } = this.editor.getCurrentTheme()
    const font = { fontFamily: fonts.sans.fontFamily, fontSize: CAPTION.fontSize, lineHeight }
    const runs = runsOf(clip(altText, CAPTION.characters))
    const box = { x: 0, y: h + CAPTION.gap, w, h: measureRuns(this.editor, runs, font, w).h }
    return [{ runs, box, font, align: 'center' }]
  }

  override getGeometry(shape: TLImageShape): Geometry2d {
    const [caption] = this.captions(shape)
    if (!caption) return super.getGeometry(shape)
    return new Rectangle2d({ width: shape.props.w, height: bottom(caption.box), isFilled: true })
  }

  override component(shape: TLImageShape): ReactElement {
    const { text } = this.editor.getCurrentTheme().colors[this.editor.getColorMode()]
    return (
      <>
        {super.component(shape)}
        {wordsView(this.captions(shape), { color: text })}
      </>
    )
  }

  override async toSvg(shape: TLImageShape, context: SvgExportContext): Promise<ReactElement | null> {
    return (
      <>
        {await super.toSvg(shape, context)}
        {wordsPicture(this.captions(shape), {
          color: this.editor.getCurrentTheme().colors[context.colorMode].text,
        })}
      </>
    )
  }
}
