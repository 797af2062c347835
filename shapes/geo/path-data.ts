import svgpath from 'svgpath'
import { Box, Mat, PathBuilder } from 'tldraw'
import { type Rect, rectOf } from '../geometry.ts'

/** Reads SVG path data. Returns undefined unless all of it is valid, and it draws something. */
export function parsePath(
  d: string,
  isFilled = false,
): { path: PathBuilder; bounds: Rect; isClosed: boolean } | undefined {
  const parsed = svgpath(d)
  if (Reflect.get(parsed, 'err')) return undefined
  const path = new PathBuilder()
  let isOpen = false
  let isEmpty = true
  parsed
    .abs()
    .unshort()
    .unarc()
    .iterate(([command, ...numbers], _index, x, y) => {
      if (command === 'M' || command === 'Z') {
        if (isOpen && command === 'Z') path.close()
        isOpen = false
        return
      }
      if (!isOpen) path.moveTo(x, y, { geometry: { isFilled } })
      ;[isOpen, isEmpty] = [true, false]
      const [a = 0, b = 0, c = 0, e = 0, f = 0, g = 0] = numbers
      if (command === 'C') path.cubicBezierTo(f, g, a, b, c, e)
      else if (command === 'Q')
        path.cubicBezierTo(c, e, (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (e + 2 * b) / 3)
      else path.lineTo(command === 'V' ? x : a, command === 'H' ? y : command === 'V' ? a : b)
    })
  if (isEmpty) return undefined
  const bounds = rectOf(Box.FromPoints(path.toGeometry().vertices))
  const isSound = Number.isFinite(bounds.x + bounds.y + bounds.w + bounds.h) && bounds.w + bounds.h > 0
  return isSound ? { path, bounds, isClosed: /z/i.test(d) } : undefined
}

/** The path, stretched to fill a shape of this size. */
export function fittedPath(d: string, w: number, h: number, isFilled: boolean): PathBuilder | undefined {
  const parsed = parsePath(d, isFilled)
  if (!parsed) return undefined
  const { path, bounds } = parsed
  return path.transform(Mat.Scale(w / (bounds.w || 1), h / (bounds.h || 1)).translate(-bounds.x, -bounds.y))
}
