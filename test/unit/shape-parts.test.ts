import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { followingEnds } from '../../shapes/arrows/bends.ts'
import { partsOutside } from '../../shapes/arrows/stroke.ts'
import { parseLegendRow } from '../../shapes/geo/legend-content.ts'
import { parsePath } from '../../shapes/geo/path-data.ts'
import { parseRow } from '../../shapes/geo/rows.ts'
import { segmentsOf } from '../../shapes/geometry.ts'
import { textOfRuns } from '../../shapes/rich-text.ts'

const runs = (text: string) => [{ text, marks: [] }]
const pathOf = (...numbers: number[]) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }))

test.each([
  ['id uuid PK', ['id', 'id', 'uuid', 'PK', '']],
  [
    'price numeric(10, 2) fk, UK "net, in cents"',
    ['price', 'price', 'numeric(10, 2)', 'FK UK', 'net, in cents'],
  ],
  ['kind enum(a, b) not null -- see PK docs', ['kind', 'kind', 'enum(a, b) not null', '', 'see PK docs']],
  ['"first name" text', ['first name', '"first name"', 'text', '', '']],
  ['- due: Date', ['due', '- due', 'Date', '', '']],
  ['+find(a: int, b: () => void): Item[]', ['find', '+find(a: int, b: () => void)', 'Item[]', '', '']],
  ['+Map<String, int> byName', ['Map<String, int>', '+Map<String, int>', 'byName', '', '']],
  ['pk', ['pk', 'pk', '', '', '']],
])('the row %s is read into columns', (row, columns) => {
  const { name, first, type, keys, comment } = parseRow(runs(row))
  expect([name, textOfRuns(first), textOfRuns(type), keys, comment]).toEqual(columns)
})

test.each([
  ['blue Our service', { color: 'blue' }, 'Our service'],
  ['purple dashed: Async', { color: 'violet', dash: 'dashed' }, 'Async'],
  ['dotted = Red alert', { dash: 'dotted' }, 'Red alert'],
  ['red Line of business', { color: 'red' }, 'Line of business'],
  ['hollow-triangle dashed Realises', { head: 'hollow-triangle', dash: 'dashed' }, 'Realises'],
  ['none: Just words', {}, 'Just words'],
  ['block Denied', { icon: 'block' }, 'Denied'],
  ['aws lambda: A function', { icon: 'aws lambda' }, 'A function'],
])('the legend row %s has a sample and a meaning', (row, sample, meaning) => {
  const { runs: rest, ...parsed } = parseLegendRow(runs(row))
  expect([parsed, textOfRuns(rest)]).toEqual([sample, meaning])
})

test('path data is read in all its commands, and refused unless all of it draws', () => {
  expect(parsePath('m10 10 h80 v40 q-40 40 -80 0z')).toMatchObject({
    bounds: { x: 10, y: 10, w: 80 },
    isClosed: true,
  })
  expect(parsePath('M0 0A50 50 0 0 1 100 0').bounds.h).toBeCloseTo(50, 0)
  for (const d of ['', 'M0 0', 'M0 0Z', 'L1 1', 'M0 0L5 5 <script>', 'M0 0L1e999 0', 'M1 1L1 1'])
    expect(parsePath(d)).toBeUndefined()
})

test('bends keep their right angles wherever the ends go, and move with ends that move together', () => {
  const path = pathOf(0, 0, 50, 0, 50, 200, 300, 200, 300, 400)
  const move = fc.record({ x: fc.integer({ min: -500, max: 500 }), y: fc.integer({ min: -500, max: 500 }) })
  const by = (point, { x, y }) => ({ x: point.x + x, y: point.y + y })
  fc.assert(
    fc.property(move, move, (one, other) => {
      const apart = followingEnds(path, by(path[0], one), by(path.at(-1), other))
      expect(segmentsOf(apart).every(([a, b]) => a.x === b.x || a.y === b.y)).toBe(true)
      expect(followingEnds(path, by(path[0], one), by(path.at(-1), one))).toEqual(
        path.map((point) => by(point, one)),
      )
    }),
    { seed: 1 },
  )
})

test('a line is cut where its label is, even on a corner', () => {
  const label = { x: 80, y: -10, w: 40, h: 30 }
  expect(partsOutside(pathOf(0, 0, 100, 0, 100, 100), label)).toEqual([
    pathOf(0, 0, 80, 0),
    pathOf(100, 20, 100, 100),
  ])
  expect(partsOutside(pathOf(0, 50, 200, 50), label)).toEqual([pathOf(0, 50, 200, 50)])
})
