import { expect, test } from 'vitest'
import { bottom, center, contains, overlaps, pathsCross, right, union } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { box, placeOf } from '../support/geometry.ts'
import { json } from '../support/http.ts'
import { arrowsAsDrawn, randomGraph, run } from './drawn.ts'

const boxes = (...ids: string[]) => ids.map((id) => ({ id, text: `Box ${id}` }))
const chain = (...ids: string[]) => ids.slice(1).map((to, i) => ({ from: ids[i], to }))
const places = async (board) =>
  Object.fromEntries(Object.values(await board.shapes()).map((shape) => [shape.id, placeOf(shape)]))
const numbered = (size: number) => Array.from({ length: size }, (_, i) => `n${i}`)

const START = {
  direction: 'down',
  shapes: [
    { id: 'zone', type: 'frame', text: 'Zone' },
    ...boxes('web', 'api', 'db', 'disk').map((shape) => ({ ...shape, in: 'zone' })),
  ],
  arrows: chain('web', 'api', 'db', 'disk'),
}
const ADD_CACHE = {
  shapes: [{ id: 'cache', text: 'Box c', in: 'zone' }],
  arrows: chain('api', 'cache', 'db'),
  remove: ['api>db'],
}

test('a box added between two goes between them, its removal closes the gap, and one undo takes a revision back', async () => {
  const board = await newBoard(START, {
    shapes: [{ id: 'why', type: 'note', text: 'Why', place: { side: 'right', of: 'zone' } }],
  })
  const before = await places(board)
  const { moved, lints, clock } = await board.draw(ADD_CACHE)
  const { api, cache, db, zone } = await board.shapes()
  expect(lints).toEqual([])
  expect([cache.y > bottom(api), db.y > bottom(cache), center(cache).x]).toEqual([true, true, center(api).x])
  const after = await places(board)
  const shifted = Object.keys(before).filter(
    (id) => String(before[id].slice(0, 2)) !== String(after[id].slice(0, 2)),
  )
  expect(moved.toSorted()).toEqual(shifted.toSorted())

  await json(board.request('POST', '/undo', { change: clock }))
  expect(await places(board)).toEqual(before)

  await board.draw(ADD_CACHE)
  await board.draw({ remove: ['cache'], arrows: chain('api', 'db') })
  expect((await board.shapes()).zone.h).toBeLessThan(zone.h)
  expect((await places(board)).zone.slice(2)).toEqual(before.zone.slice(2))
})

test('a shape that someone placed stays, while the others still make way', async () => {
  const board = await newBoard({
    direction: 'down',
    shapes: boxes('web', 'api', 'db'),
    arrows: chain('web', 'api', 'db'),
  })
  await run(board, `editor.nudgeShapes(['db'], { x: 0, y: 9 })`)
  const before = await places(board)
  await board.draw({ ...ADD_CACHE, shapes: boxes('cache') })
  const { api, cache, db } = await board.shapes()
  expect(placeOf(db)).toEqual(before.db)
  expect([cache.y > bottom(api), db.y > bottom(cache)]).toEqual([true, true])
})

test('shapes that were given coordinates never shift for a revision', async () => {
  const board = await newBoard({ shapes: boxes('api', 'db'), arrows: chain('api', 'db') })
  const before = await places(board)
  await board.draw({ shapes: Object.entries(before).map(([id, [x, y]]) => ({ id, x, y })) })
  expect((await board.draw({ ...ADD_CACHE, shapes: boxes('cache') })).moved).toEqual([])
  expect(await places(board)).toMatchObject(before)
})

test('shapes that move into a new frame leave the old one with it', async () => {
  const board = await newBoard(START)
  const { lints } = await board.draw({
    shapes: [
      { id: 'store', type: 'frame', text: 'Store' },
      ...['db', 'disk'].map((id) => ({ id, in: 'store' })),
    ],
  })
  const { zone, store, db } = await board.shapes()
  expect([lints, overlaps(zone, store), contains(store, db)]).toEqual([[], false, true])
})

test.for([undefined, 'right'])('a long chain with the direction %s wraps like text', async (direction) => {
  const ids = numbered(18)
  const shapes = await (await newBoard({ direction, shapes: boxes(...ids), arrows: chain(...ids) })).shapes()
  expect(
    Object.values(shapes)
      .toSorted((a, b) => a.y - b.y || a.x - b.x)
      .map(({ id }) => id),
  ).toEqual(ids)
  expect(Math.max(...Object.values(shapes).map(right))).toBeLessThan(1600)
})

test('unconnected frames keep the order of the call, and one keeps the width that it was given', async () => {
  const frames = [2, 30, 6].map((size, i) => [
    { id: `f${i}`, type: 'frame', text: 'Frame', ...(i === 2 && { w: 300 }) },
    ...numbered(size).map((id) => ({ id: `f${i}${id}`, text: id, in: `f${i}` })),
  ])
  const { f0, f1, f2 } = await (await newBoard({ shapes: frames.flat() })).shapes()
  for (const [a, b] of [
    [f0, f1],
    [f1, f2],
  ])
    expect(b.x >= right(a) || b.y >= bottom(a)).toBe(true)
  expect(f2.w).toBe(300)
})

test('lints count crossings, and name a struck label and type that is too small', async () => {
  const ids = numbered(5)
  const arrows = ids.flatMap((from, i) => ids.slice(i + 1).map((to) => ({ from, to })))
  expect((await (await newBoard()).draw({ shapes: boxes(...ids), arrows })).lints).toEqual([
    expect.stringMatching(/^crossing: \d pairs? of arrows, .*; "arrange"/),
  ])

  const board = await newBoard({
    shapes: [box('a', 0, 0, { text: 'A' }), box('b', 9000, 0, { text: 'B' })],
    arrows: [{ from: 'a', to: 'b', text: 'a long label' }],
  })
  expect(await board.text()).toContain('small: ')
  await run(
    board,
    `const { center } = editor.getShapePageBounds('a>b')
    editor.createShape({ type: 'arrow', x: center.x, y: center.y - 100, props: { end: { x: 0, y: 200 } } })`,
  )
  expect(await board.text()).toContain('struck: the label of a>b is struck by arrow')
})

test('a box added between shapes in two frames goes between them, though its frame must widen', async () => {
  const inFrame = (id: string, ...ids: string[]) => [
    { id, type: 'frame', text: id },
    ...boxes(...ids).map((shape) => ({ ...shape, in: id })),
  ]
  const board = await newBoard({
    direction: 'right',
    shapes: [...boxes('gate'), ...inFrame('services', 'a', 'b', 'api'), ...inFrame('zone', 'a2', 'b2', 'db')],
    arrows: [...chain('gate', 'a', 'a2'), ...chain('gate', 'b', 'b2'), ...chain('gate', 'api', 'db')],
  })
  await board.draw(ADD_CACHE)
  const { api, cache, db } = await board.shapes()
  expect([cache.x > right(api), db.x > right(cache)]).toEqual([true, true])
})

test('tidy adds no crossings to a tangled diagram, and little area', async () => {
  const board = await newBoard(randomGraph(3, 14))
  const measure = async () => {
    const paths = (await arrowsAsDrawn(board)).map(({ path }) => path)
    const { w, h } = union(Object.values(await board.shapes()))
    return {
      area: w * h,
      crossings: paths.flatMap((a, i) => paths.slice(0, i).filter((b) => pathsCross(a, b))).length,
    }
  }
  const before = await measure()
  await board.draw({ arrange: [{ op: 'tidy' }] })
  const after = await measure()
  expect(after.crossings).toBeLessThanOrEqual(before.crossings)
  expect(after.area).toBeLessThan(1.3 * before.area)
})
