import { expect, test } from 'vitest'
import { center, contains, gaps } from '../../shapes/geometry.ts'
import { newBoard } from '../support/board.ts'
import { faultsIn } from './drawn.ts'
import { placeOf } from '../support/geometry.ts'
import { shapeRecord, STROKE } from '../support/records.ts'
import { openTab } from '../support/tab.ts'

const box = (text: string, x: number, y: number, w = 180, h = 80) =>
  shapeRecord('geo', { text, x, y, props: { w, h } })
const loose = (x: number, y: number, dx: number, dy: number) =>
  shapeRecord('arrow', { x, y, props: { end: { x: dx, y: dy } } })
const TIDY = { arrange: [{ op: 'tidy' }] }

async function sketched(...records) {
  const board = await newBoard()
  await (await openTab(board)).push(records)
  const byText = async () =>
    Object.fromEntries(Object.values(await board.shapes()).map((shape) => [shape.text || shape.type, shape]))
  return { board, byText }
}

test("tidy lines up a person's sketch as they arranged it, and attaches its arrows", async () => {
  const { board, byText } = await sketched(
    box('Web', 0, 14),
    box('API', 330, -20),
    box('Mail', 700, 25),
    box('DB', 365, 260),
    loose(190, 50, 130, -25),
    loose(520, 25, 170, 35),
    loose(425, 70, 25, 180),
  )
  const { lints, notes } = await board.draw(TIDY)
  expect(lints).toEqual([])
  expect(notes.join()).toContain('attached the arrows')

  const { Web, API, Mail, DB } = await byText()
  expect([center(Web).y, center(Mail).y]).toEqual([center(API).y, center(API).y])
  expect(center(DB).x).toBe(center(API).x)
  expect([Web.x < API.x, API.x < Mail.x, API.y < DB.y]).toEqual([true, true, true])
  expect(Object.values(await board.arrows()).map(({ from, to }) => [from, to])).toEqual([
    [Web.id, API.id],
    [API.id, Mail.id],
    [API.id, DB.id],
  ])
})

test('a word written on a shape and a mark beside it go along with it', async () => {
  const { board, byText } = await sketched(
    box('A', 0, 0),
    shapeRecord('geo', { x: 900, y: 170, props: { geo: 'ellipse', w: 240, h: 140 } }),
    shapeRecord('text', { text: 'queue', x: 980, y: 222 }),
    shapeRecord('draw', { x: 1100, y: 150, props: STROKE }),
    loose(190, 40, 700, 200),
  )
  const offsets = ({ ellipse, queue, pen }) => [queue, pen].map(({ x, y }) => [x - ellipse.x, y - ellipse.y])
  const before = await byText()
  await board.draw(TIDY)
  const after = await byText()
  expect(placeOf(after.ellipse)).not.toEqual(placeOf(before.ellipse))
  expect(offsets(after)).toEqual(offsets(before))
})

test('a box drawn round connected shapes stays round them', async () => {
  const { board, byText } = await sketched(
    shapeRecord('geo', { x: -60, y: -80, props: { geo: 'rectangle', w: 900, h: 300 } }),
    box('A', 0, 0),
    box('B', 560, 60),
    box('Outside', 600, 700),
    loose(190, 40, 360, 60),
    loose(650, 150, 40, 540),
  )
  expect((await board.draw(TIDY)).lints).toEqual([])
  const { rectangle, A, B, Outside } = await byText()
  expect([A, B, Outside].map((shape) => contains(rectangle, shape))).toEqual([true, true, false])
})

const ids = (size: number) => Array.from({ length: size }, (_, i) => `n${i}`)

test.for([8, 44])(
  'a chain of %i shapes that runs leftwards still does, however askew it was',
  async (size) => {
    const board = await newBoard({
      shapes: ids(size).map((id, i) => ({ id, text: id, x: -300 * i, y: 170 * ((i * i) % 5) })),
      arrows: ids(size - 1).map((from, i) => ({ from, to: `n${i + 1}` })),
    })
    expect(faultsIn((await board.draw(TIDY)).lints)).toEqual([])
    const shapes = await board.shapes()
    expect(ids(size - 1).filter((id, i) => shapes[`n${i + 1}`].x >= shapes[id].x)).toEqual([])
  },
)

test.for([
  ['db', 'below'],
  ['api', 'above'],
  ['data', 'right'],
  ['data', 'below'],
])('a note that was placed by %s stays %s it', async ([of, side]) => {
  const board = await newBoard(
    {
      shapes: [
        { id: 'api', text: 'API', x: 0, y: 0 },
        { id: 'data', type: 'frame', x: 700, y: 300, w: 900, h: 700 },
        { id: 'db', text: 'DB', x: 800, y: 400 },
        { id: 'copy', text: 'Replica', x: 1300, y: 700 },
      ],
      arrows: [
        { from: 'api', to: 'db' },
        { from: 'db', to: 'copy' },
      ],
    },
    { shapes: [{ id: 'why', type: 'note', text: 'Why', place: { side, of } }] },
  )
  const before = await board.shapes()
  expect((await board.draw(TIDY)).lints).toEqual([])
  const after = await board.shapes()
  expect(after.data.w).toBeLessThan(before.data.w)
  expect(gaps(after.why, after[of])).toEqual(gaps(before.why, before[of]))
})

test('diagrams that stood side by side keep their order', async () => {
  const { board, byText } = await sketched(
    ...[box('A', 0, 60), box('B', 20, 300), loose(90, 150, 10, 140)],
    ...[box('C', 700, 0), box('D', 730, 280), loose(790, 90, 20, 180)],
  )
  await board.draw(TIDY)
  const { A, C } = await byText()
  expect(A.x).toBeLessThan(C.x)
})
