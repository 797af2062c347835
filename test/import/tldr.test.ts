import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { encode } from 'fast-png'
import { AssetRecordType, getIndices, parseTldrawJsonFile } from 'tldraw'
import { expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { request } from '../support/http.ts'
import { dataUrlOf, pictureOf } from '../support/images.ts'
import { bindingRecord, PAGE, pageRecord, shapeRecord } from '../support/records.ts'
import { expectSound } from '../support/soundness.ts'
import { importInto, refusalOf } from './support.ts'

const fileOf = (...records) => ({
  tldrawFileFormatVersion: 1,
  schema: schema.serialize(),
  records: [{ ...pageRecord('Sketch', 'a1'), id: PAGE }, ...records],
})

const PAIR = fileOf(
  shapeRecord('geo', { id: 'shape:a', text: 'A', x: 40, y: 60 }),
  shapeRecord('geo', { id: 'shape:b', text: 'B', x: 400, y: 60, index: 'a2' }),
  shapeRecord('arrow', { id: 'shape:link', index: 'a3' }),
  bindingRecord('shape:link', 'shape:a', 'start'),
  bindingRecord('shape:link', 'shape:b', 'end'),
)

const pagesOf = async (board) =>
  Object.values(await board.records())
    .filter(({ typeName }) => typeName === 'page')
    .map(({ name }) => name)
    .toSorted()

function imageFile(src: string) {
  const props = { src, w: 100, h: 100, name: 'photo.png', mimeType: 'image/png', isAnimated: false }
  const asset = AssetRecordType.create({ id: 'asset:photo', type: 'image', props })
  return fileOf(asset, shapeRecord('image', { props: { assetId: asset.id } }))
}

test('an empty board takes a drawing as it is', async () => {
  const board = await newBoard()
  expect(await importInto(board, 'a.tldr', PAIR)).toMatchObject({ repairs: [], removed: [] })
  expect(await board.shapes()).toMatchObject({ a: { x: 40, y: 60, text: 'A' }, b: { x: 400 } })
  expect((await board.arrows()).link).toMatchObject({ from: 'a', to: 'b' })
  expect(await pagesOf(board)).toEqual(['Sketch'])
  await expectSound(board)
})

test('ids with half a surrogate pair are made whole, and stay apart and connected', async () => {
  const board = await newBoard()
  const file = JSON.parse(
    JSON.stringify(PAIR).replaceAll('shape:a"', 'shape:x\\ud83d"').replaceAll('shape:b"', 'shape:x\\ud83e"'),
  )
  expect((await importInto(board, 'a.tldr', file)).repairs).toEqual([
    expect.stringContaining('2 ids with half'),
  ])
  expect(await board.shapes()).toMatchObject({ xd83d: { text: 'A' }, xd83e: { text: 'B' } })
  expect((await board.arrows()).link).toMatchObject({ from: 'xd83d', to: 'xd83e' })
  await expectSound(board)
})

test('a drawing goes beside what is there, each time, and a taken id gets a number', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0, { text: 'Mine' })] })
  const mine = (await board.records())['shape:a']
  await importInto(board, 'a.tldr', PAIR)
  const reply = await importInto(board, 'a.tldr', PAIR)
  expect([...reply.repairs, ...reply.notes].join()).toContain('a → a-3')
  expect((await board.records())['shape:a']).toEqual(mine)
  expect(await board.arrows()).toMatchObject({
    link: { from: 'a-2', to: 'b' },
    'link-2': { from: 'a-3', to: 'b-2' },
  })
  const row = Object.values(await board.shapes()).toSorted((p, q) => p.x - q.x)
  expect(row.map(({ id }) => id)).toEqual(['a', 'a-2', 'b', 'a-3', 'b-2'])
  expect(row.slice(1).filter(({ x }, i) => x < row[i].x + row[i].w)).toEqual([])
  await expectSound(board)
})

test('further pages become new ones, under names of their own', async () => {
  const page = pageRecord('Details')
  const file = fileOf(page, shapeRecord('geo'), shapeRecord('note', { parentId: page.id, text: 'Aside' }))
  const board = await newBoard()
  await importInto(board, 'a.tldr', file)
  await importInto(board, 'a.tldr', file)
  expect(await pagesOf(board)).toEqual(['Details', 'Details 2', 'Sketch'])
  expect((await board.listing({ page: 'Details 2' })).shapes).toMatchObject([{ text: 'Aside' }])
  await expectSound(board)
})

test('a file of an old schema is migrated, and exported opens in stock tldraw', async () => {
  const board = await newBoard()
  await importInto(board, 'old.tldr', readFileSync(fromRoot('test/fixtures/old-schema.tldr')))
  expect(await board.shapes()).toMatchObject({ old: { type: 'rectangle', text: 'Plain text' } })
  expect((await board.arrows()).pointer).toMatchObject({ to: 'old', text: 'Look' })
  expect(parseTldrawJsonFile({ json: String(await board.export('tldr')), schema }).ok).toBe(true)
})

test('a 5 MB embedded image is stored apart, and the board opens afterwards', async () => {
  const png = Buffer.from(
    encode(
      { width: 1320, height: 1320, channels: 3, data: randomBytes(1320 * 1320 * 3) },
      { zlib: { level: 0 } },
    ),
  )
  const board = await newBoard()
  await importInto(board, 'a.tldr', imageFile(dataUrlOf(png)))
  await board.evict()
  const { src } = (await board.records())['asset:photo'].props
  expect(png.equals(Buffer.from(await (await request('GET', src)).arrayBuffer()))).toBe(true)
  expect(pictureOf(await board.export('png')).width).toBeGreaterThan(100)
})

test('an image that the file lacks is a placeholder, and is reported', async () => {
  const { repairs } = await importInto(await newBoard(), 'a.tldr', imageFile('asset:123'))
  expect(repairs).toEqual(['the image "photo.png" is not in the file → an empty placeholder'])
})

test("what a program left out takes tldraw's defaults", async () => {
  const bare = (id, index) => ({
    id,
    typeName: 'shape',
    type: 'geo',
    parentId: PAGE,
    index,
    x: 0,
    y: 0,
    props: { w: 80, h: 50 },
  })
  const board = await newBoard()
  const { repairs } = await importInto(board, 'a.tldr', fileOf(bare('shape:a', 'a9'), bare('shape:b', 'a10')))
  expect(repairs.join()).toContain("tldraw's defaults")
  const { 'shape:a': a, 'shape:b': b } = await board.records()
  expect(a.props).toMatchObject({ w: 80, color: 'black' })
  expect(a.index < b.index).toBe(true)
})

test('a lost parent and a loose binding are mended', async () => {
  const file = fileOf(
    shapeRecord('arrow', { id: 'shape:link', parentId: 'shape:gone' }),
    bindingRecord('shape:link', 'shape:gone', 'end'),
  )
  const board = await newBoard()
  expect((await importInto(board, 'a.tldr', file)).repairs).toHaveLength(2)
  await expectSound(board)
})

const frame = (id, parentId) => shapeRecord('frame', { id: `shape:${id}`, parentId })
const many = (length, make) => getIndices(length).slice(0, length).map(make)
const ahead = { ...PAIR.schema, sequences: { ...PAIR.schema.sequences, 'com.tldraw.shape.geo': 999 } }

test.each([
  ['cut short', JSON.stringify(PAIR).slice(0, -40), 'cut short'],
  ['that is other JSON', { type: 'excalidraw', elements: [] }, 'not a tldraw drawing'],
  ['that is null', 'null', 'not a tldraw drawing'],
  ['from v1', { name: 'Old', document: { id: 'doc', version: 15.5, pages: {} } }, 'tldraw v1'],
  ['of a newer format', { ...PAIR, tldrawFileFormatVersion: 2 }, 'newer tldraw'],
  ['of a newer schema', { ...PAIR, schema: ahead }, 'newer tldraw'],
  ['with a bad value', fileOf({ ...shapeRecord('geo'), x: 'left' }), 'Expected number'],
  ['with a custom shape', fileOf({ ...shapeRecord('geo'), type: 'kanban' }), 'kanban'],
  ['with frames in each other', fileOf(frame('a', 'shape:b'), frame('b', 'shape:a')), 'inside itself'],
  [
    'nested too deep',
    fileOf(...many(LIMITS.nesting + 2, (_, i) => frame(i, i ? `shape:${i - 1}` : PAGE))),
    `${LIMITS.nesting} deep`,
  ],
  [
    'with too many pages',
    fileOf(...many(LIMITS.pages, (_, i) => pageRecord(`P${i}`))),
    `${LIMITS.pages} pages`,
  ],
])('a file %s is refused with the cause, and changes nothing', async (_, file, cause) => {
  expect((await refusalOf('a.tldr', file)).detail).toContain(cause)
})

test('rich text that tldraw lets through and then trips on is refused as damage', async () => {
  const file = JSON.parse(String(await (await newBoard({ shapes: [{ id: 'a', text: 'A' }] })).export('tldr')))
  file.records.find(({ id }) => id === 'shape:a').props.richText.content = [null]
  const response = await (await newBoard()).request('POST', '/import?name=a.tldr', file)
  expect(await response.json()).toMatchObject({
    code: 'bad_file',
    detail: expect.stringContaining('damaged'),
  })
})

test('a rectangle whose card is damaged stays a rectangle, and the reply says so', async () => {
  const file = fileOf(shapeRecord('geo', { id: 'shape:a', meta: { drawroomCard: { type: 'markdown' } } }))
  const { repairs } = await importInto(await newBoard(), 'a.tldr', file)
  expect(repairs).toEqual([expect.stringContaining('"shape:a" is damaged')])
})

test('a file past the limit on size is refused', async () => {
  const response = await (
    await newBoard()
  ).request('POST', '/import?name=a.tldr', `{"a":"${'x'.repeat(LIMITS.drawingRecordsBytes + 1)}"}`)
  expect(await response.json()).toMatchObject({ status: 413, detail: expect.stringContaining('30 MB') })
})
