import type { TextSize, Tone } from './blocks.ts'

/** The measures and colours of cards, in pixels. The server's pictures and the tabs' styles both come from here. */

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

export type Theme = 'light' | 'dark'
export type Palette = Record<Tone | 'text' | 'paper' | 'wash' | 'edge', string>

export const PALETTES: Record<Theme, Palette> = {
  light: {
    text: '#1d1d1d',
    quiet: '#5c6266',
    paper: '#ffffff',
    wash: '#f3f5f7',
    edge: '#d3d8dd',
    blue: '#1a5fc4',
    green: '#136c34',
    red: '#b92525',
    orange: '#994d00',
    violet: '#7a3bc9',
    teal: '#0b6877',
  },
  dark: {
    text: '#ececec',
    quiet: '#aab0b5',
    paper: '#1c1d21',
    wash: '#26282d',
    edge: '#41444b',
    blue: '#7db3ff',
    green: '#6fd492',
    red: '#ff9a94',
    orange: '#f5b563',
    violet: '#cba6ff',
    teal: '#67d0de',
  },
}

/** The opacity of a tone used as a background. */
export const TINT = 0.11

export const roomIn = ({ w, h }: Size, isFlush = false): Size => {
  const padding = isFlush ? 0 : 2 * MEASURES.padding
  return { w: Math.max(1, w - padding), h: Math.max(1, h - MEASURES.header - padding) }
}

export const fittedHeight = (content: number, isFlush = false): number =>
  Math.ceil(
    Math.min(FIT.most, Math.max(FIT.least, MEASURES.header + content + (isFlush ? 0 : 2 * MEASURES.padding))),
  )
