import { sum } from '../../protocol/lists.ts'
import type { FrameLayout } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'
import type { Point, Rect } from '../geometry.ts'
import type { Cells } from './cells.ts'
import type { Arrangement, Item } from './item.ts'

/** Sizes the columns and rows of a `row`, `column` or `grid`. */

export interface Tracks extends Arrangement {
  /** The start and length of each column and row, within an area. */
  linesIn(area: Rect): Record<'columns' | 'rows', { start: number; length: number }[]>
}

/** The size of a grid's cell that nothing is in. */
const EMPTY = { w: 120, h: 56 }

/** Shares spare room equally among the tracks that grow, or takes what is missing from those that can spare it. */
function fitted(lengths: number[], least: number[], grows: boolean[], room: number): number[] {
  const spare = room - sum(lengths)
  if (spare >= 0) {
    const share = spare / grows.filter(Boolean).length
    return lengths.map((length, i) => (grows[i] ? length + share : length))
  }
  const squeeze = Math.min(1, -spare / (sum(lengths) - sum(least) || 1))
  return lengths.map((length, i) => length - (length - least[i]!) * squeeze)
}

export function tracksOf(
  layout: FrameLayout,
  items: Item[],
  { slots, columns, first, rows }: Cells,
  gap: Point,
): Tracks {
  const placed = items.map((item) => ({ item, ...slots.get(item.shape)! }))
  const count = { columns: first.column + columns, rows: first.row + rows.length }
  const body = placed.filter(({ cell }) => cell)
  const areFrames = body.every(({ item }) => item.shape.type === 'frame')
  const areControls = body.every(({ item }) =>
    ['button', 'input', 'select'].includes(detailsOf(item.shape).form ?? ''),
  )
  const isGrid = layout === 'grid'
  const growing = placed.filter(({ item }) => detailsOf(item.shape).grow)
  const isEven =
    isGrid || growing.length === body.length || ((areFrames || areControls) && growing.length === 0)
  const gaps = { w: Math.max(0, count.columns - 1) * gap.x, h: (count.rows - 1) * gap.y }
  const evened = (lengths: number[], from: number): number[] => {
    const longest = Math.max(...lengths.slice(from))
    return lengths.map((length, i) => (i < from ? length : longest))
  }

  const widthsBy = (side: 'w' | 'least'): number[] => {
    const widths = Array<number>(count.columns).fill(isGrid && body.length === 0 ? EMPTY.w : 0)
    for (const { item, column, span } of placed)
      for (let i = column; i < column + span; i++)
        widths[i] = Math.max(widths[i]!, Math.ceil((item[side] - (span - 1) * gap.x) / span))
    return isEven ? evened(widths, first.column) : widths
  }
  const [wanted, least] = [widthsBy('w'), widthsBy('least')]
  const widthsIn = (w: number): number[] =>
    fitted(
      wanted,
      least,
      wanted.map((_, i) =>
        layout === 'row' && !isEven
          ? growing.some(({ column, span }) => i >= column && i < column + span)
          : i >= first.column,
      ),
      w - gaps.w,
    )
  const widthOf = (widths: number[], column: number, span: number): number =>
    Math.floor(sum(widths.slice(column, column + span)) + (span - 1) * gap.x)
  const heightsAt = (widths: number[]): number[] => {
    const heights = Array.from({ length: count.rows }, (_, i): number =>
      isGrid && i >= first.row ? EMPTY.h / 2 : 0,
    )
    for (const { item, column, row, span } of placed)
      heights[row] = Math.max(heights[row]!, Math.ceil(item.heightAt(widthOf(widths, column, span))))
    return isGrid && areFrames ? evened(heights, first.row) : heights
  }

  const linesIn: Tracks['linesIn'] = ({ x, y, w, h }) => {
    const widths = widthsIn(w)
    const needed = heightsAt(widths)
    const grows = needed.map((_, i) =>
      layout === 'column' || (isGrid && growing.length > 0)
        ? growing.some(({ row }) => row === i)
        : i >= first.row,
    )
    const lines = (lengths: number[], start: number, between: number): { start: number; length: number }[] =>
      lengths.map((length) => ({ start: Math.round((start += length + between) - length - between), length }))
    return {
      columns: lines(widths, x, gap.x),
      rows: lines(fitted(needed, needed, grows, h - gaps.h), y, gap.y),
    }
  }
  return {
    w: sum(wanted) + gaps.w,
    least: sum(least) + gaps.w,
    heightAt: (w) => sum(heightsAt(widthsIn(w))) + gaps.h,
    linesIn,
    place(area) {
      const lines = linesIn(area)
      const widths = lines.columns.map(({ length }) => length)
      for (const { item, column, row, span } of placed) {
        const { start: y, length: h } = lines.rows[row]!
        item.place({ x: lines.columns[column]!.start, y, w: widthOf(widths, column, span), h: Math.floor(h) })
      }
    },
  }
}
