import './card.css'
import '../../cards/view/cards.css'
import './card-tools.css'
import type { ReactElement, ReactNode } from 'react'
import { DefaultFontFaces, Mat, type TLFontFace, type TLUiOverrides } from 'tldraw'
import { CardUtil, utilsFrom } from '../../cards/card-util.ts'
import { MEASURES, TYPE } from '../../cards/look.ts'
import { TINT } from '../../cards/palette.ts'
import type { CardShape } from '../../cards/record.ts'
import { CARD_TYPES, cardFieldsOf, factsOf } from '../../protocol/cards.ts'
import { CardOnCanvas } from './card-on-canvas.tsx'

const declared = (values: object, prefix: string, show: (value: never) => string): string =>
  Object.entries(values)
    .map(([name, value]) => `--card-${prefix}${name}: ${show(value as never)};`)
    .join('')

const styleSheet = new CSSStyleSheet()
styleSheet.replaceSync(`
  .tl-container {
    --card-tint: ${100 * TINT}%;
    ${declared(MEASURES, '', (pixels) => `${pixels}px`)}
    ${declared(TYPE, 'size-', ([size, leading]: number[]) => `${size}px/${leading}px`)}
  }`)
document.adoptedStyleSheets.push(styleSheet)

const { tldraw_sans: sans, tldraw_mono: mono } = DefaultFontFaces
const FACES = [sans.normal.normal, sans.normal.bold, sans.italic.normal, mono.normal.normal]

/** What a screen reader calls each kind. */
export const CARD_NAMES: TLUiOverrides = {
  translations: {
    en: Object.fromEntries(CARD_TYPES.map((type) => [`tool.${type}`, `${factsOf(type).label} card`])),
  },
}

/** The server's picture of a card, as an SVG document. */
export type CardPictureFetcher = (id: string) => Promise<string>

export const cardUtilsFor = (pictureOf: CardPictureFetcher): ReturnType<typeof utilsFrom> =>
  utilsFrom(
    class extends CardUtil {
      /** The text of a file or web page card is extracted from its source, so it cannot be edited. */
      override canEdit = ({ type }: CardShape): boolean => !cardFieldsOf(type).includes('src')
      override getAriaDescriptor = ({ props }: CardShape): string =>
        [props.title, props.summary].filter(Boolean).join(', ')
      override canScroll = (): boolean => true
      override getFontFaces = (): TLFontFace[] => FACES
      override component = (shape: CardShape): ReactNode => <CardOnCanvas shape={shape} />

      /** For tldraw's own copies and exports, in which a card's view would not have loaded. */
      override async toSvg(shape: CardShape): Promise<ReactElement> {
        const svg = await pictureOf(shape.id)
        const [x, y, width, height] = /viewBox="([^"]+)"/.exec(svg)![1]!.split(' ')
        const toShape = Mat.Inverse(this.editor.getShapePageTransform(shape))
        return (
          <svg width={shape.props.w} height={shape.props.h}>
            <image
              {...{ x, y, width, height }}
              transform={Mat.toCssString(toShape)}
              href={`data:image/svg+xml,${encodeURIComponent(svg)}`}
            />
          </svg>
        )
      }
    },
  )
