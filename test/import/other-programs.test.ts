import { readFileSync } from 'node:fs'
import { crc32, deflateRawSync } from 'node:zlib'
import LZString from 'lz-string'
import { describe, expect, test } from 'vitest'
import { unpackLzString } from '../../canvas/importers/excalidraw/lz-string.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { type Board, newBoard } from '../support/board.ts'
import { json, refusal } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'

const fixture = (name: string) => readFileSync(fromRoot(`test/fixtures/imports/${name}`), 'utf8')
const send = (board: Board, query: string, body: string | Buffer) =>
  board.request('POST', `/import?name=${query}`, body)
async function imported(query: string, body: string | Buffer = fixture(query.split('&')[0])) {
  const board = await newBoard()
  const reply = await json(send(board, query, body))
  return { board, reply, shapes: await board.shapes(), arrows: Object.values(await board.arrows()) }
}
const endsOf = (arrows) => arrows.map(({ from, to }) => `${from} > ${to}`).toSorted()

const [EXCALIDRAW, DRAWIO] = [fixture('shop.excalidraw'), fixture('shop.drawio')]
const packed = (xml: string) => deflateRawSync(encodeURIComponent(xml)).toString('base64')
const PACKED = DRAWIO.replace(/<mxGraphModel>.*?<\/mxGraphModel>/gs, packed)
function inPng(xml: string) {
  const chunk = Buffer.from(`....tEXtmxfile\0${encodeURIComponent(xml)}....`)
  chunk.writeUInt32BE(chunk.length - 12)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  const png = pngOf(4, 4)
  return Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)])
}
const obsidian = (fence: string, body: string) =>
  `---\nexcalidraw-plugin: parsed\n---\n## Drawing\n\`\`\`${fence}\n${body}\n\`\`\`\n%%`

test.each([
  ['shop.excalidraw', EXCALIDRAW],
  ['shop.excalidraw.md', obsidian('json', EXCALIDRAW)],
  [
    'shop.md',
    obsidian('compressed-json', LZString.compressToBase64(EXCALIDRAW).replace(/.{256}/g, '$&\r\n\r\n')),
  ],
  ['shop.drawio', DRAWIO],
  ['shop.xml', Buffer.from(`\ufeff${PACKED}`, 'utf16le')],
  [
    'shop.drawio.svg',
    `<svg content="${PACKED.replaceAll('"', '&quot;').replaceAll('<', '&lt;')}"><g/></svg>`,
  ],
  ['shop.drawio.png', inPng(DRAWIO)],
  ['shop.canvas', fixture('shop.canvas')],
])('%s keeps its arrangement, its frame and its attached arrow', async (name, body) => {
  const { shapes, arrows, reply } = await imported(name, body)
  expect(shapes).toMatchObject({
    api: { text: 'API', x: 0, y: 0, w: 160, h: 80, color: 'red' },
    'crème-数据': { text: 'Crème 数据', x: 400, y: 0, in: 'data' },
    data: { type: 'frame', x: 380, y: -40 },
  })
  expect(arrows).toMatchObject([{ from: 'api', to: 'crème-数据', text: 'reads' }])
  expect(reply.notes).toEqual([expect.stringMatching(/^1 .* left out$/)])
})

test("draw.io's pages, stencils and lists become pages, icons and entities", async () => {
  const { shapes, board } = await imported('shop.drawio')
  const records = await board.records()
  expect([shapes.api, shapes.resize].map(({ page }) => records[page].name)).toEqual(['Shop', 'Cloud'])
  expect(shapes).toMatchObject({
    resize: { icon: 'aws/lambda' },
    users: { type: 'entity', rows: ['id: int'] },
  })
})

test('what would unpack to too much is refused, as is a file that is cut short', async () => {
  const board = await newBoard()
  const bomb = `<mxfile><diagram>${deflateRawSync(Buffer.alloc(40e6, 97)).toString('base64')}</diagram></mxfile>`
  expect(await refusal(send(board, 'a.drawio', bomb))).toMatchObject({ code: 'too_large' })
  for (const name of ['shop.drawio', 'shop.excalidraw', 'shop.canvas', 'shop.dot'])
    expect(await refusal(send(board, name, fixture(name).slice(0, 300)))).toMatchObject({ code: 'bad_file' })
  expect(await board.shapes()).toEqual({})
})

test('lz-string is unpacked as its own library packs it', () => {
  for (const text of ['a', 'aaaaaaaaaaaaaaaaaaaa', '数a据b数a据b🙂', DRAWIO])
    expect(unpackLzString(LZString.compressToBase64(text).replaceAll('=', ''))).toBe(text)
})

test.each(['excalidraw', 'drawio'])('a board comes back from its %s export', async (format) => {
  const board = await newBoard({
    shapes: [
      { id: 'data', type: 'frame', text: 'Data' },
      { id: 'db', type: 'cylinder', text: 'DB', in: 'data', icon: 'postgres', color: 'blue' },
      { id: 'a-b-c', text: 'a <b> & "c"', link: 'https://shop.invalid/?a=1&b=2', dash: 'dashed' },
      { id: 'users', type: 'entity', text: 'Users', rows: ['id int PK', 'name text'] },
      { id: 'image', type: 'image', src: dataUrlOf(pngOf(80, 60)) },
    ],
    arrows: [
      { from: 'a-b-c', to: 'db', text: 'reads', head: 'hollow-triangle' },
      { from: 'users', to: 'db' },
    ],
  })
  const { shapes, arrows } = await imported(`a.${format}`, await board.export(format as never))
  for (const { id, type, text, x, y, w, h, in: frame, icon, link, rows } of Object.values(
    await board.shapes(),
  ))
    expect(shapes[id]).toMatchObject(
      JSON.parse(JSON.stringify({ type, text, x, y, w, h, in: frame, icon, link, rows })),
    )
  expect([Object.keys(shapes).length, shapes.db.color, shapes['a-b-c'].dash]).toEqual([5, 'blue', 'dashed'])
  expect(endsOf(arrows)).toEqual(['a-b-c > db', 'users > db'])
  expect(arrows.find(({ text }) => text)).toMatchObject({ text: 'reads', head: 'hollow-triangle' })
})

test("tldraw's snapshots are read, and an empty Page 1 is not left behind", async () => {
  const drawn = await newBoard({ page: 'Plan', shapes: [{ id: 'a', text: 'A' }] })
  const { schema, records } = JSON.parse(String(await drawn.export('tldr')))
  const document = { store: Object.fromEntries(records.map((record) => [record.id, record])), schema }
  for (const saved of [{ document, session: {} }, document]) {
    const { board, shapes } = await imported('saved.json', JSON.stringify(saved))
    const pages = Object.values(await board.records()).filter(({ typeName }) => typeName === 'page')
    expect([shapes.a.text, pages.map(({ name }) => name)]).toEqual(['A', ['Plan']])
  }
})

test('a format that we do not read says so', async () => {
  const { reply, board } = await imported('flow.d2', 'a -> b')
  expect(reply.notes).toEqual([expect.stringContaining('does not read D2')])
  expect((await refusal(send(board, 'flow.d2&kind=diagram', 'a -> b'))).detail).toContain('is D2')
})

describe('a source', () => {
  test('in Graphviz has its clusters, records and tables, and is revised in place', async () => {
    const { board, shapes, arrows } = await imported('shop.dot&diagram=g')
    expect(shapes).toMatchObject({
      'g.db': { type: 'cylinder', text: 'Orders DB', in: 'g.cluster_data', color: 'light-blue' },
      'g.row': { text: 'Order', rows: ['id', 'total'] },
      'g.user': { text: 'User', rows: ['e&mail'] },
    })
    expect(endsOf(arrows)).toEqual([
      'g.api > g.db',
      'g.api > g.row',
      'g.app > g.api',
      'g.user > g.web',
      'g.web > g.api',
    ])
    expect(arrows.find(({ to }) => to === 'g.api')!.text).toBe('calls\n"v2"')
    const revised = await board.draw({
      diagram: 'g',
      mermaid: fixture('shop.dot').replace('web, app', 'web'),
    })
    expect([revised.created, revised.removed.toSorted()]).toEqual([[], ['g.app', 'g.app>g.api']])
  })

  test('in SQL has feet on its keys', async () => {
    const { shapes, arrows, reply } = await imported(
      'shop.sql&kind=diagram',
      fixture('shop.sql').replaceAll('\n', '\r'),
    )
    expect(
      Object.values(shapes)
        .map(({ text, rows }) => [text, ...rows])
        .toSorted(),
    ).toEqual([
      ['order items', 'id serial PK', 'user_id integer FK', 'parent_id integer FK', 'price numeric(8,2)'],
      ['users', 'id integer PK', 'email character varying(80) UK', 'token text'],
    ])
    expect(arrows.find(({ to }) => to === 'shop.users')).toMatchObject({
      fromAt: 'user_id',
      toAt: 'id',
      tail: 'zero-many',
      head: 'one',
    })
    expect(reply.notes).toEqual(['shop: 1 function left out'])
  })

  test.each([
    [
      'compose.yaml',
      ['d.api > d.db', 'd.web > d.api'],
      { 'd.db': { icon: 'logos/postgresql', in: 'd.network back' } },
    ],
    [
      'cluster.yaml',
      [
        'd.deployment/server > d.secret/keys',
        'd.ingress/edge > d.service/api',
        'd.service/api > d.deployment/server',
      ],
      { 'd.deployment/server': { icon: 'k8s/deployment' } },
    ],
  ])('in %s has its dependencies, and none of its secrets', async (name, ends, some) => {
    const { board, shapes, arrows, reply } = await imported(`${name}&kind=diagram&diagram=d`)
    expect(endsOf(arrows)).toEqual(ends)
    expect(shapes).toMatchObject(some)
    const broken = await refusal(send(board, `${name}&kind=diagram`, `${fixture(name)}\n\tkey: "hunter2`))
    expect(JSON.stringify([await board.records(), reply, broken])).not.toContain('hunter2')
  })
})

test("draw.io's lanes keep their names, and its messages stay level", async () => {
  const cell = (id, style, parent, [x, y, w, h], value = '') =>
    `<mxCell id="${id}" value="${value}" style="${style}" vertex="1" parent="${parent}"><mxGeometry x="${x}" y="${y}" width="${w}" height="${h}" as="geometry"/></mxCell>`
  const { shapes, board } = await imported(
    'a.drawio',
    `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
    ${cell('pool', 'shape=table;childLayout=tableLayout;startSize=40', 1, [0, 0, 400, 160], 'Order')}
    ${cell('lane', 'shape=tableRow;horizontal=0;startSize=40', 'pool', [0, 40, 400, 120], 'Sales')}
    ${cell('phase', 'swimlane;startSize=0', 'lane', [40, 0, 360, 120])}
    ${cell('step', '', 'phase', [20, 20, 100, 60], 'Quote')}
    ${cell('a', 'shape=umlLifeline', 1, [0, 300, 100, 400], 'A')}${cell('b', 'shape=umlLifeline', 1, [300, 300, 100, 400], 'B')}
    <mxCell id="m" edge="1" parent="1" source="a" target="b"><mxGeometry as="geometry"><Array as="points"><mxPoint x="200" y="380"/></Array></mxGeometry></mxCell>
    </root></mxGraphModel>`,
  )
  expect(shapes.sales).toMatchObject({ text: 'Sales', x: 0, w: 40 })
  const ends = Object.values(await board.records()).filter(({ typeName }) => typeName === 'binding')
  expect(ends.map(({ props }) => Math.round(props.normalizedAnchor.y * 360))).toEqual([40, 40])
})
