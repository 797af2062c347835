import type { Report } from '../contract.ts'
import { fingerprint } from '../fingerprint.ts'
import { isRecord } from '../json-schema.ts'
import { COLORS, FILLS } from '../vocabulary.ts'
import { meaningOf } from './words.ts'

type Fields = Record<string, unknown>

/** Mends the mistakes that are particular to `draw`. */
export function mendDraw(input: Fields, report: Report): Fields {
  const mended = { ...input }
  if (typeof input.arrange === 'string' && /^\w+$/.test(input.arrange))
    mended.arrange = [{ op: input.arrange }]

  const arrows = Array.isArray(input.arrows) ? input.arrows.map(mendArrow) : (input.arrows ?? [])
  if (input.arrows) mended.arrows = arrows
  if (!Array.isArray(input.shapes) || !Array.isArray(arrows)) return mended

  const shapes: unknown[] = []
  const strays: unknown[] = []
  for (const [i, shape] of input.shapes.entries()) {
    if (!isRecord(shape)) shapes.push(shape)
    else if (shape.type !== 'arrow') shapes.push(mendShape(shape, i, report))
    else {
      const { type: _type, ...arrow } = shape
      strays.push(arrow)
      report(`shapes[${i}]`, 'an arrow → moved to "arrows"')
    }
  }
  return { ...mended, shapes, ...(strays.length > 0 && { arrows: [...arrows, ...strays] }) }
}

const mendPoint = (point: unknown): unknown =>
  Array.isArray(point) && point.length === 2 ? { x: point[0], y: point[1] } : point

const mendArrow = (arrow: unknown): unknown =>
  isRecord(arrow) && Array.isArray(arrow.via) ? { ...arrow, via: arrow.via.map(mendPoint) } : arrow

function mendShape(given: Fields, i: number, report: Report): Fields {
  const shape = { ...given }
  if (shape.id === undefined || shape.id === null || shape.id === '') {
    // Derived from the call, so that sending it twice still draws once.
    const marks = [i, shape.type, shape.text ?? shape.title, shape.x, shape.y].filter(
      (mark) => typeof mark !== 'object',
    )
    shape.id = `s${fingerprint(marks.join('|'))}`
    report(`shapes[${i}].id`, `missing → ${String(shape.id)}`)
  }
  if (typeof shape.fill === 'string' && !meaningOf(shape.fill, FILLS) && shape.color === undefined) {
    const color = meaningOf(shape.fill, COLORS)
    if (color) {
      report(`shapes[${i}].fill`, `${shape.fill} → solid, with color ${color}`)
      Object.assign(shape, { fill: 'solid', color })
    }
  }
  if (typeof shape.grow === 'number') shape.grow = shape.grow > 0
  if (Array.isArray(shape.points)) shape.points = shape.points.map(mendPoint)
  return shape
}
