import type { TLRichText } from '@tldraw/tlschema'
import type { Shapes } from '../../protocol/changes.ts'
import { sortedBy, sum } from '../../protocol/lists.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import {
  bottom,
  distance,
  grown,
  overlaps,
  type Point,
  type Rect,
  right,
  shifted,
  union,
} from '../../shapes/geometry.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { parentOf } from './merge-shapes.ts'

/** Rough geometry from the records alone, since a merge has no editor. Rotation is ignored. */

/** In pixels. */
export const TITLE_HEIGHT = 32
const NOTE_SIZE = 200
const FONT_SIZES: Record<string, number> = { s: 18, m: 24, l: 36, xl: 44 }
/** How many of the nearest obstacles a shape tries the sides of. */
const NEAREST = 40

export const numberAt = (fields: RecordFields, field: string, usual = 0): number =>
  Number(fields.get(field) ?? usual)

/** A shape's bounds in its parent, or undefined for a line, a stroke or a group, which hide nothing. */
export function boundsOf(fields: RecordFields | undefined): Rect | undefined {
  if (!fields) return undefined
  const [x, y, w, h] = [
    numberAt(fields, 'x'),
    numberAt(fields, 'y'),
    numberAt(fields, 'props.w'),
    numberAt(fields, 'props.h'),
  ]
  const [growY, scale] = [numberAt(fields, 'props.growY'), numberAt(fields, 'props.scale', 1)]
  switch (fields.get('type')) {
    case 'frame':
      return { x, y: y - TITLE_HEIGHT, w, h: h + TITLE_HEIGHT }
    case 'note':
      return { x, y, w: NOTE_SIZE * scale, h: (NOTE_SIZE + growY) * scale }
    case 'text': {
      const size = FONT_SIZES[String(fields.get('props.size'))]! * scale
      const widths = plainTextOf(fields.get('props.richText') as TLRichText)
        .split('\n')
        .map(({ length }) => 0.55 * size * length)
      const width = fields.get('props.autoSize') ? Math.max(...widths) : w * scale
      return { x, y, w: width, h: 1.35 * size * sum(widths.map((each) => Math.ceil(each / width) || 1)) }
    }
    default:
      return w && h ? { x, y, w, h: h + growY } : undefined
  }
}

/** The ids of the frames and groups that hold a shape, from the innermost. */
export function ancestorsOf(shapes: Shapes, id: string): string[] {
  const parent = parentOf(shapes.get(id)!)
  return shapes.has(parent) ? [parent, ...ancestorsOf(shapes, parent)] : []
}

export function placeOnPage(shapes: Shapes, id: string): Point {
  const along = (axis: string): number =>
    sum([id, ...ancestorsOf(shapes, id)].map((each) => numberAt(shapes.get(each)!, axis)))
  return { x: along('x'), y: along('y') }
}

/** The moves along one axis that take `rect` a `gap` clear of the obstacles, the shortest first. There is one in each direction at least. */
export function waysOut(rect: Rect, obstacles: Rect[], gap: number): Point[] {
  const nearest = sortedBy(obstacles, (other) => distance(other, rect)).slice(0, NEAREST)
  const moves = [...nearest, union([rect, ...obstacles])].flatMap((other) => [
    { x: right(other) + gap - rect.x, y: 0 },
    { x: 0, y: bottom(other) + gap - rect.y },
    { x: other.x - gap - right(rect), y: 0 },
    { x: 0, y: other.y - gap - bottom(rect) },
  ])
  const free = moves.filter(
    (move) => !obstacles.some((other) => overlaps(grown(shifted(rect, move), gap - 1), other)),
  )
  return sortedBy(free, ({ x, y }) => Math.abs(x + y))
}
