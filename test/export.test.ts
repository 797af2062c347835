import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { rgb } from 'd3-color'
import { decode, encode } from 'fast-png'
import { DOMParser } from 'linkedom'
import { createTLSchema, defaultShapeUtils, parseTldrawJsonFile } from 'tldraw'
import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../protocol/limits.ts'
import { OMISSIONS_HEADER } from '../protocol/omissions.ts'
import { THEME_NAMES, THEMES } from '../protocol/themes.ts'
import { COLORS, DASHES, FILLS, FONTS, HEADS } from '../protocol/vocabulary.ts'
import { fromRoot } from '../scripts/paths.ts'
import { newBoard } from './support/board.ts'
import { box } from './support/geometry.ts'
import { json, refusal } from './support/http.ts'
import { dataUrlOf, MAGENTA, pictureOf, pngOf } from './support/images.ts'
import { shapeRecord, STROKE } from './support/records.ts'
import { openTab } from './support/tab.ts'

const labelled = {
  shapes: [
    box('box', 0, 0, { text: 'Boxed', w: 160, h: 80 }),
    { id: 'note', type: 'note', text: 'Noted', x: 600, y: -60 },
    { id: 'text', type: 'text', text: 'Written', x: 0, y: 300 },
  ],
  arrows: [{ id: 'arrow', from: 'box', to: 'note', text: 'Pointed', kind: 'straight' }],
}
const WORDS = ['Boxed', 'Noted', 'Written', 'Pointed']

const parsed = (svg: Buffer) => new DOMParser().parseFromString(String(svg), 'image/svg+xml')
const textsOf = (svg: Buffer) =>
  [...parsed(svg).querySelectorAll('text')].map(({ textContent }) => textContent)

/** The records that tldraw's own reader makes of a file. */
function opened(file: Buffer) {
  const result = parseTldrawJsonFile({ json: String(file), schema: createTLSchema() })
  if (!result.ok) throw new Error(JSON.stringify(result.error))
  return Object.values(result.value.serialize('document'))
}
const idsIn = (file: Buffer) =>
  opened(file)
    .flatMap(({ id }) => /^shape:(.*)/.exec(id)?.[1] ?? [])
    .toSorted()

test('the texts of a box, an arrow, a note and a text are in the .tldr, the SVG and the PNG', async () => {
  const board = await newBoard(labelled)
  expect(textsOf(await board.export('svg')).toSorted()).toEqual(WORDS.toSorted())
  const file = JSON.stringify(opened(await board.export('tldr')))
  expect(WORDS.filter((word) => !file.includes(word))).toEqual([])

  // The same letters in another order fill the same space, so only drawn letters can change the picture.
  for (const [field, items] of Object.entries(labelled)) {
    for (const { id, text } of items) {
      const before = await board.export('png')
      await board.draw({ [field]: [{ id, text: text[0] + text[2] + text[1] + text.slice(3) }] })
      expect(before.equals(await board.export('png')), id).toBe(false)
    }
  }
})

test('an arrow is drawn up to its label, and not through it', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0), box('b', 600, 0)],
    arrows: [{ from: 'a', to: 'b', text: '_          _', kind: 'straight' }],
  })
  const { at, width, height } = pictureOf(await board.export('png', { scale: 1 }))
  expect(at(width / 2 - 7, height / 2)).toEqual(at(1, 1))
  for (const x of [200, width - 200]) expect(at(x, height / 2)[0]).toBeLessThan(100)
})

test('a selection has those shapes and the arrows between them; a page has its own', async () => {
  const board = await newBoard(labelled, { page: 'Other', shapes: [{ id: 'far', text: 'Far' }] })
  const ids = ['box', 'note']
  expect(textsOf(await board.export('svg', { ids })).toSorted()).toEqual(['Boxed', 'Noted', 'Pointed'])
  expect(textsOf(await board.export('svg', { page: 'Other' }))).toEqual(['Far'])
  expect(idsIn(await board.export('tldr', { ids }))).toEqual(['arrow', 'box', 'note'])
  expect(idsIn(await board.export('tldr', { page: 'Other' }))).toEqual(['far'])
  expect(idsIn(await board.export('tldr'))).toHaveLength(5)
  expect(pictureOf(await board.export('png', { ids: ['box'], scale: 1 }))).toMatchObject({
    width: 224,
    height: 144,
  })
  expect(await refusal(board.read('export', { ids: ['box', 'far'] }))).toMatchObject({
    status: 400,
    field: 'ids',
  })
})

test('a picture and an HTML page take any theme, and one that is unknown is refused with the list', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0)] })
  const { r, g, b } = rgb(THEMES.blueprint.canvas)
  const picture = pictureOf(await board.export('png', { theme: 'blueprint', scale: 1 }))
  expect([...picture.at(1, 1)].slice(0, 3)).toEqual([r, g, b])
  expect(String(await board.export('html', { theme: 'paper' }))).toContain(`--canvas: ${THEMES.paper.canvas}`)
  await expect(board.call('look', { theme: 'neon' })).rejects.toThrow(THEME_NAMES.join(', '))
})

test('white text on a light canvas has a dark outline', async () => {
  const board = await newBoard({ shapes: [{ type: 'text', text: 'Snow', color: 'white', size: 'xl' }] })
  const { r, g, b } = rgb(THEMES.light.ink)
  expect(pictureOf(await board.export('png', { scale: 1 })).count([r, g, b])).toBeGreaterThan(200)
})

test('the dark theme has dark paper and light ink', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0)] })
  const shades = async (theme: string) => {
    const { at } = pictureOf(await board.export('png', { theme, scale: 1 }))
    return [at(1, 1)[0], at(32, 60)[0]].map((red) => (red > 128 ? 'light' : 'dark'))
  }
  expect(await shades('light')).toEqual(['light', 'dark'])
  expect(await shades('dark')).toEqual(['dark', 'light'])
})

test.each(['png', 'svg', 'tldr'] as const)('an empty board exports as %s', async (format) => {
  const response = await (await newBoard()).read('export', { format })
  expect([response.status, (await response.arrayBuffer()).byteLength > 100]).toEqual([200, true])
})

test("every one of tldraw's shape types leaves a mark", async () => {
  const FIELDS = {
    draw: { props: STROKE },
    highlight: { props: STROKE },
    text: { text: 'Words' },
    arrow: { props: { end: { x: 100, y: 80 } } },
    embed: { props: { url: 'https://example.invalid/' } },
    bookmark: { props: { url: 'https://example.invalid/' } },
  }
  const types = defaultShapeUtils.map(({ type }) => type)
  const board = await newBoard()
  await (
    await openTab(board)
  ).push([
    ...types.map((type, i) => shapeRecord(type, { id: `shape:${type}`, x: 1000 * i, ...FIELDS[type] })),
    ...[0, 200].map((x) => shapeRecord('geo', { parentId: 'shape:group', x })),
  ])
  for (const type of types) {
    const { at, count, width, height } = pictureOf(await board.export('png', { ids: [type], scale: 1 }))
    expect(width * height - count(at(0, 0)), type).toBeGreaterThan(10)
    const isStandIn = String(await board.export('svg', { ids: [type] })).includes('stroke-dasharray="6 6"')
    expect(isStandIn, type).toBe(['image', 'video', 'embed', 'bookmark'].includes(type))
  }
  expect(idsIn(await board.export('tldr'))).toHaveLength(types.length + 2)
})

test.each(Object.entries({ color: COLORS, fill: FILLS, dash: DASHES, font: FONTS }))(
  'each %s looks different',
  async (style, values) => {
    const board = await newBoard({
      shapes: values.map((value, i) =>
        box(value, 300 * i, 0, { text: 'Ag', color: 'red', h: 80, [style]: value }),
      ),
    })
    const pictures = new Set()
    for (const value of values)
      pictures.add((await board.export('png', { ids: [value], scale: 1 })).toString('base64'))
    expect(pictures.size).toBe(values.length)
  },
)

test('each arrowhead looks different', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0), box('b', 300, 0)] })
  const pictures = new Set()
  // tldraw draws nothing for a pipe.
  const heads = HEADS.filter((head) => head !== 'pipe')
  for (const head of heads) {
    await board.draw({ arrows: [{ from: 'a', to: 'b', head }] })
    pictures.add((await board.export('png', { scale: 1 })).toString('base64'))
  }
  expect(pictures.size).toBe(heads.length)
})

test('an image is embedded in every format', async () => {
  const src = dataUrlOf(pngOf(40, 30))
  const board = await newBoard({ shapes: [{ id: 'a', src }] })
  expect(pictureOf(await board.export('png', { scale: 1 })).count(MAGENTA)).toBe(40 * 30)
  expect(String(await board.export('svg'))).toContain(src)
  expect(opened(await board.export('tldr'))).toContainEqual(
    expect.objectContaining({ props: expect.objectContaining({ src }) }),
  )
})

test('a linked image is a placeholder, and the server never fetches it', async () => {
  let requests = 0
  const silent = createServer(() => requests++).listen(0, '127.0.0.1')
  onTestFinished(() => void silent.close())
  await once(silent, 'listening')
  const board = await newBoard({
    shapes: [{ id: 'a', text: 'Logo', src: `http://127.0.0.1:${silent.address().port}/a.png` }],
  })
  expect(textsOf(await board.export('svg'))).toEqual(['Image not shown', 'Logo'])
  expect(pictureOf(await board.export('png')).width).toBeGreaterThan(320)
  expect(requests).toBe(0)
})

test('an image that is cut short does not cost the picture', async () => {
  const board = await newBoard({ shapes: [{ id: 'a', src: dataUrlOf(pngOf(40, 30).subarray(0, 50)) }] })
  expect(pictureOf(await board.export('png', { scale: 1 })).width).toBe(104)
})

test('hostile text stays text in an SVG', async () => {
  const hostile = '</text><script>alert(1)</script>&"]]>'
  const board = await newBoard({
    shapes: [
      { id: '"><script>', text: hostile, w: 900 },
      { id: 'f', type: 'frame', text: hostile, w: 900 },
      { id: 't', type: 'text', text: 'nul\0 half\ud800 \uffff' },
    ],
    arrows: [{ id: ')"><script>', from: '"><script>', to: 'f', text: '<b>' }],
  })
  const svg = await board.export('svg')
  expect(parsed(svg).querySelectorAll('script, b, foreignObject')).toHaveLength(0)
  expect(textsOf(svg).filter((text) => text === hostile)).toHaveLength(2)
  // The rasteriser's XML parser is strict.
  expect(pictureOf(await board.export('png')).width).toBeGreaterThan(900)
})

test("a board's title cannot break out of the file's headers", async () => {
  const board = await newBoard()
  await json(board.request('PATCH', '', { title: '../a"; x=é\'' }))
  const { headers } = await board.read('export', { format: 'svg' })
  expect(headers.get('content-disposition')).toBe("inline; filename*=UTF-8''..-a%22%3B%20x%3D%C3%A9%27.svg")
  expect(headers.get('content-security-policy')).toContain('sandbox')
})

test.each([
  ['wide', { x: LIMITS.coordinate, y: 0 }],
  ['tall', { x: 0, y: LIMITS.coordinate }],
])("a picture fits a model's vision, however %s the board", async (_name, { x, y }) => {
  const board = await newBoard({
    shapes: [box('a', 0, 0), box('b', x, y)],
    arrows: [{ from: 'a', to: 'b', text: 'far' }],
  })
  const { width, height } = pictureOf(await board.export('png'))
  expect(Math.max(width, height)).toBe(LIMITS.picturePixels)
})

test('a long diagram is exported at a legible size, and `look` keeps its own', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0, { h: 80 }), box('b', 9000, 0, { w: 100, h: 80 })] })
  expect(pictureOf(await board.export('png'))).toMatchObject({ width: 9164, height: 144 })
  expect(pictureOf(await (await board.read('look')).bytes()).width).toBe(LIMITS.picturePixels)
})

test('`shrink` lowers a scale that is too large', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0), box('b', 900_000, 0)] })
  expect(pictureOf(await board.export('png', { scale: 2, shrink: true })).width).toBe(LIMITS.exportSide)
})

test('a picture with no background is transparent', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0)] })
  const alphaOf = async (input) => decode(await board.export('png', { scale: 1, ...input })).data[3]
  expect([await alphaOf({}), await alphaOf({ background: false })]).toEqual([255, 0])
  expect(parsed(await board.export('svg', { background: false })).querySelector('svg > rect')).toBeNull()
})

test('a large image is scaled down by averaging, so its thin lines stay', async () => {
  const data = new Uint8Array(800 * 800).map((_, i) => (i % 8 === 0 ? 0 : 255))
  const src = dataUrlOf(Buffer.from(encode({ width: 800, height: 800, channels: 1, data })))
  const board = await newBoard({ shapes: [box('a', 0, 0, { src, w: 50, h: 50 })] })
  expect(pictureOf(await board.export('png', { scale: 1 })).at(57, 57)[0]).toBeCloseTo((255 * 7) / 8, -1)
})

test.each([
  ['text', '<text y="40" font-family="Arial">WORDS</text>'],
  [
    'HTML',
    '<foreignObject width="90" height="50"><p xmlns="http://www.w3.org/1999/xhtml">WORDS</p></foreignObject>',
  ],
])("an SVG image's %s is in a PNG, in any script", async (_name, label) => {
  const pictures = new Set()
  // A box for a missing letter would make two of these the same.
  const texts = ['', 'ab &lt;', 'ba &lt;', 'a கப', 'a பக']
  for (const words of texts) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="50">${label.replace('WORDS', words)}</svg>`
    const src = `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`
    const board = await newBoard({ shapes: [{ id: 'a', src }] })
    pictures.add((await board.export('png', { scale: 1 })).toString('base64'))
  }
  expect(pictures.size).toBe(texts.length)
})

test('the reply says what a picture lacks', async () => {
  const sign = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><text y="20">𓀀</text></svg>'
  const cut = readFileSync(fromRoot('test/fixtures/images/quarters.webp')).subarray(0, 40)
  const board = await newBoard({
    shapes: [
      { id: 'fine', text: 'ঠিক ✗' },
      { id: 'cut', src: `data:image/webp;base64,${cut.toString('base64')}` },
      { id: 'página', type: 'html', text: '<h1>Live</h1>' },
      { id: 'old', text: '𓀀' },
      { id: 'sign', src: `data:image/svg+xml;base64,${Buffer.from(sign).toString('base64')}` },
    ],
  })
  const headerFor = async (ids?) => (await board.read('export', { ids })).headers.get(OMISSIONS_HEADER)
  expect(await headerFor(['fine'])).toBeNull()
  expect(JSON.parse(await headerFor()).toSorted((a, b) => a.what.localeCompare(b.what))).toEqual([
    { what: expect.stringContaining('an image'), shapes: ['cut'] },
    { what: expect.stringContaining('no font'), shapes: ['old', 'sign'] },
    { what: expect.stringContaining('needs a browser'), shapes: ['página'] },
  ])
})

test('the reply counts the shapes that it has no room to name', async () => {
  const board = await newBoard()
  await board.draw({
    shapes: Array.from({ length: 13 }, (_, i) => ({ id: `s${i}`, text: '𓀀', x: 300 * i, y: 0 })),
  })
  const [{ shapes, more }] = JSON.parse((await board.read('export')).headers.get(OMISSIONS_HEADER))
  expect([shapes.length, more]).toEqual([10, 3])
})
