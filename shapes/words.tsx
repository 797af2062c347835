import { rgb } from 'd3-color'
import { Fragment, type ReactElement, type ReactNode } from 'react'
import {
  Box,
  type Editor,
  HTMLContainer,
  renderHtmlFromRichTextForMeasurement,
  RichTextSVG,
  type TLRichText,
} from 'tldraw'
import type { Rect, Size } from './geometry.ts'
import type { Lettering } from './label-colors.ts'
import { richTextFrom, textOfRuns, type TextRun } from './rich-text.ts'

export interface Font {
  fontFamily: string
  fontSize: number
  lineHeight: number
}

/** A text that a shape draws itself, and that is not edited in place. */
export interface Words {
  runs: TextRun[]
  box: Rect
  font: Font
  align: 'start' | 'center' | 'end'
  /** It is drawn fainter than the label. */
  isQuiet?: boolean
}

const PLAIN = { fontStyle: 'normal', fontWeight: 'normal', padding: '0px' }

export const runsOf = (text: string, ...marks: string[]): TextRun[] => [{ text, marks }]
export const scaledFont = (font: Font, by: number): Font => ({
  ...font,
  fontSize: Math.round(font.fontSize * by),
})

const MOST_SIZES = 10_000
const sizes = new Map<string, Size>()

/** In a tab each measurement is a layout of the page, and an entity has several for each row at each keystroke. */
function remembered(what: unknown[], measure: () => Size): Size {
  const fonts = globalThis.document?.fonts
  if (!fonts) return measure()
  const key = JSON.stringify([fonts.size, ...what])
  const size = sizes.get(key) ?? measure()
  if (sizes.size >= MOST_SIZES) sizes.clear()
  if (fonts.status === 'loaded') sizes.set(key, size)
  return size
}

/** Measures as tldraw does, in a tab and on the server. */
export const measureRich = (editor: Editor, richText: TLRichText, font: Font, maxWidth?: number): Size =>
  remembered([richText, font, maxWidth], () => {
    const html = renderHtmlFromRichTextForMeasurement(editor, richText)
    const { w, h } = editor.textMeasure.measureHtml(html, {
      ...PLAIN,
      ...font,
      maxWidth: maxWidth === undefined ? null : Math.max(font.fontSize, maxWidth),
    })
    return { w: Math.ceil(w), h }
  })

export function measureRuns(editor: Editor, runs: TextRun[], font: Font, maxWidth?: number): Size {
  // Turning rich text into HTML is slow in a tab, and most runs are plain.
  if (runs.some(({ marks }) => marks.length > 0))
    return measureRich(editor, richTextFrom([runs]), font, maxWidth)
  const text = textOfRuns(runs)
  return remembered([text, font, maxWidth], () => {
    const { w, h } = editor.textMeasure.measureText(text, { ...PLAIN, ...font, maxWidth: maxWidth ?? null })
    return { w: text ? Math.ceil(w) : 0, h }
  })
}

export const richTextPicture = (
  richText: TLRichText,
  { box: { x, y, w, h }, font, align }: Omit<Words, 'runs'>,
  color: string,
): ReactElement => (
  <RichTextSVG
    {...font}
    bounds={new Box(x, y, w, h)}
    richText={richText}
    textAlign={align}
    verticalAlign="start"
    labelColor={color}
    padding={0}
    showTextOutline={false}
  />
)

export const wordsPicture = (all: Words[], { color, quiet = 1 }: Lettering): ReactNode =>
  all.map((words, i) => (
    <Fragment key={i}>
      {richTextPicture(
        richTextFrom([words.runs]),
        words,
        words.isQuiet ? rgb(color).copy({ opacity: quiet }).formatRgb() : color,
      )}
    </Fragment>
  ))

/** The same in a tab. `scale` is the shape's. */
export const wordsView = (all: Words[], { color, quiet = 1 }: Lettering, scale = 1): ReactNode =>
  all.length > 0 && (
    <HTMLContainer style={{ color, transform: `scale(${scale})`, transformOrigin: 'top left' }}>
      {all.map(({ runs, box, font, align, isQuiet }, i) => (
        <div
          key={i}
          className="shape-words"
          dir="auto"
          style={{
            ...font,
            lineHeight: `${Math.round(font.fontSize * font.lineHeight)}px`,
            left: box.x,
            top: box.y,
            width: box.w,
            textAlign: align,
            opacity: isQuiet ? quiet : undefined,
          }}
        >
          {runs.map(({ text, marks }, j) => (
            <span key={j} data-marks={marks.join(' ')}>
              {text}
            </span>
          ))}
        </div>
      ))}
    </HTMLContainer>
  )
