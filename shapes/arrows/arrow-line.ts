import {
  createComputedCache,
  type Editor,
  Geometry2dFilters,
  getArrowBindings,
  getArrowInfo,
  type Mat,
  type TLArrowShape,
  type TLShape,
  Vec,
} from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'
import { type Bends, detailsOf } from '../details.ts'
import { between, distance, type Point } from '../geometry.ts'
import { followingEnds, isInLine, simplified, withPointAt } from './bends.ts'
import { headAt, standoffOf } from './heads.ts'
import { rowHeight, type ArrowEnd, TERMINALS } from './row-ends.ts'

/** The shape at one end of an arrow, and the transform from its space to the arrow's. */
function targetAt(
  editor: Editor,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
): { shape: TLShape; toArrow: Mat } | undefined {
  const binding = getArrowBindings(editor, arrow)[terminal]
  const shape = binding && editor.getShape(binding.toId)
  if (!shape) return undefined
  return {
    shape,
    toArrow: editor
      .getShapePageTransform(arrow.id)
      .clone()
      .invert()
      .multiply(editor.getShapePageTransform(shape)),
  }
}

/** A point across the bounds of the shape at one end, in the arrow's space. If that end has a row, it is on that. */
function anchorAt(editor: Editor, arrow: TLArrowShape, terminal: ArrowEnd, anchor: Point): Point {
  const target = targetAt(editor, arrow, terminal)
  if (!target) return arrow.props[terminal]
  const { x, y, w, h } = editor.getShapeGeometry(target.shape).bounds
  const row = rowHeight(editor, target.shape, arrow, terminal)
  return target.toArrow.applyToPoint({ x: x + anchor.x * w, y: row ?? y + anchor.y * h })
}

/** A bent arrow's anchors and bends, where they now are. */
export const bentPath = (editor: Editor, arrow: TLArrowShape, { points, start, end }: Bends): Point[] =>
  followingEnds(points, anchorAt(editor, arrow, 'start', start), anchorAt(editor, arrow, 'end', end))

/** Bends that give this path, whose first and last points are on the arrow's shapes. */
export function bendsFor(editor: Editor, arrow: TLArrowShape, path: Point[], label: number): Bends {
  const [start, end] = TERMINALS.map((terminal) => {
    const target = targetAt(editor, arrow, terminal)
    if (!target) return { x: 0.5, y: 0.5 }
    const { x, y, w, h } = editor.getShapeGeometry(target.shape).bounds
    const point = target.toArrow
      .clone()
      .invert()
      .applyToPoint(path.at(terminal === 'start' ? 0 : -1)!)
    return { x: (point.x - x) / (w || 1), y: (point.y - y) / (h || 1) }
  }) as [Point, Point]
  return { points: path.map(({ x, y }) => ({ x, y })), start, end, label, isChosen: true }
}

/** Cuts or extends one end of a path, so that it stops at its head's distance from the outline of the shape there. */
export function meetingOutline(
  editor: Editor,
  arrow: TLArrowShape,
  terminal: ArrowEnd,
  path: Point[],
): Point[] {
  const target = targetAt(editor, arrow, terminal)
  if (!target) return path
  const geometry = editor.getShapeGeometry(target.shape).transform(target.toArrow)
  const filters = Geometry2dFilters.EXCLUDE_NON_STANDARD
  const fromEnd = terminal === 'start' ? path : path.toReversed()
  const out = fromEnd.findIndex((point, i) => i > 0 && !geometry.hitTestPoint(point, 0, true, filters))
  if (out < 0) return path
  const [inside, outside] = [fromEnd[out - 1]!, fromEnd[out]!]
  const beyond = Vec.Nudge(inside, outside, -Math.max(geometry.bounds.w, geometry.bounds.h) / 2)
  const [edge] = sortedBy(geometry.intersectLineSegment(outside, beyond, filters), (point) =>
    distance(point, outside),
  )
  if (!edge) return path
  const gap = standoffOf(headAt(arrow, terminal)) * arrow.props.scale
  const met = [
    between(edge, outside, Math.min(0.5, gap / (distance(edge, outside) || 1))),
    ...fromEnd.slice(out),
  ]
  return terminal === 'start' ? met : met.toReversed()
}

/** tldraw's elbow, with each level end moved to its row. tldraw aims at a share of the height, which a row does not keep. */
function elbowOnRows(editor: Editor, arrow: TLArrowShape): Point[] | undefined {
  const info = getArrowInfo(editor, arrow)
  if (info?.type !== 'elbow') return undefined
  const stock = simplified(info.route.points)
  const middle = between(stock[0]!, stock[1]!, 0.5)
  let path: Point[] = stock.length === 2 ? [stock[0]!, middle, middle, stock[1]!] : stock
  for (const terminal of TERMINALS) {
    const [i, next] = terminal === 'start' ? [0, 1] : [stock.length - 1, stock.length - 2]
    const target = targetAt(editor, arrow, terminal)
    const row = target && rowHeight(editor, target.shape, arrow, terminal)
    if (row === undefined || !isInLine(stock[i]!.y, stock[next]!.y)) continue
    const { y } = target!.toArrow.applyToPoint({ x: 0, y: row })
    path = withPointAt(path, i && path.length - 1, { x: stock[i]!.x, y })
  }
  return simplified(path)
}

const ownLines = createComputedCache(
  'arrow line',
  (editor: Editor, arrow: TLArrowShape): Point[] | undefined => {
    const { bends } = detailsOf(arrow)
    if (!bends) return elbowOnRows(editor, arrow)
    const path = simplified(bentPath(editor, arrow, bends))
    return TERMINALS.reduce((line, terminal) => meetingOutline(editor, arrow, terminal, line), path)
  },
)

/** The line of an arrow that has bends or is attached to a row, in its own space. Any other has tldraw's. */
export function ownLineOf(editor: Editor, arrow: TLArrowShape): Point[] | undefined {
  const { bends, fromAt, toAt } = detailsOf(arrow)
  return (bends ?? fromAt ?? toAt) ? ownLines.get(editor, arrow.id) : undefined
}
