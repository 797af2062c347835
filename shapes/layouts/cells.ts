import type { TLShape } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { type Details, detailsOf } from '../details.ts'
import { layoutOf } from './members.ts'

export type Cell = NonNullable<Details['cell']>

/** Where a child is among all the columns and rows that are drawn. A heading has no `cell`. */
export interface Slot {
  column: number
  row: number
  span: number
  cell?: Cell
}

/** A row is a grid of one row, and a column of one column. */
export interface Cells {
  slots: Map<TLShape, Slot>
  /** Without the column of row headings. */
  columns: number
  /** The first column and row that are not for headings. */
  first: { column: number; row: number }
  /** For each row that is drawn from `first` on, the row of cells that it belongs to. */
  rows: number[]
  /** With row headings a cell has a meaning. So a child keeps its cell, and those that share one are stacked. */
  isFixed: boolean
}

const spanOf = (shape: TLShape): number => Math.max(1, detailsOf(shape).span ?? 1)

function columnsOf(frame: TLShape, body: TLShape[], headings: number): number {
  if (layoutOf(frame) !== 'grid')
    return layoutOf(frame) === 'row' ? body.reduce((sum, shape) => sum + spanOf(shape), 0) : 1
  const needed = body.reduce((most, shape) => Math.max(most, (detailsOf(shape).cell?.column ?? 0) + 1), 1)
  const given = Math.max(headings, detailsOf(frame).columns ?? 0)
  return Math.min(LIMITS.columns, given || Math.max(needed, Math.ceil(Math.sqrt(body.length))))
}

export function cellsOf(frame: TLShape, members: TLShape[]): Cells {
  const isGrid = layoutOf(frame) === 'grid'
  const {
    column: tops = [],
    row: sides = [],
    body = [],
  } = Object.groupBy(members, (shape) => (isGrid && detailsOf(shape).heading) || 'body')
  const columns = columnsOf(frame, body, tops.length)
  const isFixed = sides.length > 0
  const first = { column: isFixed ? 1 : 0, row: tops.length > 0 ? 1 : 0 }

  /** By row of cells, the columns that are taken on each of its levels. */
  const taken: Set<number>[][] = []
  const isFree = (level: Set<number> | undefined, column: number, span: number): boolean =>
    !level || Array.from({ length: span }, (_, i) => column + i).every((each) => !level.has(each))
  const givenTo = (shape: TLShape): Cell | undefined => (isGrid ? detailsOf(shape).cell : undefined)
  const keeps = (shape: TLShape): boolean => isFixed && !!givenTo(shape)
  let next = 0
  const placed = [...body.filter(keeps), ...body.filter((shape) => !keeps(shape))].map((shape) => {
    const given = givenTo(shape)
    const wanted = given && given.row * columns + Math.min(given.column, columns - 1)
    let [index, span] = [
      keeps(shape) ? wanted! : Math.max(next, wanted ?? 0),
      Math.min(columns, spanOf(shape)),
    ]
    if (keeps(shape)) span = Math.min(span, columns - (index % columns))
    else {
      while (
        (index % columns) + span > columns ||
        !isFree(taken[Math.floor(index / columns)]?.[0], index % columns, span)
      )
        index++
      next = index + span
    }
    const cell = { row: Math.floor(index / columns), column: index % columns }
    const levels = (taken[cell.row] ??= [])
    let level = 0
    while (!isFree(levels[level], cell.column, span)) level++
    for (let i = 0; i < span; i++) (levels[level] ??= new Set()).add(cell.column + i)
    return { shape, cell, span, level }
  })

  const rows: number[] = []
  const starts = Array.from({ length: Math.max(1, taken.length, sides.length) }, (_, row) => {
    const start = first.row + rows.length
    rows.push(...Array<number>(taken[row]?.length ?? 1).fill(row))
    return start
  })
  const slots = new Map<TLShape, Slot>([
    ...tops.map((shape, i) => [shape, { column: first.column + i, row: 0, span: 1 }] as const),
    ...sides.map((shape, i) => [shape, { column: 0, row: starts[i]!, span: 1 }] as const),
    ...placed.map(
      ({ shape, cell, span, level }) =>
        [shape, { column: first.column + cell.column, row: starts[cell.row]! + level, span, cell }] as const,
    ),
  ])
  return { slots, columns, first, rows, isFixed }
}
