import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, json, refusal, request } from '../support/http.ts'
import { dataUrlOf, pictureOf, pngOf } from '../support/images.ts'
import { shapeRecord } from '../support/records.ts'
import { openTab } from '../support/tab.ts'
import { many, naming, past } from './support.ts'

test.each(
  [
    ['requestBytes', 413, past(LIMITS.requestBytes), megabytes(LIMITS.requestBytes)],
    ['batchShapes', 413, { shapes: many(LIMITS.batchShapes + 1, () => ({})) }],
    [
      'batchShapes',
      413,
      { shapes: many(LIMITS.batchShapes, (i) => ({ id: `s${i}` })), arrows: [{ from: 's0', to: 's1' }] },
    ],
    ['textLength', 413, { shapes: [{ id: 'a', text: past(LIMITS.textLength) }] }],
    ['idLength', 413, { shapes: [{ id: past(LIMITS.idLength) }] }],

    ['titleLength', 413, { page: past(LIMITS.titleLength) }],
    ['nameLength', 413, { as: past(LIMITS.nameLength) }],
    ['keyLength', 413, { key: past(LIMITS.keyLength) }],
    ['points', 413, { shapes: [{ id: 'a', points: many(LIMITS.points + 1, (x) => ({ x, y: 0 })) }] }],
    ['coordinate', 400, { shapes: [box('a', LIMITS.coordinate + 1, 0)] }],
    ['size', 400, { shapes: [{ id: 'a', w: LIMITS.size + 1 }] }],
    [
      'nesting',
      413,
      { shapes: many(LIMITS.nesting + 2, (i) => ({ id: `f${i}`, type: 'frame', in: i ? `f${i - 1}` : '' })) },
    ],
    [
      'layoutShapes',
      413,
      {
        shapes: many(LIMITS.layoutShapes + 1, (i) => ({ id: `s${i}` })),
        arrows: many(LIMITS.layoutShapes, (i) => ({ from: `s${i}`, to: `s${i + 1}` })),
      },
    ],
  ].map(([limit, status, call, words = LIMITS[limit]]) => ({ limit, status, call, words })),
)('a draw past $limit is refused, with the limit', async ({ status, call, words }) => {
  const board = await newBoard()
  expect(await board.refuses(call)).toMatchObject({ status, detail: naming(words) })
  expect(await board.clock()).toBe(0)
})

test.each([
  [
    'a text',
    {
      shapes: ['rectangle', 'diamond', 'note', 'text', 'frame'].map((type) => ({
        id: type,
        type,
        text: 'a line of words, 語句 '.repeat(LIMITS.textLength / 20),
      })),
    },
  ],
  [
    'one word',
    {
      shapes: ['rectangle', 'note', 'text'].map((type) => ({
        id: type,
        type,
        text: 'x'.repeat(LIMITS.textLength),
      })),
    },
  ],
  [
    'ids',
    {
      shapes: ['語', '🚀'].map((mark) => ({ id: mark.repeat(LIMITS.idLength / mark.length) })),
      arrows: [{ from: '語'.repeat(64), to: '🚀'.repeat(32) }],
    },
  ],
  [
    'points',
    {
      shapes: ['line', 'pen'].map((type) => ({
        id: type,
        type,
        points: many(LIMITS.points, (x) => ({ x: x / 3, y: (x % 7) / 3 })),
      })),
    },
  ],
  [
    'a size',
    {
      shapes: [
        { id: 'a', x: -LIMITS.coordinate, y: 0, w: LIMITS.size, h: LIMITS.size },
        { id: 'b', place: { side: 'left', of: 'a' } },
      ],
    },
  ],
  [
    'nesting',
    { shapes: many(LIMITS.nesting + 1, (i) => ({ id: `f${i}`, type: 'frame', in: i ? `f${i - 1}` : '' })) },
  ],
])('%s at the limit is drawn, read and pictured', async (_name, call) => {
  const board = await newBoard(call)
  expect((await board.listing()).shapes).toHaveLength(call.shapes.length)
  expect((await board.read('scene', { detail: 'full' })).status).toBe(200)
  expect((await board.read('look')).status).toBe(200)
})

test('a full page refuses one more shape, from a call or a tab, until there is room', async () => {
  const board = await newBoard({
    shapes: many(LIMITS.pageShapes, (i) => box(`s${i}`, 200 * (i % 60), 200 * Math.floor(i / 60))),
  })
  const more = { shapes: [box('more', -500, 0)] }
  expect(await board.refuses(more)).toMatchObject({ status: 413, detail: naming(LIMITS.pageShapes) })
  const tab = await openTab(board)
  const refused = shapeRecord('geo')
  await tab.push([refused])
  await expect.poll(() => tab.notices).toMatchObject([{ detail: naming(LIMITS.pageShapes) }])
  await expect.poll(() => tab.store.has(refused.id)).toBe(false)
  expect((await board.draw({ ...more, remove: ['s0'] })).created).toEqual(['more'])
  expect((await board.draw({ page: 'Next', shapes: [{ id: 'next' }] })).created).toEqual(['next'])

  // The board is now too large to be copied whole, so the studio asks for both pages in turn.
  const chain = await board.draw({
    page: 'Next',
    shapes: [{ id: 'a' }, { id: 'b' }, { id: 's1', text: 'Far' }, { id: 'next', text: 'Near' }],
    arrows: [
      { from: 'next', to: 'a' },
      { from: 'a', to: 'b' },
    ],
  })
  expect([chain.created, chain.updated.toSorted(), chain.lints]).toEqual([
    ['a', 'b', 'next>a', 'a>b'],
    ['next', 's1'],
    [],
  ])
  expect((await (await board.duplicate()).listing()).shapes).toEqual((await board.listing()).shapes)
})

test('a full board refuses to grow, and can still be moved about and emptied', async () => {
  const board = await newBoard()
  const tab = await openTab(board)
  const meta = { note: 'x'.repeat(LIMITS.recordBytes - 2000) }
  const heavy = many(LIMITS.boardBytes / LIMITS.recordBytes + 1, (i) =>
    shapeRecord('geo', { x: 200 * i, meta }),
  )
  for (let from = 0; from < heavy.length; from += 12) await tab.push(heavy.slice(from, from + 12))
  await expect.poll(() => tab.notices).toMatchObject([{ detail: naming(megabytes(LIMITS.boardBytes)) }])
  const more = {
    shapes: many(10, (i) => box(`s${i}`, 0, 500, { text: 'word '.repeat(LIMITS.textLength / 5) })),
  }
  expect(await board.refuses(more)).toMatchObject({
    status: 413,
    detail: naming(megabytes(LIMITS.boardBytes)),
  })
  await tab.push([{ ...heavy[0], y: 123.456 }], [heavy[1].id])
  expect(tab.records()[heavy[0].id].y).toBe(123.456)
  expect((await board.draw(more)).created).toHaveLength(10)
})

test('a PNG has bars for text that is too small to read, and an SVG has the words', async () => {
  const text = { id: 'a', type: 'text', x: 0, y: 0, size: 'xl', text: 'Hello there' }
  const [words, others] = await Promise.all(
    ['Hello there', 'there Hello'].map((each) => newBoard({ shapes: [{ ...text, text: each }] })),
  )
  const isSame = async (scale: number) =>
    (await words.export('png', { view: `0,0,${LIMITS.picturePixels / scale},100` })).equals(
      await others.export('png', { view: `0,0,${LIMITS.picturePixels / scale},100` }),
    )
  expect([await isSame(0.1), await isSame(0.05)]).toEqual([false, true])
  expect(pictureOf(await words.export('png', { view: '0,0,31360,100' })).at(5, 1)).not.toEqual([
    249, 250, 251,
  ])
  expect(String(await words.export('svg', { view: '0,0,31360,100' }))).toContain('Hello there')
})

test('a page past the limit is refused', async () => {
  const board = await newBoard(...many(LIMITS.pages - 1, (i) => ({ page: `P${i}` })))
  expect(await board.refuses({ page: 'More' })).toMatchObject({ status: 413, detail: naming(LIMITS.pages) })
})

test("a title, an agent's name and a person's name past the limit are refused", async () => {
  const name = past(LIMITS.nameLength)
  expect([
    await refusal(request('POST', '/api/boards', { title: past(LIMITS.titleLength) })),
    await refusal(request('GET', '/api/boards', undefined, agent(name))),
    await refusal(request('POST', '/api/session', { name })),
  ]).toMatchObject(
    [LIMITS.titleLength, LIMITS.nameLength, LIMITS.nameLength].map((limit) => ({
      status: 413,
      detail: naming(limit),
    })),
  )
})

test.runIf(process.env.ALL_LIMITS)(
  'an upload past the limit is refused, and so is a file that would embed too many',
  async () => {
    const board = await newBoard()
    const padded = (bytes: number) => Buffer.concat([pngOf(4, 4), randomBytes(bytes - 1000)])
    expect(await refusal(board.request('POST', '/uploads', padded(LIMITS.uploadBytes + 1000)))).toMatchObject(
      {
        status: 413,
        detail: naming(megabytes(LIMITS.uploadBytes)),
      },
    )
    for (const id of ['a', 'b', 'c']) {
      const { src } = await json(board.request('POST', '/uploads', padded(LIMITS.uploadBytes)))
      await board.draw({ shapes: [{ id, src, w: 200 }] })
    }
    expect(await refusal(board.read('export', { format: 'tldr' }))).toMatchObject({
      status: 413,
      detail: naming(megabytes(LIMITS.embeddedBytes)),
    })
    expect(String(await board.export('svg')).match(/Image not shown/g)).toHaveLength(1)
    expect((await board.read('look')).status).toBe(200)
  },
)

test('a PNG past the limit is refused, with the scale that fits', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0, { w: 2936, h: 2936 })] })
  expect(await refusal(board.read('export', { scale: 4 }))).toMatchObject({
    status: 413,
    field: 'scale',
    detail: naming(`${LIMITS.exportMegapixels} megapixels at most. The most for this picture is 0.94`),
  })
})

test('an image of too many pixels is a placeholder in a PNG', async () => {
  const huge = pngOf(4, 4)
  for (const offset of [16, 20]) huge.writeUInt32BE(Math.sqrt(LIMITS.imageMegapixels * 1e6) + 1, offset)
  const sized = (src: string) => newBoard({ shapes: [box('a', 0, 0, { src })] })
  const [board, linked] = [await sized(dataUrlOf(huge)), await sized('https://example.invalid/a.png')]
  expect((await board.export('png')).equals(await linked.export('png'))).toBe(true)
})

test.each(['excalidraw', 'drawio'])(
  'a file for %s past its limit of shapes is refused, and a part of it is not',
  async (format) => {
    const board = await newBoard()
    const points = many(LIMITS.points, (x) => ({ x: x / 3, y: (x % 7) / 3 }))
    await board.draw({ shapes: many(24, (i) => ({ id: `s${i}`, type: 'pen', points })) })
    expect(await refusal(board.read('export', { format }))).toMatchObject({
      status: 413,
      detail: naming(megabytes(LIMITS.foreignBytes)),
    })
    expect((await board.read('export', { format, ids: 's0' })).status).toBe(200)
  },
)
