import { existsSync } from 'node:fs'
import { createTLSchema, parseTldrawJsonFile } from 'tldraw'
import { expect, test } from 'vitest'
import { CARD_TYPES } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { fromRoot } from '../../scripts/paths.ts'
import { importInto } from '../import/support.ts'
import { newBoard } from '../support/board.ts'
import { sample, SAMPLES, samples } from '../support/cards.ts'
import { box } from '../support/geometry.ts'
import { connect } from '../support/mcp.ts'
import { revertMigrationsAfter } from '../support/migrations.ts'
import { openTab } from '../support/tab.ts'
import { tokens } from '../support/tokens.ts'

const LONG = Array.from({ length: 1500 }, (_, i) => `Line ${i} of the "log", with é and 🚀`).join('\n')
const textOf = async (board, id) => (await board.call('getCard', { id })).text
const propsOf = (records) =>
  Object.fromEntries(
    Object.values(records).flatMap(({ id, typeName, type, props, meta }) =>
      typeName === 'shape' ? [[id, { type, props, meta }]] : [],
    ),
  )

test('every kind in the list has its folder', () => {
  expect(CARD_TYPES.filter((type) => !existsSync(fromRoot('cards', type, 'card.ts')))).toEqual([])
})

test('every kind syncs, takes an arrow, is summed up, is pictured, and is drawn once if it is sent twice', async () => {
  const board = await newBoard()
  const tab = await openTab(board)
  const input = { shapes: samples(), arrows: [{ from: 'markdown', to: 'code' }] }
  expect(await board.draw(input)).toMatchObject({ repairs: [], lints: [] })
  expect(await board.draw(input)).toMatchObject({ created: [], updated: [] })
  await tab.settled()
  expect(tab.records()).toEqual(await board.records())

  const [scene, svg] = [await board.text(), String(await board.export('svg'))]
  for (const [type, [, words]] of Object.entries(SAMPLES)) {
    expect(scene).toMatch(new RegExp(`^${type} ${type} ".+" \\d+,\\d+`, 'm'))
    expect(svg.replace(/<style.*?<\/style>/s, ''), type).toContain(words)
  }
  expect(scene).toContain('1 of 2 tasks done: Rollout')
  expect(scene).toMatch(/^markdown .* >code$/m)
  expect(svg).not.toContain('cannot be shown')
})

test('a card grows as it is added to, and moves what it would cover, until it is given a height', async () => {
  const board = await newBoard({
    shapes: [{ id: 'plan', type: 'markdown', text: 'One', x: 0, y: 0 }, box('below', 0, 160)],
  })
  const append = '\n\nMore'.repeat(8)
  expect(await board.draw({ shapes: [{ id: 'plan', append }] })).toMatchObject({
    updated: ['plan', 'below'],
    moved: ['below'],
    repairs: [],
    lints: [],
  })
  const { plan, below } = await board.shapes()
  expect([plan.text, plan.h]).toEqual([`One${append}`, 40 + 32 + 9 * 24 + 8 * 12])
  expect(below.y).toBeGreaterThan(plan.h)

  await board.draw({ shapes: [{ id: 'plan', h: 200 }] })
  await board.draw({ shapes: [{ id: 'plan', append }] })
  expect((await board.shapes()).plan.h).toBe(200)
  expect(String(await board.export('svg'))).toContain('More below')
})

test('an edit replaces one part, and rows are appended with or without a line break', async () => {
  const board = await newBoard({ shapes: samples(['markdown', 'table']) })
  await board.draw({ shapes: [{ id: 'markdown', edit: { old: '[ ] Consumer', new: '[x] $& Consumer' } }] })
  expect(await textOf(board, 'markdown')).toContain('- [x] Topic\n- [x] $& Consumer\n')
  for (const [old, why] of [
    ['[x]', 'more than once'],
    ['[ ]', 'not in the card'],
  ])
    expect((await board.refuses({ shapes: [{ id: 'markdown', edit: { old, new: '' } }] })).detail).toContain(
      why,
    )
  for (const append of ['\nRome,1', 'Bern,2'])
    expect((await board.draw({ shapes: [{ id: 'table', append }] })).repairs).toEqual([])
  expect(await textOf(board, 'table')).toMatch(/Lima,5\nRome,1\nBern,2\n?$/)
})

test('an append with a key is made once, and appends at once are all made', async () => {
  const board = await newBoard({ shapes: [{ id: 'log', type: 'code', text: '' }] })
  for (let i = 0; i < 2; i++)
    await board.draw({ shapes: [{ id: 'log', append: 'x' }] }, { 'idempotency-key': 'k' })
  await Promise.all([...'abcd'].map((append) => board.draw({ shapes: [{ id: 'log', append }] })))
  expect([...(await textOf(board, 'log'))].toSorted().join('')).toBe('abcdx')
})

test('a long text is outside the record, and is whole through an append, undo, a restart and a copy', async () => {
  const board = await newBoard({ shapes: [{ id: 'log', type: 'code', text: LONG }] })
  const { clock } = await board.draw({ shapes: [{ id: 'log', append: '\nThe end' }] })
  expect(JSON.stringify((await board.records())['shape:log']).length).toBeLessThan(1.3 * LIMITS.cardHead)
  expect(await textOf(board, 'log')).toBe(`${LONG}\nThe end`)
  await board.call('undo', { change: clock })
  await board.evict()
  expect(await textOf(await board.duplicate(), 'log')).toBe(LONG)
})

test.each([
  ['many lines', LONG],
  ['one line', '🚀 word'.repeat(6000)],
])('a card of %s that is read alone comes whole, in pages within the budget', async (_, text) => {
  const board = await newBoard({ shapes: [{ id: 'log', type: 'markdown', text }, { id: 'other' }] })
  const readings = await board.readings({ ids: ['log'] })
  const pages = readings.map((reading) =>
    reading
      .split('\n')
      .flatMap((line) => (line.startsWith('|') ? line.slice(1) : []))
      .join('\n'),
  )
  expect(
    pages.map((page, i) => page + (/Left out: \d+ characters\./.test(readings[i]) ? '\n' : '')).join(''),
  ).toBe(text)
  expect(Math.max(...readings.map((reading) => tokens(reading)))).toBeLessThanOrEqual(LIMITS.sceneTokens)
  expect(tokens(await board.text())).toBeLessThan(200)
  expect(await board.text({ ids: ['log', 'other'], budget: 9000 })).toContain('(cut; read this id alone')
})

test('stock tldraw opens an export, and an import has the same cards', async () => {
  const board = await newBoard({
    shapes: [...samples(), { id: 'log', type: 'code', text: LONG, x: 0, y: -2000, follows: 'a.log' }],
    arrows: [{ from: 'table', to: 'chart' }],
  })
  const file = String(await board.export('tldr'))
  const opened = parseTldrawJsonFile({ json: file, schema: createTLSchema() })
  expect(JSON.stringify(opened.value.get('shape:markdown').props.richText)).toContain('# Rollout')

  const other = await newBoard()
  expect(await importInto(other, 'cards.tldr', file)).toMatchObject({ repairs: [] })
  expect(propsOf(await other.records())).toEqual(propsOf(await board.records()))
  expect(await textOf(other, 'log')).toBe(LONG)
  expect(await (await other.send('downloadCard', { id: 'file' })).bytes()).toEqual(
    Uint8Array.of(0, 1, 2, 3, 4),
  )
  expect(await importInto(board, 'cards.tldr', file, { replace: true })).toMatchObject({ updated: [] })

  const relabelled = await importInto(
    await newBoard(),
    'cards.tldr',
    file.replace('"text":"# Rollout"', '"text":"Mine"'),
  )
  expect(relabelled.repairs.join()).toContain('was relabelled')
})

test('a box and a card become each other, and a title is still a label for a box', async () => {
  const board = await newBoard()
  expect((await board.draw({ shapes: [{ id: 'a', title: 'Words' }] })).repairs).toEqual([
    'shapes[0].text: "title" → "text"',
  ])
  for (const type of ['markdown', 'code', 'rectangle']) {
    await board.draw({ shapes: [{ id: 'a', type }] })
    expect((await board.shapes()).a).toMatchObject({ type, text: 'Words' })
  }
  const { repairs } = await board.draw({
    shapes: [{ id: 'b', type: 'md', content: 'Hi', lang: 'go', color: 'red' }],
  })
  expect(repairs.join()).toMatch(/md → markdown.*a markdown has none/)
})

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => ({ inner }), {})

test.each([
  [{ id: 'new', append: 'x' }, 400, 'append: no card has this id'],
  [{ id: 'box', append: 'x' }, 400, 'append: only a card'],
  [{ id: 'box', text: 'x'.repeat(LIMITS.textLength + 1) }, 413, `text: the limit is ${LIMITS.textLength}`],
  [{ id: 'code', append: 'x'.repeat(LIMITS.cardLength) }, 413, `the limit is ${LIMITS.cardLength}`],
  [{ id: 'c', type: 'chart', spec: nested(LIMITS.specDepth) }, 400, 'spec: nests 40 deep'],
  [{ id: 'f', type: 'file' }, 400, 'src: missing'],
  [{ id: 'd', type: 'diff', text: 'Just words' }, 400, 'text: line 1: no hunk'],
  [{ id: 'p', type: 'panel', text: '{\n "root": "a",\n "elements" {} }' }, 400, 'text: line 3, column 13'],
])('a bad card is refused with its place, and nothing is drawn (%#)', async (shape, status, detail) => {
  const board = await newBoard({ shapes: [box('box', 0, 0), sample('code')] })
  expect(
    await board.refuses({ shapes: [{ id: 'fine', type: 'markdown', text: 'Fine' }, shape] }),
  ).toMatchObject({
    status,
    field: expect.stringMatching(/^shapes\[1]/),
    detail: expect.stringContaining(detail),
  })
  expect(await board.clock()).toBe(1)
})

test("a card that a tab has broken is pictured with its fault, and the board's other shapes too", async () => {
  const board = await newBoard({
    shapes: [...samples(['panel', 'status']), { ...box('box', 0, 900), text: 'Present' }],
  })
  const tab = await openTab(board)
  const { 'shape:panel': panel, 'shape:status': status } = tab.records()
  await tab.push([
    { ...panel, props: { ...panel.props, text: '{"root": <script>' } },
    {
      ...status,
      props: { ...status.props, options: { status: 'constructor', progress: 'x' }, whole: 'f'.repeat(32) },
    },
  ])
  const svg = String(await board.export('svg'))
  for (const words of ['This card cannot be shown', 'line 1, column 10', 'Working', 'Present'])
    expect(svg).toContain(words)
  expect(() => tab.store.put([{ ...panel, props: { ...panel.props, whole: '../../../tokens' } }])).toThrow(
    'id of an upload',
  )
})

test('markup in any card is text in a picture', async () => {
  const markup = '</text><script>alert(1)</script><image href="https://a.invalid/x"/>'
  const shapes = ['markdown', 'code', 'table', 'status', 'tasks'].map((type, i) => ({
    id: type,
    type,
    title: markup,
    text: markup.replaceAll('"', "'"),
    x: 900 * i,
    y: 0,
  }))
  const svg = String(await (await newBoard({ shapes })).export('svg'))
  expect(svg).toContain('&lt;')
  expect(svg).not.toMatch(/<(script|image)/)
})

test("over MCP, help's panel is drawn, and a pinned card leads the reading with its text", async () => {
  const { text } = await connect()
  const { id: board } = await newBoard({ shapes: [sample('markdown')] })
  const spec = JSON.parse(/^ +(\{"type":"Stack".*)$/m.exec(await text('help', { topic: 'cards' }))[1])
  expect(await text('draw', { board, shapes: [{ id: 'ask', type: 'panel', spec }] })).toMatch(
    /^created ask\. /,
  )
  await text('call', { board, operation: 'pin', input: { shapes: ['markdown'], reason: 'The plan' } })
  expect(await text('scene', { board })).toContain('Move to the *queue*.')
})

test("a sync client with only tldraw's shapes sees a card as a rectangle, and moves it whole", async () => {
  const board = await newBoard({ shapes: [sample('markdown', { x: 0, y: 0 })] })
  const stock = await openTab(board, { schema: createTLSchema() })
  await board.draw({ shapes: [{ id: 'markdown', text: LONG }, sample('code', { x: 900, y: 0 })] })
  await stock.settled()
  const { 'shape:markdown': rectangle, 'shape:code': code } = stock.records()
  expect([rectangle.type, code.type, JSON.stringify(rectangle.props.richText)]).toEqual([
    'geo',
    'geo',
    expect.stringContaining('Line 1 '),
  ])
  await stock.push([{ ...rectangle, x: 50, props: { ...rectangle.props, h: 300 } }])
  expect((await board.shapes()).markdown).toMatchObject({ type: 'markdown', x: 50, h: 300, by: 'Pat' })
  expect(await textOf(board, 'markdown')).toBe(LONG)
})

test('a board that was stored before there were cards opens whole, and takes them', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0), box('b', 300, 0)],
    arrows: [{ from: 'a', to: 'b' }],
  })
  const before = [await board.records(), await board.text()]
  await revertMigrationsAfter(board, 3)
  await board.sql('UPDATE metadata SET schema = ?', JSON.stringify(createTLSchema().serialize()))
  await board.evict()
  const tab = await openTab(board)
  expect([await board.records(), (await board.text()).replace(/clock \d+/, '')]).toEqual([
    before[0],
    before[1].replace(/clock \d+/, ''),
  ])
  await board.draw({ shapes: [sample('diff')] })
  await board.call('commentOnCard', { id: 'diff', path: 'pay.ts', line: 1, text: 'Why?' })
  await tab.settled()
  expect(tab.records()).toEqual(await board.records())
})

test("a card widens until its table's words are whole, also when the table comes later", async () => {
  const words = 'Service Owner Region Runtime Replicas Memory Timeout Retries Database WWWWWW'.split(' ')
  const text = [words, words.map(() => '-'), words.with(1, 'a long cell that can wrap')]
    .map((row) => `|${row.join('|')}|`)
    .join('\n')
  const board = await newBoard({
    shapes: [
      { id: 'new', type: 'markdown', text },
      { id: 'later', type: 'markdown', text: 'Soon' },
    ],
  })
  await board.draw({ shapes: [{ id: 'later', text }] })
  for (const id of ['new', 'later']) {
    const svg = String(await board.export('svg', { ids: [id] }))
    expect(words.filter((word) => !svg.includes(`>${word}<`))).toEqual([])
  }
})
