import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { anchorOf, pathOf } from '../../canvas/layout/routing/form-path.ts'
import { SIDES } from '../../canvas/layout/link.ts'
import { newBoard } from '../support/board.ts'
import { run } from './drawn.ts'

const rect = (id: string) =>
  fc.record({
    id: fc.constant(id),
    x: fc.integer({ min: -500, max: 500 }),
    y: fc.integer({ min: -500, max: 500 }),
    w: fc.integer({ min: 60, max: 300 }),
    h: fc.integer({ min: 40, max: 200 }),
  })
const port = fc.record({
  side: fc.constantFrom(...SIDES),
  at: fc.integer({ min: 10, max: 90 }).map((n) => n / 100),
})
const form = fc.record({
  kind: fc.constant('elbow' as const),
  from: port,
  to: port,
  mid: fc.constantFrom(0, 0.3, 0.5, 1),
})

const DRAW = `
  return cases.map(({ from, to, anchors, mid }) => {
    editor.createShapes([from, to].map(({ id, x, y, w, h }) => ({ id, type: 'geo', x, y, props: { w, h } })))
    editor.createShape({ id: 'arrow', type: 'arrow', props: { kind: 'elbow', size: 's', elbowMidPoint: mid } })
    editor.createBindings(['start', 'end'].map((terminal, i) => ({
      type: 'arrow', fromId: 'arrow', toId: [from, to][i].id,
      props: { terminal, normalizedAnchor: anchors[i], isPrecise: true, snap: 'edge' },
    })))
    const { vertices } = editor.getShapeGeometry('arrow')
    editor.deleteShapes(['arrow', from.id, to.id])
    return vertices
  })`

test('the course that the router expects of an elbow is the one that tldraw draws', async () => {
  const samples = await fc.sample(fc.tuple(rect('a'), rect('b'), form), {
    seed: 7,
    numRuns: 700,
    unbiased: true,
  })
  const cases = samples
    .filter(([a, b]) => Math.max(a.x - b.x - b.w, b.x - a.x - a.w, a.y - b.y - b.h, b.y - a.y - a.h) > 70)
    .map(([from, to, elbow]) => ({
      from,
      to,
      mid: elbow.mid,
      anchors: [anchorOf(from, elbow.from), anchorOf(to, elbow.to)],
      expected: pathOf({ id: 'arrow', from, to, leg: 28, standoff: [0, 12.75] }, elbow),
    }))
    .filter(({ expected }) => expected)
  expect(new Set(cases.map(({ expected }) => expected!.length))).toEqual(new Set([3, 4, 5, 6]))

  const given = cases.map(({ expected: _expected, ...each }) => each)
  const drawn = await run(await newBoard(), `const cases = ${JSON.stringify(given)}; ${DRAW}`)
  const corners = (path) => path.slice(1, -1).map(({ x, y }) => [Math.round(x), Math.round(y)])
  const near = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 13
  const astray = cases.filter(
    ({ expected }, i) =>
      drawn[i].length !== expected!.length || !expected!.every((point, j) => near(point, drawn[i][j])),
  )
  expect(astray.map((each) => ({ ...each, drawn: corners(drawn[cases.indexOf(each)]) }))).toEqual([])
})
