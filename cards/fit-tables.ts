import type { CardBlock, Span } from './blocks.ts'
import { ADVANCE, MEASURES, TYPE } from './look.ts'
import { textWidth } from './text-width.ts'

/** Shares out the width of the tables among some blocks, so that their words stay whole. */

type Table = CardBlock & { type: 'table' }

/** In characters: a longer word, such as an address, may be split, and a longer cell wraps. */
const LONGEST = { word: 30, cell: 40 }
const MEASURED_ROWS = 200
/** A bold letter is wider than the estimate by up to this much, and any other by less. */
const SLACK = 1.08
const GAPS = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/u

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

/** The width in pixels of each column's widest part, where `between` divides a cell into parts. */
function widestIn({ columns, head, rows }: Table, between: RegExp, longest: number): number[] {
  const [size] = TYPE.cell
  const widthOf = (spans: Span[] = []): number => {
    const isCode = spans.some(({ code }) => code)
    const parts = spans
      .map(({ text }) => text)
      .join('')
      .slice(0, 200)
      .split(between)
    const widths = parts.map((whole) => {
      const part = whole.slice(0, longest)
      return Math.max(SLACK * textWidth(part, size), isCode ? part.length * ADVANCE.mono * size + 1 : 0)
    })
    return Math.max(2 * size, ...widths) + 2 * MEASURES.cellX
  }
  const measured = [head, ...rows.slice(0, MEASURED_ROWS)]
  return columns.map((_, i) => Math.max(...measured.map((row) => widthOf(row[i]))))
}

const leastOf = (table: Table): number[] => widestIn(table, GAPS, LONGEST.word)

function fitted(table: Table, w: number): Table {
  const least = leastOf(table)
  const more = widestIn(table, /\n/, LONGEST.cell).map((full, i) => Math.max(0, full - least[i]!))
  const spare = Math.min(1, Math.max(0, w - sum(least)) / Math.max(1, sum(more)))
  const widths = least.map((width, i) => width + spare * more[i]!)
  const total = sum(widths)
  return { ...table, columns: table.columns.map(({ align }, i) => ({ align, share: widths[i]! / total })) }
}

const insetOf = ({ look }: CardBlock & { type: 'box' }): number =>
  look === 'quote' ? MEASURES.padding : 2 * MEASURES.boxPadding

/** The least width in which no table splits a word. */
export const widthForTables = (blocks: CardBlock[]): number =>
  blocks.reduce((widest, block) => Math.max(widest, widthFor(block)), 0)

function widthFor(block: CardBlock): number {
  switch (block.type) {
    case 'table':
      return sum(leastOf(block))
    case 'box':
      return insetOf(block) + widthForTables(block.blocks)
    case 'list':
      return MEASURES.indent + widthForTables(block.items.flatMap(({ blocks }) => blocks))
    case 'columns':
      return block.columns.length * (widthForTables(block.columns.flat()) + MEASURES.gap) - MEASURES.gap
    default:
      return 0
  }
}

export const withTablesFitted = (blocks: CardBlock[], w: number): CardBlock[] =>
  blocks.map((block): CardBlock => {
    switch (block.type) {
      case 'table':
        return fitted(block, w)
      case 'box':
        return { ...block, blocks: withTablesFitted(block.blocks, w - insetOf(block)) }
      case 'list':
        return {
          ...block,
          items: block.items.map((item) => ({
            ...item,
            blocks: withTablesFitted(item.blocks, w - MEASURES.indent),
          })),
        }
      default:
        return block
    }
  })
