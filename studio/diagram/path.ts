import { between, type Point } from '../../shapes/geometry.ts'
import { numbersIn } from './element.ts'

const ARGUMENTS: Record<string, number> = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, a: 7 }
const STEPS = Array.from({ length: 24 }, (_, i) => (i + 1) / 24)

const onCurve = (points: Point[], t: number): Point =>
  points.length === 1
    ? points[0]!
    : onCurve(
        points.slice(1).map((point, i) => between(points[i]!, point, t)),
        t,
      )

function alongArc(from: Point, to: Point, [rx = 0, ry = 0, degrees = 0, large, sweep]: number[]): Point[] {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const [dx, dy] = [(to.x - from.x) / 2, (to.y - from.y) / 2]
  // Half of the chord, in the space where the ellipse is a unit circle.
  const [u, v] = [(cos * dx + sin * dy) / rx, (cos * dy - sin * dx) / ry]
  const half = Math.hypot(u, v)
  if (!(half > 0 && half < Infinity)) return [to]
  const radius = Math.max(1, half)
  const least = Math.asin(half / radius)
  const turn = (sweep ? 2 : -2) * (large ? Math.PI - least : least)
  const start = Math.atan2(v, u) - turn / 2 - (Math.sign(turn) * Math.PI) / 2
  return STEPS.map((t) => {
    const x = rx * radius * (Math.cos(start + turn * t) - Math.cos(start))
    const y = ry * radius * (Math.sin(start + turn * t) - Math.sin(start))
    return { x: from.x + cos * x - sin * y, y: from.y + sin * x + cos * y }
  })
}

/** Points along a path, close enough to give its bounds. */
export function pointsAlong(path: string): Point[] {
  const points: Point[] = []
  let pen: Point = { x: 0, y: 0 }
  let start = pen
  let control = pen
  for (const [, letter, rest] of path.matchAll(/([mlhvcsqtaz])([^mlhvcsqtaz]*)/gi)) {
    const command = letter!.toLowerCase()
    if (command === 'z') control = pen = start
    const all = numbersIn(rest!)
    const count = ARGUMENTS[command] ?? Infinity
    for (let i = 0; i + count <= all.length; i += count) {
      const given = all.slice(i, i + count)
      const origin: Point = command === letter ? pen : { x: 0, y: 0 }
      const at = (j: number): Point => ({ x: origin.x + given[j]!, y: origin.y + given[j + 1]! })
      let to = at(count - 2)
      if (command === 'h') to = { x: origin.x + given[0]!, y: pen.y }
      if (command === 'v') to = { x: pen.x, y: origin.y + given[0]! }
      if (command === 'm' && i === 0) start = to
      const mirrored = between(control, pen, 2)
      const controls = { c: [at(0), at(2)], s: [mirrored, at(0)], q: [at(0)], t: [mirrored] }[command]
      if (controls) points.push(...STEPS.map((t) => onCurve([pen, ...controls, to], t)))
      else points.push(...(command === 'a' ? alongArc(pen, to, given) : [to]))
      control = controls?.at(-1) ?? to
      pen = to
    }
  }
  return points
}
