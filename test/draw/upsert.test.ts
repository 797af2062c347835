import { describe, expect, test } from 'vitest'
import { overlaps } from '../../shapes/geometry.ts'
import { CARD_TYPES } from '../../protocol/cards.ts'
import { SHAPE_TYPES } from '../../protocol/vocabulary.ts'
import { newBoard } from '../support/board.ts'
import { ARCHITECTURE } from '../support/fixtures.ts'
import { box, placeOf } from '../support/geometry.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { expectSound } from '../support/soundness.ts'

const src = dataUrlOf(pngOf(80, 40))
const points = [
  { x: 10, y: 20 },
  { x: 110, y: 60 },
  { x: 50, y: 140 },
]
/** A card's text is content of its kind, which test/cards draws. */
const TYPES = SHAPE_TYPES.filter((type) => !CARD_TYPES.includes(type))
const NEEDS = {
  line: { points },
  pen: { points },
  image: { src },
  path: { d: 'M0 0Q80 -60 160 0T160 90Z' },
  icon: { icon: 'lock' },
}
const three = [box('a', 0, 0), box('b', 300, 130), box('c', 420, 400)]

test('every type is drawn, and reads back as that type', async () => {
  const board = await newBoard({
    shapes: [
      ...TYPES.map((type) => ({ id: type, type, text: `A ${type}`, ...NEEDS[type] })),
      { id: 'one', in: 'group' },
      { id: 'two', in: 'group' },
    ],
  })
  const shapes = await board.shapes()
  for (const type of TYPES) {
    const text = ['line', 'pen', 'group'].includes(type) ? '' : `A ${type}`
    expect(shapes[type]).toMatchObject({ type, text })
    expect(Math.min(shapes[type].w, shapes[type].h)).toBeGreaterThan(0)
  }
  await expectSound(board)
})

test('a known id is updated in the fields given, and in no others', async () => {
  const board = await newBoard({ shapes: [box('a', 10, 20, { type: 'ellipse', text: 'A', color: 'red' })] })
  const before = (await board.shapes()).a
  expect(await board.draw({ shapes: [{ id: 'a', x: 500 }] })).toMatchObject({ created: [], updated: ['a'] })
  expect((await board.shapes()).a).toEqual({ ...before, x: 500 })
  await board.draw({ shapes: [{ id: 'a', text: '' }] })
  expect((await board.shapes()).a).toEqual({ ...before, x: 500, text: '' })
})

test('a shape can change its type, and keeps its text, its place and its arrows', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0, { text: 'Hi' }), box('b', 600, 0)],
    arrows: [{ from: 'a', to: 'b' }],
  })
  for (const type of ['diamond', 'note', 'text', 'rectangle']) {
    await board.draw({ shapes: [{ id: 'a', type }] })
    expect((await board.shapes()).a).toMatchObject({ type, text: 'Hi', x: 0, y: 0 })
    expect((await board.arrows())['a>b']).toMatchObject({ from: 'a', to: 'b' })
  }
  await expectSound(board)
})

test.each([
  'ünï çödé',
  'a b',
  'a)b"c',
  '__proto__',
  'shape:x',
  '🚀',
  'abcdefghijklmnopqrstu',
  '~0041',
  'a,b',
])('the id %s reads back as it was given', async (id) => {
  const board = await newBoard({ shapes: [{ id, text: 'One' }] }, { shapes: [{ id, text: 'Two' }] })
  expect((await board.listing()).shapes).toMatchObject([{ id, text: 'Two' }])
  expect(await board.text({ ids: [id] })).toContain('"Two"')
  expect((await board.draw({ remove: [id] })).removed).toEqual([id])
})

describe('a call that is sent twice changes nothing the second time', () => {
  const frame = { id: 'f', type: 'frame', text: 'F' }
  const CALLS = {
    'the reference job': ARCHITECTURE.draw,
    'text in every kind': {
      shapes: ['rectangle', 'diamond', 'note', 'text', 'frame'].map((type) => ({
        id: type,
        type,
        text: 'Is this long sentence wrapped?  Twice?\r\nAnd a second line ',
      })),
    },
    'sizes too small for their text': {
      shapes: [
        { id: 'a', text: 'Payment Gateway', w: 40, h: 20 },
        { id: 'b', type: 'ellipse', text: 'Payment Gateway Two', w: 60 },
        { id: 'c', type: 'note', text: 'Note', w: 300 },
        { id: 'd', type: 'text', text: 'Some words that wrap', w: 90 },
      ],
    },
    'a frame too small for its shapes': {
      shapes: [
        { ...frame, x: 0, y: 0, w: 50, h: 50 },
        { id: 'a', in: 'f' },
        { id: 'b', in: 'f' },
      ],
    },
    'a positioned frame whose shape lies outside it': {
      shapes: [{ ...frame, x: 0, y: 0, w: 300, h: 300 }, box('a', -200, -200, { in: 'f' })],
    },
    'shapes with no ids': { shapes: [{ text: 'One' }, { text: 'Two' }] },
    place: {
      shapes: [
        { id: 'a', text: 'A' },
        ...['below', 'below', 'below', 'right', 'left', 'above'].map((side, i) => ({
          id: `n${i}`,
          type: 'note',
          place: { side, of: 'a' },
        })),
      ],
    },
    'place in a frame': {
      shapes: [
        frame,
        { id: 'a', in: 'f' },
        { id: 'b', in: 'f' },
        { id: 'n', place: { side: 'below', of: 'a' } },
      ],
      arrows: [{ from: 'a', to: 'b' }],
    },
    groups: {
      shapes: [
        { id: 'g', type: 'group' },
        { id: 'a', in: 'g' },
        { id: 'b', in: 'g' },
      ],
      arrows: [{ from: 'a', to: 'b', text: 'go' }],
    },
    'a positioned group': {
      shapes: [
        { id: 'g', type: 'group', x: 500, y: 500 },
        { id: 'a', in: 'g' },
        { id: 'b', in: 'g' },
      ],
    },
    ...Object.fromEntries(
      [
        { op: 'align', to: 'center' },
        { op: 'distribute', to: 'horizontal' },
        { op: 'stack', to: 'vertical' },
        { op: 'pack' },
        { op: 'order', to: 'front' },
        { op: 'order', to: 'back' },
        { op: 'tidy' },
      ].flatMap((how) =>
        Object.entries({ positioned: three, 'laid out': three.map(({ id }) => ({ id })) }).map(
          ([kind, shapes]) => [
            `arrange ${Object.values(how).join(' ')}, ${kind}`,
            { shapes, arrows: [{ from: 'a', to: 'b' }], arrange: [{ ...how, ids: ['c', 'a', 'b'] }] },
          ],
        ),
      ),
    ),
    images: {
      shapes: [
        { id: 'a', src },
        { id: 'b', src, w: 300 },
        { id: 'c', src: 'https://example.invalid/c.png' },
      ],
    },
    points: {
      shapes: [
        { id: 'a', type: 'line', points },
        { id: 'b', type: 'pen', points },
        { id: 'c', type: 'pen', points, x: 400, y: 400, w: 300 },
        { id: 'd', type: 'line', x: 0, y: 900, w: 300 },
      ],
    },
    rotation: {
      shapes: [
        box('a', 0, 0, { rotation: 30 }),
        { id: 'b', text: 'B', rotation: -45 },
        { id: 'c', type: 'line', points, rotation: 90 },
        { id: 'd', type: 'note', x: 900, y: 0, rotation: 360 },
      ],
      arrows: [{ from: 'a', to: 'b' }],
    },
    'twin arrows and a loop': {
      shapes: three,
      arrows: [
        { from: 'a', to: 'b' },
        { from: 'a', to: 'b', kind: 'curved' },
        { from: 'c', to: 'c' },
      ],
    },
    'a new page': { page: 'Second', shapes: three },
    'a removal': { shapes: three, remove: ['gone'] },
  }

  test.each(Object.entries(CALLS))('%s', async (_name, call) => {
    const board = await newBoard()
    const { clock } = await board.draw(call)
    expect(await board.draw(call)).toMatchObject({ created: [], updated: [], removed: [], moved: [], clock })
  })
})

test('the reference job is drawn with nothing to tidy, and a revision leaves the rest in place', async () => {
  const board = await newBoard()
  expect(await board.draw(ARCHITECTURE.draw)).toMatchObject({ lints: [], repairs: [] })
  const before = await board.shapes()
  const { created, removed, moved, lints } = await board.draw(ARCHITECTURE.revise)
  expect({ created, removed, lints }).toEqual({
    created: ['cache', 'orders>cache', 'cache>ordersdb'],
    removed: ['orders>ordersdb'],
    lints: [],
  })
  const after = await board.shapes()
  const stayers = Object.values(before).filter(
    (shape) => shape.in && shape.id !== 'auth' && !moved.includes(shape.id) && !moved.includes(shape.in),
  )
  expect(stayers.map(({ id }) => placeOf(after[id]))).toEqual(stayers.map(placeOf))
  await expectSound(board)
})

test('new shapes with no position keep off those that are there', async () => {
  const board = await newBoard({ shapes: three }, { shapes: [{ id: 'd' }, { id: 'e', type: 'note' }] })
  const { shapes } = await board.listing()
  expect(shapes.filter((one) => shapes.some((other) => other !== one && overlaps(one, other)))).toEqual([])
})

test('a box too small for its text grows, and the reply gives the size and flags the overlap', async () => {
  const board = await newBoard()
  const { repairs, lints } = await board.draw({
    shapes: [
      { id: 'pay', text: 'Payment Gateway', x: 0, y: 0, w: 98, h: 40 },
      { id: 'next', x: 0, y: 50, w: 98, h: 40 },
    ],
  })
  const { w, h } = (await board.shapes()).pay
  expect(h).toBeGreaterThan(50)
  expect(repairs).toEqual([`pay grew to ${w}x${h} to fit its text`])
  expect(lints).toEqual(['overlap: next and pay'])
})

test.each(['db.internal:5432', 'a_very_long_identifier_that_has_no_place_to_break'])(
  'an unsized box splits no word of %s',
  async (text) => {
    const board = await newBoard()
    expect((await board.draw({ shapes: [{ id: 'a', text }] })).lints).toEqual([])
    expect(String(await board.export('svg'))).toContain(`>${text}</text>`)
  },
)

test('a line is where its points are, and an image keeps its proportions', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'line', points },
      { id: 'image', src, x: 500, y: 0, w: 200 },
    ],
  })
  const { line, image } = await board.shapes()
  expect(placeOf(line)).toEqual([10, 20, 100, 120])
  expect(placeOf(image)).toEqual([500, 0, 200, 100])
})

test('a turned shape is positioned, and read, by its bounds', async () => {
  const board = await newBoard({ shapes: [box('a', 40, 50, { rotation: 90 })] })
  expect(placeOf((await board.shapes()).a)).toEqual([40, 50, 60, 100])
  expect(await board.text()).toContain('rotation=90')
})

test('an id that is both removed and drawn is replaced', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0, { text: 'Old', color: 'red' })] })
  await board.draw({ remove: ['a'], shapes: [{ id: 'a', type: 'frame' }] })
  expect((await board.shapes()).a).toMatchObject({ type: 'frame', text: '' })
  await expectSound(board)
})

describe('pages', () => {
  test('a page is made if it is missing, and found by its name or its id', async () => {
    const board = await newBoard({ page: 'Notes', shapes: [{ id: 'a' }] })
    const { id } = (await board.listing()).pages[1]
    await board.draw({ page: id, shapes: [{ id: 'b' }] })
    await board.draw({ page: 'notes', shapes: [{ id: 'c' }] })
    await board.draw({ shapes: [{ id: 'first' }] })
    const { pages, shapes } = await board.listing({ page: 'Notes' })
    expect(pages).toHaveLength(2)
    expect(shapes.map((shape) => shape.id)).toEqual(['a', 'b', 'c'])
  })

  test('by default a call draws on the page of the shapes that it refers to', async () => {
    const board = await newBoard(
      { page: 'Notes', shapes: [{ id: 'a' }, { id: 'z' }] },
      { shapes: [{ id: 'b' }], arrows: [{ from: 'a', to: 'b' }] },
    )
    const { a, b } = await board.shapes()
    expect(b.page).toBe(a.page)
  })

  test('an arrow cannot join two pages', async () => {
    const board = await newBoard({ shapes: [{ id: 'a' }] }, { page: 'Other', shapes: [{ id: 'b' }] })
    expect(await board.refuses({ arrows: [{ from: 'a', to: 'b' }] })).toMatchObject({
      status: 400,
      field: 'arrows[0]',
    })
  })

  test('a shape cannot be taken to another page, away from its arrows', async () => {
    const board = await newBoard(
      { shapes: three, arrows: [{ from: 'a', to: 'b' }] },
      { page: 'Other', shapes: [{ id: 'f', type: 'frame' }] },
    )
    expect(await board.refuses({ shapes: [{ id: 'a', in: 'f' }] })).toMatchObject({
      status: 400,
      field: 'shapes[0].in',
    })
  })

  test('a known shape stays on its page whichever the call names, and the reply says so', async () => {
    const board = await newBoard({ shapes: [{ id: 'a' }] })
    const { notes } = await board.draw({ page: 'Other', shapes: [{ id: 'a', text: 'Changed' }] })
    expect(notes).toEqual([expect.stringMatching(/^a: .*another page/)])
  })
})
