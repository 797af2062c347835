import type { ReactNode } from 'react'
import type { Align, Span, Tone } from '../../cards/blocks.ts'
import type { Palette } from '../../cards/palette.ts'
import { bar, PieceOfLine } from '../render/label.tsx'
import type { GlyphBudget } from '../render/glyph-budget.ts'
import { setText } from '../text/set-text.ts'
import { baselineOffset } from '../text/shape-run.ts'

export interface Ink {
  palette: Palette
  glyphBudget: GlyphBudget
  /** Gathers the bars that stand for text, as path data by colour. An element for each would fill the rasteriser's memory. */
  bars?: Map<string, string[]>
}

/** Something that has been measured, and can be drawn at a place. */
export interface LayoutBox {
  h: number
  draw(x: number, y: number, ink: Ink): ReactNode
}

interface SpanOptions {
  /** Font size and line height. */
  type: [number, number]
  all?: Omit<Span, 'text'>
  /** `start` and `end` follow the text's direction. */
  align?: Align | 'left' | 'right'
  /** The height available. Lines past it are skipped. */
  room: number
}

const TONE = 'tone-'
/** The least width of a visible character, as a share of the font size. */
const NARROWEST = 0.2

function marksOf({ bold, italic, strike, code, href, tone: given }: Omit<Span, 'text'>): string[] {
  const tone = given ?? (href && 'blue')
  const marks = { bold, italic, strike, code, underline: href, [TONE + tone]: tone }
  return Object.entries(marks).flatMap(([mark, isOn]) => (isOn ? mark : []))
}

/** Typesets a paragraph as a browser would with the cards' CSS. */
export function setSpans(
  spans: Span[],
  w: number,
  { type: [fontSize, leading], all, align = 'start', room }: SpanOptions,
): LayoutBox & { w: number } {
  const most = Math.max(1, Math.ceil(room / leading) + 1)
  let left = most * Math.ceil(w / (NARROWEST * fontSize))
  const content = spans.flatMap(({ text, ...style }) => {
    const part = text.slice(0, Math.max(0, left))
    left -= text.length
    return part
      ? { type: 'text', text: part, marks: marksOf({ ...all, ...style }).map((type) => ({ type })) }
      : []
  })
  const set = setText(
    { type: 'doc', content: [{ type: 'paragraph', content }] },
    { family: 'sans', fontSize, lineHeight: leading / fontSize },
    Math.max(w, fontSize),
  )
  const drop =
    leading / 2 +
    baselineOffset({ family: all?.code ? 'mono' : 'sans', bold: false, italic: false }) * fontSize
  return {
    w: set.width,
    h: set.height,
    draw: (x, y, { palette, glyphBudget, bars }) =>
      set.lines.slice(0, most).flatMap((line, i) => {
        const first = Number(line.isRightToLeft)
        const start =
          x + (w - line.width) * { left: 0, start: first, center: 0.5, end: 1 - first, right: 1 }[align]
        return line.pieces.map((piece, j) => {
          const tone = piece.marks.find((mark) => mark.startsWith(TONE))?.slice(TONE.length) as
            Tone | undefined
          if (bars && glyphBudget.refuses(fontSize)) {
            const step = glyphBudget.linesPerBar(leading)
            if (Math.floor((y + line.top) / leading) % step > 0) return null
            const color = palette[tone ?? 'text']
            if (!bars.has(color)) bars.set(color, [])
            bars.get(color)!.push(bar(start + piece.x, y + line.top + drop, piece.width, fontSize * step))
            glyphBudget.countBars(1)
            return null
          }
          const words = (
            <PieceOfLine
              key={`${i}.${j}`}
              {...{ piece, line, glyphBudget }}
              x={start + piece.x}
              baseline={y + line.top + drop}
            />
          )
          return tone ? (
            <g key={`${i}.${j}`} fill={palette[tone]}>
              {words}
            </g>
          ) : (
            words
          )
        })
      }),
  }
}
