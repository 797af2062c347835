/** Blocks describe what a card shows. A tab renders them as HTML and the server as SVG, with the same measures (look.ts). */

export type Tone = 'quiet' | 'blue' | 'green' | 'red' | 'orange' | 'violet' | 'teal'
export type TextSize = 'small' | 'prose' | 'h3' | 'h2' | 'h1'
export type Align = 'start' | 'center' | 'end'

/** `field` and `button` stand for a tab's own controls in a picture. */
export type BoxLook = 'plain' | 'quote' | 'filled' | 'outlined' | 'field' | 'button'

export interface Span {
  text: string
  bold?: boolean
  italic?: boolean
  strike?: boolean
  code?: boolean
  href?: string
  tone?: Tone
}

export interface ListItem {
  /** A bullet or a number; or of a task, whether it is done. */
  marker: string | boolean
  /** It is one of several choices, of which `marker` says the chosen. */
  isRadio?: boolean
  /** Of a task: its line in the text, from 0. */
  line?: number
  blocks: CardBlock[]
}

export interface CodeLine {
  spans: Span[]
  /** What is in the gutter, such as its number. */
  gutter?: string
  tint?: Tone
  /** Identifies the line to the kind's view. */
  key?: string
}

export interface Column {
  /** Its part of the table's width, from 0 to 1. */
  share: number
  align: Align
}

export type CardBlock =
  | { type: 'text'; spans: Span[]; size?: TextSize; align?: Align }
  /** Blocks that belong together, and so are closer. */
  | { type: 'group'; blocks: CardBlock[] }
  | { type: 'list'; items: ListItem[] }
  | { type: 'box'; look: BoxLook; blocks: CardBlock[]; tone?: Tone; key?: string }
  | { type: 'code'; lines: CodeLine[] }
  | { type: 'table'; columns: Column[]; head: Span[][]; rows: Span[][][] }
  | { type: 'columns'; columns: CardBlock[][] }
  | { type: 'rule' }
  /** `value` is from 0 to 1. */
  | { type: 'bar'; value: number; tone: Tone }
  /** Fills the available width. `src` is a URL in a tab, and a data URL on the server. */
  | { type: 'image'; src: string; alt: string; h: number; fit: 'cover' | 'contain' }
  /** An SVG document that a library made. It is scaled down if it is wider than the room. */
  | { type: 'svg'; markup: string; alt: string; w: number; h: number }

export const text = (words: string, style: Omit<Span, 'text'> = {}, size?: TextSize): CardBlock => ({
  type: 'text',
  spans: [{ text: words, ...style }],
  size,
})

export const note = (words: string): CardBlock => text(words, { tone: 'quiet' }, 'small')

export const box = (look: BoxLook, blocks: CardBlock[], tone?: Tone): CardBlock => ({
  type: 'box',
  look,
  blocks,
  tone,
})

/** A note on a background, which stands apart from the card's own content. */
export const banner = (words: string, tone?: Tone): CardBlock => box('filled', [note(words)], tone)

/** The footer for a card that shows only the start of its content. */
export function cutNote(shown: number, all: number, noun: string): CardBlock[] {
  if (shown >= all) return []
  const share = `${shown.toLocaleString('en')} of ${all.toLocaleString('en')}`
  return [banner(`The first ${share} ${noun}. A download has them all.`)]
}

/** The preferred width of each column of a table, in characters, from its longest cells. */
export function widthsOf(rows: string[][], columns: number): number[] {
  const wide = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu
  const lengthOf = (cell = ''): number =>
    Math.max(
      ...cell
        .slice(0, 200)
        .replace(wide, 'xx')
        .split('\n')
        .map(({ length }) => length),
    )
  return Array.from({ length: columns }, (_, i) =>
    Math.min(40, Math.max(3, ...rows.slice(0, 200).map((row) => lengthOf(row[i])))),
  )
}

/** Shares out a table's width. A cell's padding is about as wide as three characters. */
export function columnsOf(widths: number[], aligns: Align[]): Column[] {
  const total = widths.reduce((sum, width) => sum + width + 3, 0)
  return widths.map((width, i) => ({ share: (width + 3) / total, align: aligns[i] ?? 'start' }))
}
