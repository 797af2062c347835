import type { ReactNode } from 'react'
import type { Align, Span, Tone } from '../../cards/blocks.ts'
import type { Palette } from '../../cards/look.ts'
import { PieceOfLine } from '../render/label.tsx'
import type { Lettering } from '../render/lettering.ts'
import { setText } from '../text/set-text.ts'
import { baselineOffset } from '../text/shape-run.ts'

export interface Ink {
  palette: Palette
  lettering: Lettering
}

/** Something that has been measured, and can be drawn at a place. */
export interface Setup {
  h: number
  draw(x: number, y: number, ink: Ink): ReactNode
}

interface Manner {
  /** Font size and line height. */
  type: [number, number]
  all?: Omit<Span, 'text'>
  align?: Align
  /** Text that would be below this is not set. */
  room: number
}

const TONE = 'tone-'
/** No character is narrower than this part of the font's size, but for those with no width. */
const NARROWEST = 0.2

const marksOf = ({
  bold,
  italic,
  strike,
  code,
  href,
  tone = href ? 'blue' : undefined,
}: Omit<Span, 'text'>): string[] =>
  Object.entries({ bold, italic, strike, code, underline: href, [TONE + tone]: tone }).flatMap(
    ([mark, isOn]) => (isOn ? mark : []),
  )

/** Sets a paragraph as a browser would under the cards' styles. */
export function setSpans(
  spans: Span[],
  w: number,
  { type: [fontSize, leading], all, align = 'start', room }: Manner,
): Setup & { w: number } {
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
    draw: (x, y, { palette, lettering }) =>
      set.lines.slice(0, most).flatMap((line, i) => {
        const start = x + (w - line.width) * { start: 0, center: 0.5, end: 1 }[align]
        return line.pieces.map((piece, j) => {
          const tone = piece.marks.find((mark) => mark.startsWith(TONE))?.slice(TONE.length) as
            Tone | undefined
          const words = (
            <PieceOfLine
              key={`${i}.${j}`}
              {...{ piece, line, lettering }}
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
