import { expect, test } from 'vitest'
import { contains, overlaps } from '../../shapes/geometry.ts'
import { COST } from '../../canvas/layout/routing/costs.ts'
import { Obstacles } from '../../canvas/layout/routing/obstacles.ts'
import type { Link } from '../../canvas/layout/link.ts'
import { placeLabel } from '../../canvas/layout/routing/place-label.ts'

const link: Link = {
  id: 'link',
  from: { id: 'a', x: -100, y: -30, w: 100, h: 60 },
  to: { id: 'b', x: 900, y: -30, w: 100, h: 60 },
  leg: 28,
  standoff: [0, 0],
  label: { w: 90, h: 24, longestWord: 90, fontSize: 18, heightAt: () => 24 },
}

/** An elbow that comes down onto y = 0 at `from`, and leaves it downwards at `to`. */
const step = (from: number, to: number) => [
  { x: from, y: -100 },
  { x: from, y: 0 },
  { x: to, y: 0 },
  { x: to, y: 100 },
]

test('legs that line up head to tail have a cost, and those that part from each other have none', () => {
  const field = new Obstacles()
  field.addArrow('other', step(0, 200))
  const costs = [step(240, 440), step(-240, -40), step(-40, -240), step(400, 600)].map((path) =>
    field.costOfPath(link, path),
  )
  expect(costs).toEqual([COST.headToTail, COST.headToTail, 0, 0])
})

test("a label keeps off a frame's border", () => {
  const field = new Obstacles()
  const frame = { x: 450, y: -100, w: 700, h: 200 }
  field.addFrame('frame', frame)
  const { box } = placeLabel(field, link, [
    { x: 0, y: 0 },
    { x: 900, y: 0 },
  ]).label!
  expect(overlaps(frame, box)).toBe(contains(frame, box))
})
