import { describe, expect, test } from 'vitest'
import { area, bottom, center, overlaps, right, union } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'

const scattered = [box('a', 0, 0), box('b', 150, 200, { w: 200, h: 100 }), box('c', 900, 700)]
const ids = ['a', 'b', 'c']

async function arranged(how: object) {
  const board = await newBoard({ shapes: scattered }, { arrange: [{ ids, ...how }] })
  return (await board.listing()).shapes
}

describe('place', () => {
  test.each([
    ['right', [130, 0]],
    ['left', [-130, 0]],
    ['below', [0, 90]],
    ['above', [0, -90]],
  ])('sets a shape %s another, at the gap given', async (side, corner) => {
    const board = await newBoard({
      shapes: [box('a', 0, 0), { id: 'b', w: 100, h: 60, place: { side, of: 'a', gap: 30 } }],
    })
    const { b } = await board.shapes()
    expect([b.x, b.y]).toEqual(corner)
  })

  test('follows a chain in any order, and keeps off what is there', async () => {
    const board = await newBoard({ shapes: [box('a', 0, 0), box('taken', 0, 110)] })
    const { lints } = await board.draw({
      shapes: [
        { id: 'c', place: { side: 'right', of: 'b' } },
        { id: 'b', place: { side: 'below', of: 'a' } },
      ],
    })
    const { a, b, c } = await board.shapes()
    expect([b.y >= bottom(a), c.x >= right(b), lints]).toEqual([true, true, []])
  })

  test('moves a shape that is already there', async () => {
    const board = await newBoard(
      { shapes: scattered },
      { shapes: [{ id: 'c', place: { side: 'left', of: 'a', gap: 10 } }] },
    )
    expect((await board.shapes()).c).toMatchObject({ x: -110, y: 0 })
  })
})

describe('arrange', () => {
  test.each([
    ['left', (shape) => shape.x, 0],
    ['center', (shape) => center(shape).x, 500],
    ['right', right, 1000],
    ['top', (shape) => shape.y, 0],
    ['middle', (shape) => center(shape).y, 380],
    ['bottom', bottom, 760],
  ])('aligns to the %s', async (to, edgeOf, edge) => {
    expect((await arranged({ op: 'align', to })).map(edgeOf)).toEqual([edge, edge, edge])
  })

  test('distributes with equal gaps', async () => {
    expect((await arranged({ op: 'distribute', to: 'horizontal' })).map(({ x }) => x)).toEqual([0, 400, 900])
  })

  test('stacks in the order given', async () => {
    const shapes = await arranged({ op: 'stack', to: 'vertical', gap: 10, ids: ['a', 'c', 'b'] })
    expect(shapes.map(({ x, y }) => `${x},${y}`)).toEqual(['0,0', '0,140', '0,70'])
  })

  test.each(['pack', 'tidy'])('%s brings shapes together without overlaps', async (op) => {
    const shapes = await arranged({ op })
    expect(area(union(shapes))).toBeLessThan(area(union(scattered)) / 2)
    expect(shapes.filter((one) => shapes.some((other) => other !== one && overlaps(one, other)))).toEqual([])
  })

  test.each([
    ['front', 'a', ['b', 'c', 'a']],
    ['back', 'c', ['c', 'a', 'b']],
  ])('orders to the %s', async (to, id, order) => {
    const board = await newBoard({ shapes: scattered }, { arrange: [{ op: 'order', to, ids: [id] }] })
    const records = await board.records()
    expect(
      ids.toSorted((a, b) => (records[`shape:${a}`].index < records[`shape:${b}`].index ? -1 : 1)),
    ).toEqual(order)
  })
})

test.each([
  ['down', (a, b) => b.y >= bottom(a)],
  ['up', (a, b) => a.y >= bottom(b)],
  ['right', (a, b) => b.x >= right(a)],
  ['left', (a, b) => a.x >= right(b)],
])('a layout flows %s when it is told to', async (direction, follows) => {
  const board = await newBoard({
    direction,
    shapes: ids.map((id) => ({ id })),
    arrows: [
      { from: 'a', to: 'b' },
      { from: 'b', to: 'c' },
    ],
  })
  const { a, b, c } = await board.shapes()
  expect([follows(a, b), follows(b, c)]).toEqual([true, true])
})
