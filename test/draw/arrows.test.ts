import { expect, test } from 'vitest'
import { grown, holdsPoint } from '../../shapes/geometry.ts'
import { type Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { bindingRecord, shapeRecord } from '../support/records.ts'
import { expectSound } from '../support/soundness.ts'
import { openTab } from '../support/tab.ts'

const joined = { shapes: [box('a', 0, 0), box('b', 400, 0)], arrows: [{ from: 'a', to: 'b' }] }

async function expectAttached(board: Board) {
  const { a, b } = await board.shapes()
  const [{ path }] = await board.sql(
    "SELECT CAST(entry AS TEXT) -> '$.arrow.path' AS path FROM outline WHERE id = 'shape:a>b'",
  )
  const points = JSON.parse(String(path))
  expect((await board.arrows())['a>b']).toMatchObject({ from: 'a', to: 'b' })
  expect([holdsPoint(grown(a, 20), points[0]), holdsPoint(grown(b, 20), points.at(-1))]).toEqual([true, true])
}

test('an arrow stays attached when a call or a person moves its shape, and goes with it', async () => {
  const board = await newBoard(joined)
  await expectAttached(board)
  await board.draw({ shapes: [{ id: 'b', x: -700, y: 500 }] })
  await expectAttached(board)
  const tab = await openTab(board)
  await tab.push([{ ...tab.records()['shape:b'], x: 900, y: 900 }])
  await expectAttached(board)

  expect((await board.draw({ remove: ['b'] })).removed).toEqual(['b', 'a>b'])
  expect(Object.keys(await board.records()).filter((id) => /^(shape|binding)/.test(id))).toEqual(['shape:a'])
})

test('arrows between the same shapes are numbered, and each can be changed by its id', async () => {
  const board = await newBoard()
  const { created } = await board.draw({ ...joined, arrows: [...joined.arrows, ...joined.arrows] })
  expect(created).toEqual(['a', 'b', 'a>b', 'a>b#2'])
  await board.draw({ arrows: [{ id: 'a>b#2', text: 'second', head: 'dot' }], remove: ['a>b'] })
  expect((await board.listing()).arrows).toMatchObject([{ id: 'a>b#2', text: 'second', from: 'a', to: 'b' }])
})

test('an arrow can be pointed at another shape', async () => {
  const board = await newBoard(joined, { shapes: [box('c', 400, 300)], arrows: [{ id: 'a>b', to: 'c' }] })
  expect((await board.listing()).arrows).toMatchObject([{ from: 'a', to: 'c' }])
  await expectSound(board)
})

test('an arrow that is pointed elsewhere outlasts the removal of its old shape in the same call', async () => {
  const board = await newBoard({ ...joined, arrows: [{ id: 'link', from: 'a', to: 'b', text: 'kept' }] })
  await board.draw({ shapes: [box('c', 400, 300)], arrows: [{ id: 'link', to: 'c' }], remove: ['b'] })
  expect((await board.listing()).arrows).toMatchObject([{ id: 'link', from: 'a', to: 'c', text: 'kept' }])
  await expectSound(board)
})

test.each([
  ['elbow', 'elbow'],
  ['straight', 'arc'],
  ['curved', 'arc'],
])('an arrow of the kind %s is drawn so', async (kind, drawn) => {
  const board = await newBoard({ ...joined, arrows: [{ from: 'a', to: 'b', kind }] })
  const { props } = (await board.records())['shape:a>b']
  expect([props.kind, props.bend !== 0]).toEqual([drawn, kind === 'curved'])
})

test('an arrow goes round a shape in its way, even one that comes later', async () => {
  const board = await newBoard(joined)
  expect((await board.draw({ shapes: [box('wall', 200, 0)] })).lints).toEqual([])
})

test("a person's own arrow is not rerouted, but flagged", async () => {
  const board = await newBoard({ shapes: joined.shapes })
  await (
    await openTab(board)
  ).push([
    shapeRecord('arrow', { id: 'shape:own' }),
    bindingRecord('shape:own', 'shape:a', 'start'),
    bindingRecord('shape:own', 'shape:b', 'end'),
  ])
  const { updated, lints } = await board.draw({ shapes: [box('wall', 200, 0)] })
  expect({ updated, lints }).toEqual({ updated: [], lints: ['crossing: arrow own passes through wall'] })
})

test("a person's loose arrow is attached by drawing it with its ends", async () => {
  const board = await newBoard({ shapes: joined.shapes })
  await (
    await openTab(board)
  ).push([shapeRecord('arrow', { x: 110, y: 30, props: { end: { x: 280, y: 0 } } })])
  const [{ id }] = (await board.listing()).arrows
  expect((await board.draw({ arrows: [{ id, from: 'a', to: 'b' }] })).lints).toEqual([])
  expect((await board.listing()).arrows).toMatchObject([{ id, from: 'a', to: 'b' }])
  await expectSound(board)
})
