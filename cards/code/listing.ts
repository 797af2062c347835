import { type CardBlock, cutNote } from '../blocks.ts'
import { lineOfText } from '../commented-lines.ts'
import { ADVANCE, MEASURES, TYPE } from '../look.ts'
import { highlight } from './highlight.ts'
import { linesOf } from './lines.ts'

/** The width at which lines of up to 120 characters do not wrap. */
export function widthFor(lines: string[], gutter: number): number {
  const longest = Math.max(
    36,
    ...lines.slice(0, 500).map((line) => Math.min(120, line.replaceAll('\t', '    ').length)),
  )
  return (longest + gutter + 1) * ADVANCE.mono * TYPE.code[0] + 3 * MEASURES.codeX
}

/** The first `most` lines of a text, numbered. */
export function listing(text: string, language: string | undefined, most: number): CardBlock[] {
  const lines = linesOf(text)
  const shown = highlight(lines.slice(0, most), language)
  const digits = String(lines.length).length
  return [
    {
      type: 'code',
      lines: shown.map((spans, i) => ({
        spans,
        gutter: String(i + 1).padStart(digits),
        key: JSON.stringify(lineOfText(lines[i]!, i)),
      })),
    },
    ...cutNote(shown.length, lines.length, 'lines'),
  ]
}
