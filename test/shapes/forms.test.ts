import { createTLSchema, parseTldrawJsonFile } from 'tldraw'
import { expect, test } from 'vitest'
import { contrastOf } from '../../cards/contrast.ts'
import { COLORS } from '../../protocol/vocabulary.ts'
import { overlaps } from '../../shapes/geometry.ts'
import { run } from '../layout/drawn.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json } from '../support/http.ts'
import { dataUrlOf, pictureOf, pngOf } from '../support/images.ts'
import { connect } from '../support/mcp.ts'
import { lineOf, textsIn } from './support.ts'

const EVERYTHING = {
  shapes: [
    { id: 'vpc', type: 'frame', text: 'VPC', sub: '10.0.0.0/16', icon: 'vpc', dash: 'dashed', fill: 'none' },
    {
      id: 'db',
      type: 'cylinder',
      rich: '**Orders** in `eu`',
      sub: 'Postgres 16',
      icon: 'postgres',
      in: 'vpc',
    },
    { id: 'users', text: 'users', rows: ['id uuid PK', 'name text'] },
    { id: 'key', type: 'legend', rows: ['blue Ours', 'lock: Private'] },
    { id: 'leaf', d: 'M900 900Q940 840 1000 900Z' },
  ],
  arrows: [
    {
      from: 'db',
      to: 'users',
      toAt: 'id',
      head: 'zero-many',
      tail: 'one',
      headText: '0..*',
      via: [{ x: -200, y: -200 }],
    },
  ],
}

test('all that is added reads back under its own name, in shapes and in scene', async () => {
  const board = await newBoard(EVERYTHING)
  expect(await board.shapes()).toMatchObject({
    vpc: { sub: '10.0.0.0/16', icon: 'aws/virtual-private-cloud', dash: 'dashed', fill: 'none' },
    db: {
      type: 'cylinder',
      text: 'Orders in eu',
      rich: '**Orders** in `eu`',
      sub: 'Postgres 16',
      icon: 'logos/postgresql',
    },
    users: { type: 'entity', text: 'users', rows: ['id uuid PK', 'name text'] },
    key: { type: 'legend', text: 'Legend', rows: ['blue Ours', 'lock: Private'] },
    leaf: { type: 'path', d: EVERYTHING.shapes[4].d, x: 900, y: 870, w: 100, h: 30 },
  })
  expect((await board.arrows())['db>users']).toMatchObject(EVERYTHING.arrows[0])
  const scene = await board.text({ detail: 'full' })
  for (const part of [
    'sub "Postgres 16"',
    'icon=logos/postgresql',
    'rows ["id uuid PK" "name text"]',
    'via -200,-200',
    'toAt=id',
  ])
    expect(scene).toContain(part)
  expect(await board.text({ query: 'uuid' })).toContain('users entity')
  expect(await board.draw(EVERYTHING)).toMatchObject({ created: [], updated: [] })
})

test('stock tldraw opens it all, shows every word, and a round trip through it loses nothing', async () => {
  const board = await newBoard(EVERYTHING)
  const stock = parseTldrawJsonFile({
    json: String(await board.export('tldr')),
    schema: createTLSchema(),
  }).value
  expect(JSON.stringify(stock.get('shape:users').props.richText)).toContain('name text')
  expect(JSON.stringify(stock.get('shape:db').props.richText)).toContain('Postgres 16')
  const saved = { tldrawFileFormatVersion: 1, schema: stock.schema.serialize(), records: stock.allRecords() }
  const copy = await newBoard()
  await json(copy.request('POST', '/import?name=a.tldr', JSON.stringify(saved)))
  expect(String(await copy.export('svg'))).toBe(String(await board.export('svg')))
})

test('a form or a head lapses when stock tldraw gives the shape another, and damaged details are ignored', async () => {
  const board = await newBoard(EVERYTHING)
  await run(
    board,
    `editor.updateShapes([
      { id: 'db', type: 'geo', props: { geo: 'star' }, meta: { icon: '../../secret' } },
      { id: 'leaf', type: 'geo', meta: { d: 'nonsense' } },
      { id: 'db>users', type: 'arrow', props: { arrowheadEnd: 'square' }, meta: { bends: { points: 7 }, headText: {} } },
    ])`,
  )
  const { shapes, arrows } = await board.listing()
  expect(shapes.find(({ id }) => id === 'db')).toEqual(
    expect.not.objectContaining({ icon: expect.anything() }),
  )
  expect(shapes.find(({ id }) => id === 'db').type).toBe('star')
  expect(arrows).toEqual([expect.not.objectContaining({ via: expect.anything() })])
  expect(arrows[0]).toMatchObject({ head: 'square', tail: 'one' })
  expect(String(await board.export('svg'))).not.toContain('stroke-dasharray="6 6"')
})

test('icons have loose names, and an unknown one is left out with three to try', async () => {
  const ids = {
    PostgreSQL: 'logos/postgresql',
    'aws-s3': 'aws/simple-storage-service',
    'AWS Lambda': 'aws/lambda',
    k8s: 'logos/kubernetes',
    'k8s pod': 'k8s/pod',
    'Cloud Run': 'gcp/cloud-run',
    'Azure Cosmos DB': 'azure/cosmos-db',
    github: 'logos/github',
    lock: 'lucide/lock',
    postgers: undefined,
  }
  const board = await newBoard()
  const { repairs } = await board.draw({
    shapes: Object.keys(ids).map((icon, i) => ({ id: `s${i}`, text: icon, icon })),
  })
  expect(Object.fromEntries((await board.listing()).shapes.map(({ text, icon }) => [text, icon]))).toEqual(
    ids,
  )
  expect(repairs).toEqual([expect.stringMatching(/"postgers" → left out. Try logos\/postgresql, \S+, \S+$/)])
  await board.draw({
    shapes: [
      { id: 's0', icon: '' },
      { id: 's1', icon: 'zzzqq' },
    ],
  })
  const { s0, s1 } = await board.shapes()
  expect([s0.icon, s1.icon]).toEqual([undefined, ids['aws-s3']])
})

test('an icon is in the PNG, and a black logo gets a plate on dark', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'fn', type: 'icon', icon: 'aws lambda', x: 0, y: 0 },
      { id: 'git', type: 'icon', icon: 'github', x: 200, y: 0 },
    ],
  })
  const pixel = async (theme, x, y) =>
    pictureOf(await board.export('png', { theme, scale: 1 })).at(x + 32, y + 32)
  expect(await pixel('light', 3, 3)).toEqual([237, 113, 0])
  expect(Math.min(...(await pixel('dark', 203, 32)))).toBeGreaterThan(200)
})

test('help searches icons, and the tool takes the fields that it leaves to help', async () => {
  const { text } = await connect()
  expect(await text('help', { topic: 'icons aws queue, kubernets' })).toMatch(
    /aws\/simple-queue-service.*\n.*logos\/kubernetes/,
  )
  expect(await text('help', { topic: 'postgres' })).toContain('logos/postgresql')
  const board = await newBoard()
  await text('draw', {
    board: board.id,
    shapes: [
      { id: 'a', text: 'A', rotation: 10, font: 'mono', align: 'end' },
      {
        id: 'b',
        type: 'line',
        points: [
          { x: 0, y: 300 },
          { x: 90, y: 390 },
        ],
      },
    ],
    arrows: [{ from: 'a', to: 'b', kind: 'curved', size: 'l', font: 'serif' }],
  })
  expect(await board.text({ detail: 'full' })).toMatch(/font=mono align=end rotation=10 >b size=l font=serif/)
})

test('a text stays literal, and the reply points to rich', async () => {
  const board = await newBoard()
  const { notes } = await board.draw({
    shapes: [
      { id: 'a', text: '**a**<br>b' },
      { id: 'b', rich: 'List<T> *b*<br>2 \\* 3' },
    ],
  })
  expect(notes).toEqual([expect.stringContaining('"rich"')])
  expect(await board.shapes()).toMatchObject({ a: { text: '**a**<br>b' }, b: { text: 'List<T> b\n2 * 3' } })
  const { rich } = (await board.shapes()).b
  expect(await board.draw({ shapes: [{ id: 'b', rich }] })).toMatchObject({ updated: [] })
})

test('a label, a second line and rows change apart, and none is lost when the type changes', async () => {
  const board = await newBoard({ shapes: [{ id: 'a', text: 'Two\nlines', sub: 'small', rows: ['id int'] }] })
  const after = async (change) => (
    await board.draw({ shapes: [{ id: 'a', ...change }] }),
    (await board.shapes()).a
  )
  expect(await after({ sub: 'less' })).toMatchObject({ text: 'Two\nlines', sub: 'less', rows: ['id int'] })
  expect(await after({ text: 'One' })).toMatchObject({ text: 'One', sub: 'less', rows: ['id int'] })
  const [title, sub] = await textsIn(board)
  expect(sub.size).toBeLessThan(title.size)
  expect(await after({ type: 'person' })).toMatchObject({ text: 'One\nid int', sub: 'less' })
  expect(await after({ type: 'entity' })).toMatchObject({ text: 'One', sub: 'less', rows: ['id int'] })
  expect(await after({ type: 'diamond', sub: '' })).toMatchObject({ text: 'One\nid int' })
  await after({ sub: 'again' })
  expect((await after({ type: 'note' })).text).toBe('One\nid int\nagain')
})

test.each(['light', 'dark'])('a label can be read on each strong fill, in %s', async (theme) => {
  const board = await newBoard({
    shapes: COLORS.map((color, i) => box(color, 200 * i, 0, { text: color, color, fill: 'fill' })),
  })
  const pairs = [
    ...String(await board.export('svg', { theme })).matchAll(/<path fill="(#\w+)".*?<g fill="(#\w+)"><text/g),
  ]
  expect(pairs).toHaveLength(COLORS.length)
  for (const [, fill, label] of pairs) expect(contrastOf(fill, label)).toBeGreaterThanOrEqual(4.5)
})

test("a shape takes each frame's colour as it moves, unless its own was chosen", async () => {
  const inBlue = (id, more = {}) => ({ id, text: id, in: 'blue', ...more })
  const board = await newBoard({
    shapes: [
      ...['blue', 'green'].map((color) => ({ id: color, type: 'frame', text: color, color })),
      inBlue('box'),
      inBlue('note', { type: 'note' }),
      inBlue('same', { color: 'blue' }),
      inBlue('other', { color: 'green' }),
    ],
  })
  const ids = ['box', 'note', 'same', 'other']
  const colorsIn = async (frame: string) => {
    await board.draw({ shapes: ids.map((id) => ({ id, in: frame })) })
    const shapes = await board.shapes()
    return ids.map((id) => shapes[id].color).join(' ')
  }
  expect(await colorsIn('blue')).toBe('blue blue blue green')
  expect(await colorsIn('green')).toBe('green green blue green')
  expect(await colorsIn('')).toBe('black yellow blue green')
  const { green, box: out } = await board.shapes()
  expect(overlaps(green, out)).toBe(false)
})

test("an image's text is its caption, and drawing it again keeps its size", async () => {
  const image = { id: 'a', src: dataUrlOf(pngOf(200, 100)), text: 'Dawn' }
  const board = await newBoard({ shapes: [image] }, { shapes: [{ id: 'a', text: 'Dusk' }] })
  expect(await textsIn(board)).toMatchObject([{ text: 'Dusk', y: expect.toSatisfy((y) => y > 100) }])
  expect((await board.records())['shape:a'].props).toMatchObject({ w: 200, h: 100 })
})

test("an arrow stops at a form's own outline", async () => {
  const board = await newBoard({
    shapes: [box('from', 0, -300, { w: 40, h: 40 }), box('to', -140, 0, { type: 'package', w: 320, h: 100 })],
    arrows: [{ from: 'from', to: 'to', head: 'none', kind: 'straight' }],
  })
  // Right of the tab, the top is 18 pixels down.
  expect((await lineOf(board, 'from>to')).at(-1).y).toBeCloseTo(18, 0)
})

test.each([
  [{ id: 'p', d: 'M0 0 Q' }, 'shapes[0].d'],
  [{ id: 'p', type: 'path' }, 'shapes[0].d'],
  [{ id: 'p', rows: Array(201).fill('a') }, 'shapes[0].rows'],
])('%j is refused', async (shape, field) => {
  expect((await (await newBoard()).refuses({ shapes: [shape] })).detail).toContain(field)
})
