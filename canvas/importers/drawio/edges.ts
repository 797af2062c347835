import { LIMITS } from '../../../protocol/limits.ts'
import type { Head } from '../../../protocol/vocabulary.ts'
import { simplified } from '../../../shapes/arrows/bends.ts'
import { bottom, center, type Point, type Rect, right } from '../../../shapes/geometry.ts'
import { type Connector, entryIn, type Item, textOfLabel } from '../foreign-drawing.ts'
import { DRAWIO_HEADS } from '../head-names.ts'
import { type Cell, numberOf, styleIn } from './cells.ts'
import { rowsOf } from './vertices.ts'

const TYPE_SIZE = 11
/** A label further than this from an edge's middle, out of 1, belongs to an end. */
const NEAR_END = 0.75

function headOf(name: string, fill: string | undefined): Head {
  const head = entryIn(DRAWIO_HEADS, name) ?? 'arrow'
  return fill === '0' && (head === 'triangle' || head === 'diamond') ? `hollow-${head}` : head
}

/** Where a right-angled edge leaves a shape for a point: level with it if it can, or else from the middle. */
function facing(bounds: Rect, { x, y }: Point): Point {
  const middle = center(bounds)
  if (y >= bounds.y && y <= bottom(bounds)) return { x: middle.x, y }
  return { x: x >= bounds.x && x <= right(bounds) ? x : middle.x, y: middle.y }
}

/** The middle of the side that is towards another shape, across the wider gap. */
function sideTowards(bounds: Rect, other: Rect): Point {
  const [own, far] = [center(bounds), center(other)]
  const isAcross =
    Math.abs(far.x - own.x) - (bounds.w + other.w) / 2 > Math.abs(far.y - own.y) - (bounds.h + other.h) / 2
  return isAcross
    ? { x: far.x > own.x ? right(bounds) : bounds.x, y: own.y }
    : { x: own.x, y: far.y > own.y ? bottom(bounds) : bounds.y }
}

/** Adds a corner between points that are not in line, going on in the direction of the last leg. */
function squared(points: Point[], startsLevel: boolean): Point[] {
  const path = [points[0]!]
  let isLevel = startsLevel
  for (const point of points.slice(1)) {
    const last = path.at(-1)!
    const [dx, dy] = [Math.abs(point.x - last.x), Math.abs(point.y - last.y)]
    if (dx > 1 && dy > 1) path.push(isLevel ? { x: point.x, y: last.y } : { x: last.x, y: point.y })
    isLevel = dx > 1 && dy > 1 ? isLevel : dx <= 1
    path.push(point)
  }
  return simplified(path)
}

/** draw.io stores only an edge's waypoints and where it is pinned to its shapes, and works out the rest as this does. */
function pathOf(
  { style, waypoints, ends }: Cell,
  shapes: (Rect | undefined)[],
): Pick<Connector, 'points' | 'isElbow'> {
  const isSquare = /orthogonal|elbow|entityRelation|segment/i.test(style.edgeStyle ?? '')
  const pinned = ['exit', 'entry'].map((end, i) => {
    const shape = shapes[i]
    const [x, y] = [numberOf(style[`${end}X`], NaN), numberOf(style[`${end}Y`], NaN)]
    return !shape
      ? (ends[i] ?? waypoints.at(-i) ?? { x: 0, y: 0 })
      : Number.isNaN(x + y)
        ? undefined
        : { x: shape.x + x * shape.w, y: shape.y + y * shape.h }
  })
  // A message leaves a lifeline or an activation bar level with where it goes.
  const level = waypoints[0]?.y ?? pinned.find(Boolean)?.y ?? ends.find(Boolean)?.y
  const [start, end] = pinned.map((point, i) => {
    const shape = shapes[i]!
    const isLevel =
      !point && level !== undefined && shape.h > 4 * shape.w && level > shape.y && level < bottom(shape)
    if (point ?? !isSquare)
      return point ?? { ...center(shape), ...(isLevel && { y: waypoints.at(-i)?.y ?? level }) }
    const towards = waypoints.at(-i)
    return towards
      ? facing(shapes[i]!, towards)
      : sideTowards(shapes[i]!, shapes[1 - i] ?? { ...pinned[1 - i]!, w: 0, h: 0 })
  }) as [Point, Point]
  if (!isSquare || waypoints.length === 0) return { points: [start, ...waypoints, end], isElbow: isSquare }

  // An elbow's one waypoint gives only the line of its middle leg.
  const [{ x, y }] = waypoints as [Point]
  const isUpright = style.elbow === 'vertical'
  const via =
    style.edgeStyle !== 'elbowEdgeStyle'
      ? waypoints
      : isUpright
        ? [
            { x: start.x, y },
            { x: end.x, y },
          ]
        : [
            { x, y: start.y },
            { x, y: end.y },
          ]
  return { points: squared([start, ...via, end], !['0', '1'].includes(style.exitY ?? '')), isElbow: true }
}

/** `items` are those that the cells became, by id. */
export function connectorOf(
  edge: Cell,
  cells: Map<string | undefined, Cell>,
  items: Map<string, Item>,
): Connector {
  const { style } = edge
  const [from, to] = [edge.source, edge.target].map((id) => {
    const cell = cells.get(id)
    // A row or a cell of a table stands for the table.
    const holder = [cell, cell?.parent, cell?.parent?.parent].find((each) => each && items.has(each.id))
    if (cell?.kind !== 'vertex' || !holder) return undefined
    const row = items.get(holder.id)!.rows
      ? rowsOf(holder)!.findIndex((each) => each.cell === cell || each.cell === cell.parent)
      : -1
    return {
      id: holder.id,
      row: row < 0 ? undefined : row,
      bounds: cell.style.shape === 'umlLifeline' ? items.get(holder.id)! : cell.bounds,
    }
  })
  const labels = [edge, ...edge.children].filter(({ label }) => label.length > 0)
  const {
    tail = [],
    head = [],
    main = [],
  } = Object.groupBy(labels, (each) =>
    each === edge ||
    (labels.length === 1 && each.label.flat().some(({ text }) => text.length > LIMITS.endText)) ||
    Math.abs(each.bounds.x) < NEAR_END
      ? 'main'
      : each.bounds.x < 0
        ? 'tail'
        : 'head',
  )
  const [tailText, headText] = [tail, head].map((own) =>
    textOfLabel(
      own.flatMap(({ label }) => label),
      ' ',
    ),
  )
  const { fontSize, ink } = styleIn(main[0] ?? edge, TYPE_SIZE)
  return {
    ...{
      ...styleIn(edge, TYPE_SIZE),
      fontSize,
      ink,
      label: main.flatMap(({ label }) => label),
      tailText,
      headText,
    },
    labelAt: Math.min(0.85, Math.max(0.15, ((main[0]?.bounds.x ?? 0) + 1) / 2)),
    ...{
      from: from?.id,
      to: to?.id,
      fromRow: from?.row,
      toRow: to?.row,
      ...pathOf(edge, [from?.bounds, to?.bounds]),
      isCurved: style.curved === '1' && !style.edgeStyle,
    },
    ...{
      head: headOf(style.endArrow ?? 'classic', style.endFill),
      tail: headOf(style.startArrow ?? 'none', style.startFill),
    },
  }
}
