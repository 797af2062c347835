import type { TLRecord, TLShape } from '@tldraw/tlschema'
import type { Point } from '../../shapes/geometry.ts'

/** Maps a shape's own points onto its page, from the records alone. */
export function toPage(shape: TLShape, get: (id: string) => TLRecord | undefined): (point: Point) => Point {
  const lineage = new Map<string, TLShape>()
  for (
    let at: TLRecord | undefined = shape;
    at?.typeName === 'shape' && !lineage.has(at.id);
    at = get(at.parentId)
  )
    lineage.set(at.id, at)
  return (point) =>
    lineage.values().reduce(({ x, y }, frame) => {
      const [cos, sin] = [Math.cos(frame.rotation), Math.sin(frame.rotation)]
      return { x: frame.x + x * cos - y * sin, y: frame.y + x * sin + y * cos }
    }, point)
}
