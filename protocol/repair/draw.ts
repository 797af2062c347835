import type { Report } from '../contract.ts'
import { fingerprint } from '../fingerprint.ts'
import { isRecord } from '../json-schema.ts'
import { Problem } from '../problem.ts'
import { COLORS, FILLS } from '../vocabulary.ts'
import { meaningOf } from './words.ts'

type Fields = Record<string, unknown>

/** Mends the mistakes that are particular to `draw`. */
export function mendDraw(input: Fields, report: Report): Fields {
  refuseReferences(input, '')
  const mended = { ...input }
  if (typeof input.arrange === 'string' && /^\w+$/.test(input.arrange))
    mended.arrange = [{ op: input.arrange }]

  const arrows = Array.isArray(input.arrows)
    ? input.arrows.map((arrow, i) => mendArrow(arrow, i, report))
    : (input.arrows ?? [])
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

function mendArrow(given: unknown, i: number, report: Report): unknown {
  if (!isRecord(given)) return given
  const arrow = withUrlAs('link', given, `arrows[${i}]`, report)
  return Array.isArray(arrow.via) ? { ...arrow, via: arrow.via.map(mendPoint) } : arrow
}

function withUrlAs(field: 'src' | 'link', given: Fields, path: string, report: Report): Fields {
  const { url, ...rest } = given
  if (url === undefined || given[field] !== undefined) return { ...given }
  report(`${path}.${field}`, `"url" → "${field}"`)
  return { ...rest, [field]: url }
}

const IMAGE_ADDRESS = /^data:|\/uploads\/\w+$|\.(png|jpe?g|gif|webp|avif|svg)([?#]|$)/i

/** Whether a shape's `url` is what it shows, and not where it leads. */
const showsUrl = ({ type, text, url }: Fields): boolean =>
  type === undefined
    ? text === undefined && IMAGE_ADDRESS.test(String(url))
    : ['image', 'webpage', 'file', 'model'].includes(String(type))

/** The server never reads a project's files. */
function refuseReferences(fields: Fields, prefix: string): void {
  const field = ['file', 'git'].find((name) => fields[name])
  if (field)
    throw new Problem(
      'bad_input',
      'only the drawroom command and its MCP bridge read from the project. Send the content itself.',
      prefix + field,
    )
}

function mendShape(given: Fields, i: number, report: Report): Fields {
  refuseReferences(given, `shapes[${i}].`)
  const shape = withUrlAs(showsUrl(given) ? 'src' : 'link', given, `shapes[${i}]`, report)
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
