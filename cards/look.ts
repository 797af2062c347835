import type { TextSize } from './blocks.ts'

/** The measures of cards, in pixels. The server's pictures and the tabs' styles both come from here. */

export const MEASURES = {
  header: 40,
  radius: 10,
  padding: 16,
  /** Between blocks, and between the items of a list. */
  gap: 12,
  itemGap: 4,
  indent: 28,
  boxPadding: 10,
  cellX: 10,
  cellY: 6,
  /** Above and below lines of code, and beside them. */
  codeY: 8,
  codeX: 12,
  bar: 8,
}

/** Font size and line height. */
export const TYPE: Record<TextSize | 'code' | 'cell' | 'title', [number, number]> = {
  small: [13, 18],
  prose: [16, 24],
  h3: [17, 26],
  h2: [20, 28],
  h1: [26, 34],
  code: [14, 21],
  cell: [15, 22],
  title: [15, 22],
}

/** IBM Plex Mono's advance, and about that of IBM Plex Sans, as parts of the font's size. */
export const ADVANCE = { mono: 0.6, sans: 0.58 }

/** The size limits of a card that fits its content. Taller content scrolls, and only to keep words whole is it wider than `widest`. */
export const FIT = { least: 96, most: 1200, widest: 1200, widestForWords: 3000 }

export interface Size {
  w: number
  h: number
}

export const roomIn = ({ w, h }: Size, isFlush = false): Size => {
  const padding = isFlush ? 0 : 2 * MEASURES.padding
  return { w: Math.max(1, w - padding), h: Math.max(1, h - MEASURES.header - padding) }
}

export const fittedHeight = (content: number, isFlush = false): number =>
  Math.ceil(
    Math.min(FIT.most, Math.max(FIT.least, MEASURES.header + content + (isFlush ? 0 : 2 * MEASURES.padding))),
  )
