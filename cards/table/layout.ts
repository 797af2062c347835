import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'
import { banner, type CardBlock, columnsOf, cutNote, widthsOf } from '../blocks.ts'
import { ADVANCE, MEASURES, TYPE } from '../look.ts'
import type { TypedColumn } from './columns.ts'
import type { Table } from './read.ts'

/** Characters that a column of words can be narrowed to, by wrapping, and still be read. */
const NARROWEST = 14
/** A longer word or number may be split. */
const WHOLE = 24
const CELL_LENGTH = 500
/** Room for the mark that shows the order. */
const SORT_MARK = '  '

const pixelsOf = (width: number): number => width * ADVANCE.sans * TYPE.cell[0] + 2 * MEASURES.cellX
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

/** The width of each column in characters: with room to spare, and at the least. */
export interface Widths {
  full: number[]
  least: number[]
}

export function measure({ head, rows }: Table, typedColumns: TypedColumn[]): Widths {
  const full = widthsOf([head.map((heading) => heading + SORT_MARK), ...rows.slice(0, 200)], head.length)
  const longestWord = (i: number): number =>
    Math.max(
      ...[head, ...rows.slice(0, 200)].flatMap((row) =>
        (row[i] ?? '')
          .slice(0, 200)
          .split(/\s/)
          .map(({ length }) => length),
      ),
    )
  return {
    full,
    least: full.map((width, i) =>
      Math.min(width, WHOLE, typedColumns[i]!.type === 'text' ? Math.max(NARROWEST, longestWord(i)) : WHOLE),
    ),
  }
}

export const widthOf = (widths: number[]): number => Math.ceil(sum(widths.map(pixelsOf)))

/** The table in `w` pixels. Columns that cannot be read in that room are left out, with a note. */
export function tableBlocks(
  { head, rows }: Table,
  typedColumns: TypedColumn[],
  { full, least }: Widths,
  w: number,
  lines: number,
): CardBlock[] {
  if (head.length === 0)
    return [banner('No rows yet. Edit this card and paste CSV, or cells from a spreadsheet.')]
  const fitting = Math.max(1, least.filter((_, i) => widthOf(least.slice(0, i + 1)) <= w + 1).length)
  const [narrow, wide] = [least.slice(0, fitting), full.slice(0, fitting)]
  // Only text columns shrink, so that a number never wraps.
  const spare = Math.min(1, Math.max(0, w - widthOf(narrow)) / Math.max(1, widthOf(wide) - widthOf(narrow)))
  const widths = narrow.map((width, i) => width + spare * (wide[i]! - width))
  const shown = rows.slice(0, Math.min(lines, Math.floor(LIMITS.shownCells / fitting)))
  const spansOf = (row: string[]): { text: string }[][] =>
    row.slice(0, fitting).map((cell) => [{ text: clip(cell, CELL_LENGTH) }])
  return [
    ...(fitting < head.length
      ? [banner(`The first ${fitting} of ${head.length} columns. A download has them all.`)]
      : []),
    {
      type: 'table',
      columns: columnsOf(
        widths,
        typedColumns.map(({ type }) => (type === 'number' ? 'end' : 'start')),
      ),
      head: spansOf(head),
      rows: shown.map(spansOf),
    },
    ...cutNote(shown.length, rows.length, 'rows'),
  ]
}
