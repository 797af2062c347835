import {
  type Editor,
  getIndexBetween,
  type IndexKey,
  type TLFrameShape,
  type TLShape,
  type TLShapeId,
  type TLShapePartial,
} from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'
import { changeTo } from '../change-to.ts'
import { detailsOf, metaWith } from '../details.ts'
import { center, type Point, type Rect } from '../geometry.ts'
import { type Cell, cellsOf } from './cells.ts'
import { layoutOf, membersOf } from './members.ts'
import { areaOf, Reflow } from './reflow.ts'

/** Changes the order of a frame's children. */

/** A shape's bounds in its parent's space. */
export function boundsInParent(editor: Editor, shape: TLShape): Rect {
  const { bounds } = editor.getShapeGeometry(shape)
  const { x, y } = editor.getShapeLocalTransform(shape).applyToPoint(bounds.center)
  return { x: x - bounds.w / 2, y: y - bounds.h / 2, w: bounds.w, h: bounds.h }
}

/** The axis along which a frame's children follow one another. */
export function axisOf(editor: Editor, frame: TLShape): 'x' | 'y' {
  const outer = editor.getShape(frame.parentId)
  if (layoutOf(outer) === 'lanes') return detailsOf(outer!).isUpright ? 'y' : 'x'
  return layoutOf(frame) === 'row' || (layoutOf(frame) === 'lanes' && detailsOf(frame).isUpright) ? 'x' : 'y'
}

/** Returns a function that gives the number and the bounds of the cell of a grid that is nearest to a point. */
export function cellFinder(editor: Editor, grid: TLFrameShape): (point: Point) => Rect & { at: number } {
  const { columns, first, rows } = cellsOf(grid, membersOf(editor, grid.id))
  const lines = new Reflow(editor).tracksIn(grid).linesIn(areaOf(grid))
  const nearest = (all: typeof lines.rows, from: number, at: number): number =>
    Math.max(
      from,
      all.findLastIndex(({ start }) => start <= at),
    )
  return (point) => {
    const [column, row] = [
      nearest(lines.columns, first.column, point.x),
      nearest(lines.rows, first.row, point.y),
    ]
    const [{ start: x, length: w }, { start: y, length: h }] = [lines.columns[column]!, lines.rows[row]!]
    return { x, y, w, h, at: rows[row - first.row]! * columns + column - first.column }
  }
}

/** The children that have an `at`, which a grid's headings do not. */
export const bodyOf = (editor: Editor, frame: TLShape): TLShape[] =>
  membersOf(editor, frame.id).filter((shape) => layoutOf(frame) !== 'grid' || !detailsOf(shape).heading)

/** The `at` of a child that has a cell of its own. */
export function numberOfCell(shape: TLShape, grid: TLShape | undefined): number | undefined {
  const { cell } = detailsOf(shape)
  const columns = grid && layoutOf(grid) === 'grid' && detailsOf(grid).columns
  return cell && columns ? cell.row * columns + cell.column : undefined
}

/** The `at` that each of these children gets for lying where it does. */
export function placesByPosition(
  editor: Editor,
  frame: TLFrameShape,
  dropped: Set<TLShapeId>,
): Map<TLShapeId, number> {
  const body = bodyOf(editor, frame)
  const moved = body.filter(({ id }) => dropped.has(id))
  if (moved.length === 0) return new Map()
  if (layoutOf(frame) !== 'grid') {
    const axis = axisOf(editor, frame)
    const inOrder = sortedBy(body, (shape) => center(boundsInParent(editor, shape))[axis])
    return new Map(inOrder.flatMap(({ id }, i) => (dropped.has(id) ? [[id, i] as const] : [])))
  }
  const { slots, columns, isFixed } = cellsOf(frame, membersOf(editor, frame.id))
  const numbers = new Map(
    body.map((shape) => [shape, slots.get(shape)!.cell!.row * columns + slots.get(shape)!.cell!.column]),
  )
  const cellAt = cellFinder(editor, frame)
  return new Map(
    moved.flatMap((shape) => {
      const { x, y, w, h } = boundsInParent(editor, shape)
      // A shape over several cells starts in the first.
      const { at } = cellAt({ x: x + w / slots.get(shape)!.span / 2, y: y + h / 2 })
      if (isFixed) return [[shape.id, at] as const]
      return at === numbers.get(shape)
        ? []
        : [
            [
              shape.id,
              Math.max(
                0,
                body.findLastIndex((other) => numbers.get(other)! <= at),
              ),
            ] as const,
          ]
    }),
  )
}

/** An `at` that would leave more rows than this empty just means the end. */
const MOST_EMPTY_ROWS = 2

/**
 * The changes that give children the index `at`. In a grid with row headings it is a cell, and in any grid an
 * index a little past the last child leaves cells empty.
 */
export function reordered(
  editor: Editor,
  frame: TLFrameShape,
  places: Map<TLShapeId, number>,
): TLShapePartial[] {
  const body = bodyOf(editor, frame)
  const { columns, rows, isFixed } = cellsOf(frame, membersOf(editor, frame.id))
  const byId = new Map(body.map((shape) => [shape.id, shape]))
  const order = isFixed ? body : body.filter(({ id }) => !places.has(id))
  const cells = new Map<TLShapeId, Cell | null>()
  let last = -1
  for (const [id, at] of sortedBy(
    [...places].filter(([each]) => byId.has(each)),
    ([, index]) => index,
  )) {
    const cell = { row: Math.floor(at / columns), column: at % columns }
    const isCell =
      layoutOf(frame) === 'grid' &&
      (isFixed || at > order.length) &&
      cell.row <= rows.at(-1)! + 1 + MOST_EMPTY_ROWS
    cells.set(id, isCell ? cell : null)
    if (!isFixed) order.splice((last = Math.max(at, last + 1)), 0, byId.get(id)!)
  }

  const isSame = order.every((shape, i) => shape === body[i])
  const staying = order.filter(({ id }) => !places.has(id))
  let previous: IndexKey | undefined
  return order.flatMap((shape): TLShapePartial[] => {
    const isMoved = places.has(shape.id)
    const next = isMoved && !isSame ? staying.find(({ index }) => !previous || index > previous) : undefined
    previous = isMoved && !isSame ? getIndexBetween(previous, next?.index) : shape.index
    if (!isMoved) return []
    return [changeTo(shape, { index: previous, meta: metaWith(shape, { cell: cells.get(shape.id) }) })]
  })
}
