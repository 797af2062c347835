import { randomBytes } from 'node:crypto'
import { AssetRecordType } from 'tldraw'
import { expect, test } from 'vitest'
import { toTldr } from '../../canvas/formats/tldr.ts'
import { schema } from '../../canvas/schema.ts'
import { newBoard } from '../support/board.ts'
import { refusal } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { bindingRecord, pageRecord, shapeRecord } from '../support/records.ts'
import { openTab } from '../support/tab.ts'
import { importInto } from './support.ts'

/** Three pages of 2.4 MB each, which are read apart, and are more than a socket's buffers hold. */
const pages = ['a1', 'a2', 'a3'].map((index) => pageRecord(index, index))
const RECORDS = pages.flatMap(({ id: parentId, name }, page) => [
  shapeRecord('frame', { id: `shape:frame-${name}`, parentId }),
  shapeRecord('arrow', { id: `shape:link-${name}`, parentId, index: 'a2' }),
  bindingRecord(`shape:link-${name}`, `shape:${page}-0`, 'end'),
  ...Array.from({ length: 6 }, (_, i) =>
    shapeRecord('geo', {
      id: `shape:${page}-${i}`,
      parentId: `shape:frame-${name}`,
      meta: { note: randomBytes(200_000).toString('hex') },
    }),
  ),
])
const byId = (records) =>
  Object.fromEntries(
    records.filter(({ typeName }) => /shape|binding/.test(typeName)).map((each) => [each.id, each]),
  )

test('a large file is imported whole, and an export is of one moment however the board is edited meanwhile', async () => {
  const board = await newBoard()
  const file = toTldr([...pages, ...RECORDS].toSorted((a, b) => a.id.localeCompare(b.id)))
  expect(await importInto(board, 'a.tldr', file, { replace: true })).toMatchObject({ repairs: [] })
  const tab = await openTab(board)

  const response = await board.read('export', { format: 'tldr' })
  // These are last in the file.
  await tab.push(
    [
      { ...tab.records()['shape:frame-a3'], x: 70 },
      shapeRecord('geo', { id: 'shape:new', parentId: pages[0].id }),
    ],
    ['shape:link-a3'],
  )
  expect(byId((await response.json()).records)).toEqual(byId(RECORDS))
})

test('a file of unstated length is imported, and its key stands for its bytes', async () => {
  const board = await newBoard()
  const send = (text: string) =>
    fetch(`${board.server.origin}${board.path}/import?name=a.tldr`, {
      method: 'POST',
      headers: { 'idempotency-key': 'k' },
      body: new Blob([
        toTldr([pages[0], shapeRecord('geo', { id: 'shape:a', parentId: pages[0].id, text })]),
      ]).stream(),
      duplex: 'half',
    })
  expect(await (await send('One')).json()).toEqual(await (await send('One')).json())
  expect(await refusal(send('Two'))).toMatchObject({ code: 'key_reused' })
  expect(Object.values(await board.shapes())).toMatchObject([{ text: 'One' }])
})

test('a large file that is damaged near its start is refused with the cause', async () => {
  const response = (await newBoard()).request(
    'POST',
    '/import?name=a.tldr',
    `{"records":[}${' '.repeat(5e6)}`,
  )
  expect(await refusal(response)).toMatchObject({
    code: 'bad_file',
    detail: expect.stringContaining('not whole JSON'),
  })
})

test.each([
  ['whole', '', []],
  ['damaged', '*', ['the image "a.png" is damaged → an empty placeholder']],
])("a saved snapshot's large image that is %s is read as it arrives", async (_state, flaw, repairs) => {
  const png = Buffer.concat([pngOf(4, 4), randomBytes(500_000)])
  const props = {
    name: 'a.png',
    w: 4,
    h: 4,
    mimeType: 'image/png',
    isAnimated: false,
    src: dataUrlOf(png).replace(/.{9}$/, `${flaw}$&`),
  }
  const records = [
    pages[0],
    AssetRecordType.create({ id: 'asset:a', type: 'image', props }),
    shapeRecord('image', { parentId: pages[0].id, props: { assetId: 'asset:a' } }),
  ]
  const document = {
    store: Object.fromEntries(records.map((each) => [each.id, each])),
    schema: schema.serialize(),
  }
  const board = await newBoard()
  expect((await importInto(board, 'a.json', { document, session: {} })).repairs).toEqual(repairs)
  expect(String(await board.export('tldr')).includes(dataUrlOf(png))).toBe(!flaw)
})
