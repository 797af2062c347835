import type { TLShape } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { detailsOf } from '../details.ts'
import { layoutOf } from './members.ts'

export interface Cell {
  column: number
  row: number
  span: number
  /** Its number among the cells that are no heading's, row by row. */
  index?: number
}

/** A row is a grid of one row, and a column of one column. */
export interface Cells {
  cells: Map<TLShape, Cell>
  /** Without the column of row headings. */
  columns: number
  /** The first column and row that are not for headings. */
  first: { column: number; row: number }
  /** With row headings a cell has a meaning, so a child keeps it when others come and go. */
  isFixed: boolean
}

export function cellsOf(frame: TLShape, members: TLShape[]): Cells {
  const layout = layoutOf(frame)
  const isGrid = layout === 'grid'
  const {
    column = [],
    row = [],
    body = [],
  } = Object.groupBy(members, (shape) => (isGrid && detailsOf(shape).heading) || 'body')
  const spanOf = (shape: TLShape): number => Math.max(1, detailsOf(shape).span ?? 1)
  const columns = isGrid
    ? Math.min(
        LIMITS.columns,
        Math.max(column.length, detailsOf(frame).columns ?? 0) || Math.ceil(Math.sqrt(body.length)) || 1,
      )
    : layout === 'row'
      ? body.reduce((sum, shape) => sum + spanOf(shape), 0)
      : 1
  const first = { column: row.length > 0 ? 1 : 0, row: column.length > 0 ? 1 : 0 }
  const cells = new Map<TLShape, Cell>([
    ...column.map((shape, i) => [shape, { column: first.column + i, row: 0, span: 1 }] as const),
    ...row.map((shape, i) => [shape, { column: 0, row: first.row + i, span: 1 }] as const),
  ])
  let next = 0
  for (const shape of body) {
    const span = Math.min(columns, spanOf(shape))
    let index = Math.max(next, (isGrid && detailsOf(shape).cell) || 0)
    if ((index % columns) + span > columns) index += columns - (index % columns)
    cells.set(shape, {
      column: first.column + (index % columns),
      row: first.row + Math.floor(index / columns),
      span,
      index,
    })
    next = index + span
  }
  return { cells, columns, first, isFixed: row.length > 0 }
}
