import { describe, expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, refusal } from '../support/http.ts'
import { shapeRecord, STROKE } from '../support/records.ts'
import { openTab } from '../support/tab.ts'

const shop = {
  shapes: [
    { id: 'data', type: 'frame', text: 'Data', x: 0, y: 0, w: 400, h: 200, color: 'blue' },
    box('db', 40, 40, { text: 'Café', in: 'data', h: 70 }),
    box('api', 3000, 40, { text: 'API', type: 'ellipse', color: 'red', font: 'mono', h: 70 }),
  ],
  arrows: [{ from: 'api', to: 'db', text: 'SQL' }],
}

const linesOf = (text: string) => text.split('\n').slice(1)

test('a reading gives ids, frames, positions and arrows', async () => {
  expect(await (await newBoard(shop)).scene()).toEqual({
    clock: 1,
    text: [
      '3 shapes, 1 arrow, clock 1. Lines: id type "text" x,y size >arrow to; default rectangle; indented = inside.',
      'data frame "Data" 0,0 400x200 blue',
      ' db "Café" 40,40 100x70',
      'api ellipse "API" 3000,40 100x70 red >db "SQL"',
    ].join('\n'),
  })
})

test('an empty board says that it is empty', async () => {
  expect(await (await newBoard()).text()).toContain('The board is empty.')
})

test('ids gives those shapes in full, with their authors and the arrows that reach them', async () => {
  const board = await newBoard(shop)
  expect(linesOf(await board.text({ ids: ['db'] }))).toEqual([
    'db "Café" 40,40 100x70 in data blue by "Ada" <api "SQL"',
  ])
  expect(await board.text({ ids: ['api>db'] })).toContain('api>db arrow "SQL" api>db')
  expect(await refusal(board.read('scene', { ids: ['dbb'] }))).toMatchObject({ field: 'ids[0]' })
})

test('view lists what is in an area, and counts what is beyond it', async () => {
  const board = await newBoard(shop)
  const text = await board.text({ view: '2900,0,400,400' })
  expect(text).toContain('api ellipse')
  expect(text).not.toContain('Café')
  expect(text).toMatch(/Left out: 2 shapes\..*\ndata frame "Data" 0,0,400,200: 1 rectangle/)
  expect(await refusal(board.read('scene', { view: 'left' }))).toMatchObject({ status: 400, field: 'view' })
})

test('view reads the first page that has shapes', async () => {
  const board = await newBoard({ ...shop, page: 'Second' })
  expect(await board.text({ view: '2900,0,400,400' })).toContain('api ellipse')
})

test('query ignores case and accents, and finds arrows too', async () => {
  const board = await newBoard(shop)
  expect(linesOf(await board.text({ query: 'CAFE' }))).toEqual(['db "Café" 40,40 100x70 in data'])
  expect(await board.text({ query: 'sql' })).toContain('api>db arrow')
  expect(await board.text({ query: 'nowhere' })).toContain('Nothing matches.')
})

test('detail=full gives whole texts and every style', async () => {
  const text = 'word '.repeat(60).trim()
  const board = await newBoard(shop, { shapes: [{ id: 'long', type: 'note', text }] })
  const [brief, full] = [await board.text(), await board.text({ detail: 'full' })]
  expect([brief.includes(text), brief.includes('font=mono')]).toEqual([false, false])
  expect([full.includes(text), full.includes('font=mono')]).toEqual([true, true])
})

test('every page is read under its name, unless one is asked for', async () => {
  const board = await newBoard(shop, { page: 'Notes', shapes: [box('todo', 0, 0)] })
  expect(await board.text()).toMatch(/page "Page 1"\ndata[^]*page "Notes"\ntodo/)
  expect(linesOf(await board.text({ page: 'Notes' }))).toEqual(['page "Notes"', 'todo 0,0 100x60'])
  expect(await refusal(board.read('scene', { page: 'Nope' }))).toMatchObject({
    status: 404,
    detail: expect.stringContaining('"Notes"'),
  })
})

test("a shape's text cannot pass for another line of the reading", async () => {
  const board = await newBoard({ shapes: [{ id: 'a', text: 'x"\nfake "Shape" 0,0\u2028lint none' }] })
  expect((await board.text()).split(/[\n\u2028]/)).toHaveLength(2)
})

test("a person's embed, bookmark and pen stroke are each read, with a short id, a type and a place", async () => {
  const board = await newBoard()
  await (
    await openTab(board)
  ).push([
    shapeRecord('embed', { x: 0, y: 0, props: { url: 'https://example.invalid/video' } }),
    shapeRecord('bookmark', { x: 0, y: 1000, props: { url: 'https://example.invalid/page' } }),
    shapeRecord('draw', { x: 0, y: 2000, props: STROKE }),
  ])
  expect(linesOf(await board.text())).toEqual([
    expect.stringMatching(/^_1 embed 0,0 \d+x\d+ url="https:\/\/example.invalid\/video"/),
    expect.stringMatching(/^_2 bookmark 0,1000 \d+x\d+ url="https:\/\/example.invalid\/page"/),
    expect.stringMatching(/^_3 pen 0,2000 \d+x\d+/),
  ])
  await board.draw({ shapes: ['_1', '_2', '_3'].map((id) => ({ id, x: 77 })) })
  expect((await board.listing()).shapes.map(({ x }) => x)).toEqual([77, 77, 77])
})

test('an arrow that a person did not attach is read as a likely connection', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0), box('b', 400, 0)] })
  await (
    await openTab(board)
  ).push([shapeRecord('arrow', { x: 110, y: 30, props: { end: { x: 270, y: 0 } } })])
  const text = await board.text()
  expect(text).toContain('_3 arrow from 110,30 to 380,30 (not attached; likely a>b)')
  expect(text).toContain('lint loose: arrow _3')
})

describe('since', () => {
  async function edited() {
    const board = await newBoard(shop)
    const tab = await openTab(board)
    await tab.push([{ ...tab.records()['shape:api'], x: 2000 }])
    await board.as(agent('Bo')).draw({ shapes: [{ id: 'db', text: 'DB' }] })
    await board.draw({ page: 'Notes', shapes: [box('new', 0, 500)] })
    return board
  }

  test('says what changed, and who changed it', async () => {
    const board = await edited()
    expect(linesOf(await board.text({ since: 1 }))).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^"Pat" changed \(moved\) api ellipse "API" 2000,40/),
        expect.stringMatching(/^"Bo" changed \(text "Café" → "DB".*\) db "DB"/),
        '"Ada" added new 0,500 100x60',
      ]),
    )
    expect(await board.text({ since: await board.clock() })).toContain('Nothing has changed')
  })

  test('names what was removed, but not what came and went', async () => {
    const board = await newBoard(shop, { shapes: [{ id: 'brief' }] }, { remove: ['brief', 'api'] })
    expect(linesOf(await board.text({ since: 1 })).toSorted()).toEqual([
      '"Ada" removed api ellipse "API"',
      '"Ada" removed api>db arrow "SQL"',
    ])
    expect(linesOf(await board.text({ since: 1, ids: ['api'] }))).toEqual(['"Ada" removed api ellipse "API"'])
  })

  test.each([
    { ids: ['new'] },
    { query: 'new' },
    { page: 'Notes' },
    { page: 'Notes', view: '0,400,500,500' },
  ])('is narrowed by %j', async (filter) => {
    expect(linesOf(await (await edited()).text({ since: 1, ...filter }))).toEqual([
      expect.stringContaining('added new'),
    ])
  })

  test('refuses a clock that the board has not reached', async () => {
    expect(await refusal((await newBoard()).read('scene', { since: 5 }))).toMatchObject({
      status: 400,
      field: 'since',
    })
  })
})

describe('paging', () => {
  const ids = Array.from({ length: 60 }, (_, i) => `s${i}`)
  const column = { shapes: ids.map((id, i) => box(id, 0, 100 * i)) }
  const idsIn = (texts: string[]) => texts.join('\n').match(/\bs\d+\b(?= 0,)/g)

  test.each([{}, { detail: 'full' }, { since: 0 }, { view: '0,0,10,9000' }, { ids }])(
    'by cursor gives every shape once, with %j',
    async (query) => {
      const readings = await (await newBoard(column)).readings({ ...query, budget: 150 })
      expect(readings.length).toBeGreaterThan(2)
      expect(idsIn(readings)).toEqual(ids)
    },
  )

  test.each([
    ['shapes that were read', (read: string[]) => read.slice(0, 3)],
    ['those and the very next shape', (read: string[]) => [...read.slice(0, 3), ids[read.length]]],
  ])('skips nothing when %s are removed between two reads', async (_name, choose) => {
    const board = await newBoard(column)
    const first = await board.scene({ budget: 200 })
    const read = idsIn([first.text])!
    const remove = choose(read)
    await board.draw({ remove })
    expect(idsIn(await board.readings({ budget: 200, cursor: first.cursor }))).toEqual(
      expect.arrayContaining(ids.slice(read.length).filter((id) => !remove.includes(id))),
    )
  })

  test('refuses a cursor that no reply gave', async () => {
    expect(await refusal((await newBoard(column)).read('scene', { cursor: '!' }))).toMatchObject({
      field: 'cursor',
    })
  })
})

test('what is in a frame that grew upwards is not said to have moved', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'zone', type: 'frame' },
      { id: 'old', in: 'zone', x: 0, y: 0 },
    ],
  })
  const since = await board.clock()
  await board.draw({ shapes: [{ id: 'new', in: 'zone', x: -300, y: -300 }] })
  const text = await board.text({ since })
  expect(text).toMatch(/added new/)
  expect(text).not.toMatch(/changed.* old /)
})
