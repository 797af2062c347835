import { linesOf } from './code/lines.ts'
import { parseDiff } from './diff/parse.ts'
import { ADVANCE, MEASURES, TYPE } from './look.ts'
import type { CardShape } from './record.ts'

/** A line of a code or diff card, as an arrow names it. */
export interface LinePlace {
  /** `12`. In a diff also `src/a.ts:12`, and for a removed line `-12` or `src/a.ts:-12`. */
  names: string[]
  /** What the line says, without its indent. */
  code?: string
  /** Of its middle, from the card's top. */
  y: number
}

const [FONT_SIZE, LEADING] = TYPE.code
const { header, codeX, codeY, boxPadding } = MEASURES

/** How many rows a line wraps to. The font has one width, so this needs no measuring. */
function rowsOf(code: string, cardWidth: number, gutter: number): number {
  const columns = Math.max(
    1,
    Math.floor((cardWidth - 3 * codeX + 0.01) / (ADVANCE.mono * FONT_SIZE)) - gutter,
  )
  let [rows, used] = [1, 0]
  for (const [spaced] of code.replaceAll('\t', '    ').matchAll(/[^\s-]*[\s-]*/g)) {
    const { length } = spaced.trimEnd()
    if (used > 0 && length > 0 && used + length > columns) [rows, used] = [rows + 1, 0]
    const splits = Math.max(0, Math.ceil(length / columns) - 1)
    rows += splits
    used += spaced.length - splits * columns
  }
  return rows
}

function inCode({ text, w }: CardShape['props']): LinePlace[] {
  const lines = linesOf(text)
  let y = header + codeY
  return lines.map((code, i) => {
    const place = { names: [String(i + 1)], code: code.trim(), y: y + LEADING / 2 }
    y += LEADING * rowsOf(code, w, String(lines.length).length)
    return place
  })
}

function inDiff({ text, w }: CardShape['props']): LinePlace[] {
  const files = parseDiff(text)
  const numbers = files
    .flatMap(({ hunks }) => hunks.flat())
    .map((line) => Math.max(line.old ?? 0, line.new ?? 0))
  const gutter = 2 * String(Math.max(0, ...numbers)).length + 3
  let y = header
  return files.flatMap(({ name, hunks }) => {
    y += TYPE.small[1] + 2 * boxPadding + (hunks.length > 0 ? codeY : 0)
    const places = hunks.flatMap((hunk, i) => {
      if (i > 0) y += LEADING
      return hunk.map((line) => {
        const number = String(line.new ?? -line.old!)
        const place = {
          names: [number, `${name}:${number}`],
          code: line.sign + line.code.trim(),
          y: y + LEADING / 2,
        }
        y += LEADING * rowsOf(line.code, w, gutter)
        return place
      })
    })
    if (hunks.length > 0) y += codeY
    return places
  })
}

/** The lines that are in the card's record, before any scrolling or comments. Other kinds have none. */
export function linePlacesOf({ type, props }: CardShape): LinePlace[] {
  try {
    return type === 'code' ? inCode(props) : type === 'diff' ? inDiff(props) : []
  } catch {
    // A diff that is being typed.
    return []
  }
}
