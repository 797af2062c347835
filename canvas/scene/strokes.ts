import { b64Vecs, type TLRecord, type TLShapeId } from '@tldraw/tlschema'
import { between, distance, lengthOf, type Point, segmentsOf } from '../../shapes/geometry.ts'
import { toPage } from './to-page.ts'

const STEPS = 96

/** A pen's or a highlighter's path on the page, as evenly spaced points. It is empty for a dot, or a corrupt path. */
export function strokeOf(id: TLShapeId, get: (id: string) => TLRecord | undefined): Point[] {
  const shape = get(id)
  if (shape?.typeName !== 'shape' || (shape.type !== 'draw' && shape.type !== 'highlight')) return []
  const { segments, scaleX, scaleY } = shape.props
  let points: Point[]
  try {
    points = segments.flatMap(({ path, dim }) => b64Vecs.decodePoints(path, dim))
  } catch {
    return []
  }
  return evenly(points.map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY }))).map(toPage(shape, get))
}

function evenly(path: Point[]): Point[] {
  const step = lengthOf(path) / STEPS
  if (!Number.isFinite(step) || step === 0) return []
  const points = [path[0]!]
  let travelled = 0
  for (const [a, b] of segmentsOf(path)) {
    const length = distance(a, b)
    while (length > 0 && points.length * step <= travelled + length)
      points.push(between(a, b, (points.length * step - travelled) / length))
    travelled += length
  }
  return points
}
