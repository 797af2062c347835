import { DomUtils, parseDocument } from 'htmlparser2'
import type { Rect } from '../../shapes/geometry.ts'
import { setText } from '../../canvas/text/set-text.ts'
import { advancesOf } from '../../canvas/text/shape-run.ts'
import { type Cascade, fontSizeOf, lengthOf, type Style } from './cascade.ts'
import { isElement, NeedsBrowser, numbersIn, type PageElement } from './element.ts'

/** Sets a diagram's text, for measuring and for drawing alike. */

export interface LabelRun {
  text: string
  /** The start of its baseline. */
  x: number
  y: number
  w: number
  style: Style
  owner: PageElement
}

/** In ems, of the fonts that Mermaid's spacing is made for. Our font's letters fit within them. */
const ASCENT = 0.92
const DESCENT = 0.22
const BASELINES: Record<string, number> = {
  middle: 0.26,
  central: (ASCENT - DESCENT) / 2,
  mathematical: ASCENT / 2,
  hanging: 0.8 * ASCENT,
  'text-before-edge': ASCENT,
  'before-edge': ASCENT,
  'text-after-edge': -DESCENT,
  'after-edge': -DESCENT,
  ideographic: -DESCENT,
}
const HTML_LEADING = 1.15

export const isBold = (style: Style): boolean => /bold|[6-9]00/.test(style['font-weight'] ?? '')
export const isItalic = (style: Style): boolean => /italic|oblique/.test(style['font-style'] ?? '')

export const widthOf = (text: string, style: Style): number =>
  advancesOf(text, { family: 'sans', bold: isBold(style), italic: isItalic(style) }).reduce(
    (sum, advance) => sum + advance,
    0,
  ) * fontSizeOf(style)

/** Mermaid carries an entity such as `#9829;` in marks of its own until it writes the SVG. */
const decoded = (text: string): string =>
  text.replace(/ﬂ°(°?)(\w+)¶ß/g, (_, isNumber: string, name: string) =>
    DomUtils.textContent(parseDocument(`&${isNumber && '#'}${name};`)),
  )

export function boxOf({ x, y, w, style }: LabelRun): Rect {
  const size = fontSizeOf(style)
  return { x, y: y - ASCENT * size, w, h: (ASCENT + DESCENT) * size }
}

const shareOfView = (element: PageElement, axis: string, share: number): number =>
  share *
  (numbersIn(element.closest('svg')?.getAttribute('viewBox') ?? null)[axis.endsWith('x') ? 2 : 3] ?? 0)

export function runsOf(text: PageElement, textStyle: Style, cascade: Cascade): LabelRun[] {
  /** SVG text chunks: `text-anchor` applies to each as a whole. */
  const chunks: LabelRun[][] = [[]]
  const pen = { x: 0, y: 0 }
  let next: Partial<Record<'x' | 'y' | 'dx' | 'dy', number>> = {}
  let last: LabelRun | undefined

  const add = (content: string, style: Style, owner: PageElement): void => {
    let words = decoded(content).replace(/[\t\n\r]/g, ' ')
    if (!style['white-space']?.startsWith('pre'))
      words = words.replace(/ +/g, ' ').replace(!last || last.text.endsWith(' ') ? /^ / : /^$/, '')
    if (!words) return
    if (next.x !== undefined || next.y !== undefined) chunks.push([])
    pen.x = (next.x ?? pen.x) + (next.dx ?? 0)
    pen.y = (next.y ?? pen.y) + (next.dy ?? 0)
    next = {}
    const drop = BASELINES[style['alignment-baseline'] ?? ''] ?? BASELINES[style['dominant-baseline'] ?? '']
    const y = pen.y + (drop ?? 0) * fontSizeOf(style)
    last = { text: words, x: pen.x, y, w: widthOf(words, style), style, owner }
    chunks.at(-1)!.push(last)
    pen.x += last.w
  }
  const visit = (element: PageElement, style: Style): void => {
    if (style.display === 'none' || element.localName === 'title') return
    if (element.localName === 'textPath') throw new NeedsBrowser('It has text on a path')
    const before = { ...next }
    const lastBefore = last
    for (const name of ['x', 'y', 'dx', 'dy'] as const) {
      const given = element.getAttribute(name)?.toString()
      const length = given?.endsWith('%')
        ? shareOfView(element, name, parseFloat(given) / 100)
        : lengthOf(given, fontSizeOf(style))
      if (!Number.isNaN(length)) next[name] = length
    }
    for (const child of element.childNodes) {
      if (isElement(child)) visit(child, cascade.styleOf(child, style))
      else add(child.textContent, style, element)
    }
    // x, y, dx and dy apply to an element's first letter, so an empty element moves nothing.
    if (last === lastBefore) next = before
  }
  visit(text, textStyle)

  if (last?.text.endsWith(' ')) last.w = widthOf((last.text = last.text.trimEnd()), last.style)
  return chunks.flatMap((runs) => {
    if (runs.length === 0) return []
    const width = runs.at(-1)!.x + runs.at(-1)!.w - runs[0]!.x
    const shift = width * ({ middle: 0.5, end: 1 }[runs[0]!.style['text-anchor'] ?? ''] ?? 0)
    return runs.map((run) => ({ ...run, x: run.x - shift }))
  })
}

/** The runs of a `foreignObject`. With HTML labels off, Mermaid has one only to wrap words in the middle of a box. */
export function wrappedRunsOf(owner: PageElement, { x, y, w, h }: Rect, cascade: Cascade): LabelRun[] {
  const content: object[] = []
  let style: Style = {}
  const visit = (element: PageElement, marks: { type: string }[]): void => {
    if (!/^(foreignObject|(xhtml:)?(div|span|b|br))$/.test(element.localName))
      throw new NeedsBrowser('It has HTML')
    if (element.localName === 'br') content.push({ type: 'hardBreak' })
    for (const child of element.childNodes) {
      if (isElement(child)) visit(child, child.localName === 'b' ? [{ type: 'bold' }] : marks)
      else if (child.textContent.trim()) {
        style = cascade.styleOf(element)
        content.push({ type: 'text', text: decoded(child.textContent).replace(/\s+/g, ' '), marks })
      }
    }
  }
  visit(owner, [])
  const fontSize = fontSizeOf(style)
  const { lines, height } = setText(
    { type: 'doc', content: [{ type: 'paragraph', content }] },
    { family: 'sans', fontSize, lineHeight: HTML_LEADING },
    w,
    false,
  )
  return lines.flatMap((line) =>
    line.pieces.map((piece) => ({
      text: piece.text,
      x: x + (w - line.width) / 2 + piece.x,
      y: y + Math.max(0, h - height) / 2 + line.top + ASCENT * fontSize,
      w: piece.width,
      owner,
      style: {
        'font-size': String(fontSize),
        'font-weight': piece.face.bold ? 'bold' : 'normal',
        fill: style.color ?? 'black',
      },
    })),
  )
}
