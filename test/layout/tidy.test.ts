import { expect, test } from 'vitest'
import { center, contains } from '../../canvas/geometry.ts'
import { newBoard } from '../support/board.ts'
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
