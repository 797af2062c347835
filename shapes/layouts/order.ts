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
import { detailsOf, metaWith } from '../details.ts'
import { center, type Point, type Rect } from '../geometry.ts'
import { cellsOf } from './cells.ts'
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

/** The cell of a grid that is nearest to a point, and its bounds. */
export function cellAt(editor: Editor, grid: TLFrameShape, point: Point): Rect & { index: number } {
  const { columns, first } = cellsOf(grid, membersOf(editor, grid.id))
  const lines = new Reflow(editor).tracksIn(grid).linesIn(areaOf(grid))
  const nearest = (all: typeof lines.rows, from: number, at: number): number =>
    Math.max(
      from,
      all.findLastIndex(({ start }) => start <= at),
    )
  const [column, row] = [
    nearest(lines.columns, first.column, point.x),
    nearest(lines.rows, first.row, point.y),
  ]
  const [{ start: x, length: w }, { start: y, length: h }] = [
    lines.columns[column]!,
    lines.rows[row] ?? lines.rows[0]!,
  ]
  return { x, y, w, h, index: (row - first.row) * columns + column - first.column }
}

/** The children that have an `at`, which a grid's headings do not. */
export const bodyOf = (editor: Editor, frame: TLShape): TLShape[] =>
  membersOf(editor, frame.id).filter((shape) => layoutOf(frame) !== 'grid' || !detailsOf(shape).heading)

/** The `at` that each of these children gets for lying where it does. */
export function placesByPosition(
  editor: Editor,
  frame: TLFrameShape,
  dropped: Set<TLShapeId>,
): Map<TLShapeId, number> {
  const body = bodyOf(editor, frame)
  const middleOf = (shape: TLShape): Point => center(boundsInParent(editor, shape))
  if (layoutOf(frame) !== 'grid') {
    const axis = axisOf(editor, frame)
    const inOrder = sortedBy(body, (shape) => middleOf(shape)[axis])
    return new Map(inOrder.flatMap(({ id }, i) => (dropped.has(id) ? [[id, i] as const] : [])))
  }
  const { cells, isFixed } = cellsOf(frame, membersOf(editor, frame.id))
  return new Map(
    body
      .filter(({ id }) => dropped.has(id))
      .map((shape) => {
        const { x, w } = boundsInParent(editor, shape)
        // A shape over several cells starts in the first.
        const { index } = cellAt(editor, frame, {
          x: x + w / cells.get(shape)!.span / 2,
          y: middleOf(shape).y,
        })
        const at = body.findLastIndex((other) => cells.get(other)!.index! <= index)
        return [shape.id, isFixed ? index : Math.max(0, at)]
      }),
  )
}

/**
 * The changes that give children the index `at`. In a grid with row headings it is a cell, and in any grid an
 * index past the last child leaves cells empty.
 */
export function reordered(
  editor: Editor,
  frame: TLFrameShape,
  places: Map<TLShapeId, number>,
): TLShapePartial[] {
  const body = bodyOf(editor, frame)
  const staying = membersOf(editor, frame.id).filter(({ id }) => !places.has(id))
  const { cells, isFixed } = cellsOf(frame, staying)
  const order = body.filter(({ id }) => !places.has(id))
  const cellOf = (shape: TLShape): number => places.get(shape.id) ?? cells.get(shape)!.index!
  const fixed = new Map<TLShapeId, number | null>()
  for (const shape of sortedBy(
    body.filter(({ id }) => places.has(id)),
    cellOf,
  )) {
    const at = cellOf(shape)
    fixed.set(shape.id, layoutOf(frame) === 'grid' && (isFixed || at > order.length) ? at : null)
    const index = isFixed
      ? order.findIndex((other) => cellOf(other) >= at + Number(places.has(other.id)))
      : at
    order.splice(index < 0 ? order.length : index, 0, shape)
  }

  const isSame = order.every((shape, i) => shape === body[i])
  let previous: IndexKey | undefined
  return order.flatMap((shape, i): TLShapePartial[] => {
    const next = order
      .slice(i + 1)
      .find(({ id, index }) => !places.has(id) && (!previous || index > previous))
    previous = places.has(shape.id) && !isSame ? getIndexBetween(previous, next?.index) : shape.index
    if (!places.has(shape.id)) return []
    return [
      {
        id: shape.id,
        type: shape.type,
        index: previous,
        meta: metaWith(shape, { cell: fixed.get(shape.id) }),
      },
    ]
  })
}
