import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fromRoot } from '../../scripts/paths.ts'
import { pathHits, segmentsOf } from '../../shapes/geometry.ts'
import { run, faultsIn } from '../layout/drawn.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { lineOf, textsIn } from './support.ts'

const isSquare = (line) =>
  segmentsOf(line).every(([a, b]) => Math.abs(a.x - b.x) < 1 || Math.abs(a.y - b.y) < 1)
/** How far an end of an arrow is from the middle of a text in the shape there. */
async function missOf(board, arrow: string, end: number, shape: string, text: string) {
  const { y, size } = (await textsIn(board, { ids: [shape] })).find((each) => each.text.includes(text))
  return Math.abs(
    (await lineOf(board, arrow)).at(end).y - (await board.shapes())[shape].y - (y - 0.35 * size),
  )
}

const TABLES = {
  shapes: [
    { id: 'users', text: 'users', rows: ['id uuid PK', 'name text'] },
    {
      id: 'orders',
      text: 'orders',
      rows: ['number int PK', `state text "${'long words '.repeat(12)}"`, 'user_id uuid FK'],
    },
  ],
  arrows: [{ from: 'orders', fromAt: 'user_id', to: 'users', toAt: 'id' }],
}

test("an entity's columns are aligned, and a long comment wraps in its own", async () => {
  const texts = await textsIn(await newBoard(TABLES), { ids: ['orders'] })
  const xsOf = (pattern: RegExp) => texts.filter(({ text }) => pattern.test(text)).map(({ x }) => x)
  const columns = [/^.K$/, /^(number|state|user_id)$/, /^(int|text|uuid)$/, /long|words/].map(xsOf)
  expect(columns.map((xs) => new Set(xs).size)).toEqual([1, 1, 1, 1])
  expect(columns.map(([x]) => x)).toEqual(columns.map(([x]) => x).toSorted((a, b) => a - b))
  expect(columns[3].length).toBeGreaterThan(2)
})

test('an arrow stays on its row when an agent or a person moves the rows', async () => {
  const board = await newBoard(TABLES)
  const misses = async () => [
    await missOf(board, 'orders>users', 0, 'orders', 'user_id'),
    await missOf(board, 'orders>users', -1, 'users', 'uuid'),
  ]
  expect(Math.max(...(await misses()))).toBeLessThan(3)
  await board.draw({
    shapes: [{ id: 'orders', rows: ['user_id uuid FK', 'a', 'b', 'c', 'd', 'e', 'f', 'g'] }],
  })
  expect(Math.max(...(await misses()))).toBeLessThan(3)
  await run(
    board,
    `editor.updateShape({ id: 'users', type: 'geo', props: { richText: toRichText('users\\na\\nb\\nid uuid') } })`,
  )
  expect(Math.max(...(await misses()))).toBeLessThan(3)
  expect(isSquare(await lineOf(board, 'orders>users'))).toBe(true)
})

const DIFF = `--- a/a.ts\n+++ b/a.ts\n@@ -1,2 +1,2 @@\n ${'wraps '.repeat(40)}\n-gone\n+added\n@@ -20 +20,2 @@\n same\n+later\n--- a/b.ts\n+++ b/b.ts\n@@ -1 +1,2 @@\n top\n+second\n`

test.each([
  ['code', `${'wraps '.repeat(40)}\ntwo\nthree`, 3, 'three'],
  ['diff', DIFF, 2, 'added'],
  ['diff', DIFF, -2, 'gone'],
  ['diff', DIFF, 21, 'later'],
  ['diff', DIFF, 'b.ts:2', 'second'],
])('an arrow points at a line of a %s card: %#', async (type, text, toAt, code) => {
  const board = await newBoard({
    shapes: [
      { id: 'card', type, text },
      { id: 'why', text: 'Why?' },
    ],
    arrows: [{ from: 'why', to: 'card', toAt }],
  })
  expect(await missOf(board, 'why>card', -1, 'card', code)).toBeLessThan(3)
  expect(await lineOf(board, 'why>card')).toHaveLength(2)
  expect((await board.arrows())['why>card'].toAt).toBe(toAt)
})

test('an arrow follows its line of code, and one whose row is gone is a lint', async () => {
  const board = await newBoard(TABLES, {
    shapes: [{ id: 'card', type: 'code', text: 'one\ntwo\nthree' }],
    arrows: [{ from: 'users', to: 'card', toAt: 2 }],
  })
  await board.draw({ shapes: [{ id: 'card', edit: { old: 'one', new: 'a\nb\none' } }] })
  expect((await board.arrows())['users>card'].toAt).toBe(4)
  expect(await missOf(board, 'users>card', -1, 'card', 'two')).toBeLessThan(3)

  const { lints } = await board.draw({ shapes: [{ id: 'users', rows: ['key uuid PK'] }] })
  expect(lints).toContainEqual(expect.stringMatching(/^loose: the row "id" of arrow orders>users is gone/))
  expect((await board.arrows())['orders>users'].toAt).toBeUndefined()
})

test('an arrow between another pair of rows is another arrow', async () => {
  const second = { arrows: [{ from: 'orders', fromAt: 'number', to: 'users', toAt: 'id' }] }
  const board = await newBoard(TABLES, second, second, TABLES)
  expect(
    Object.values(await board.arrows())
      .map(({ id, fromAt }) => `${id} ${fromAt}`)
      .toSorted(),
  ).toEqual(['orders>users user_id', 'orders>users#2 number'])
})

test('a row or a line that is not there is refused, with what is', async () => {
  const board = await newBoard({
    shapes: [...TABLES.shapes, { id: 'box' }, { id: 'code', type: 'code', text: 'a' }],
  })
  const refusal = async (to, toAt) => (await board.refuses({ arrows: [{ from: 'users', to, toAt }] })).detail
  expect(await refusal('orders', 'userid')).toMatch(
    /arrows\[0\].toAt: .*no row "userid". Did you mean "user_id"/,
  )
  expect(await refusal('code', 2)).toContain('no line "2". It has 1.')
  expect(await refusal('box', 'id')).toContain('Only an entity has rows')
})

test('an arrow bends where no stock form is clear, and keeps a stock form elsewhere', async () => {
  const walls = [
    box('w1', 300, -900, { w: 80, h: 1100 }),
    box('w2', 600, -100, { w: 80, h: 1100 }),
    box('w3', 900, -900, { w: 80, h: 1100 }),
  ]
  const board = await newBoard()
  const { lints } = await board.draw({
    shapes: [box('a', 0, 0), box('b', 1200, 0), box('c', 0, 400), ...walls],
    arrows: [
      { from: 'a', to: 'b', text: 'round' },
      { from: 'a', to: 'c' },
    ],
  })
  expect(lints).toEqual([])
  const arrows = await board.arrows()
  expect([arrows['a>b'].via.length > 2, arrows['a>c'].via]).toEqual([true, undefined])
  const line = await lineOf(board, 'a>b')
  expect([isSquare(line), walls.some((wall) => pathHits(line, wall))]).toEqual([true, false])
})

test('chosen bends outlast a move and a new label, move with their frame, and can be given back', async () => {
  const via = [
    { x: 50, y: 300 },
    { x: 550, y: 300 },
  ]
  const board = await newBoard({
    shapes: [
      box('f', -50, -50, { type: 'frame', w: 900, h: 500 }),
      box('a', 0, 0, { in: 'f' }),
      box('b', 500, 0, { in: 'f' }),
    ],
    arrows: [{ from: 'a', to: 'b', via }],
  })
  const viaAfter = async (input) => (await board.draw(input), (await board.arrows())['a>b'].via)
  expect(await viaAfter({ arrows: [{ id: 'a>b', text: 'new' }] })).toEqual(via)
  expect(await viaAfter({ shapes: [{ id: 'b', x: 600 }] })).toEqual([via[0], { x: 650, y: 300 }])
  expect(await viaAfter({ shapes: [{ id: 'f', y: 950 }] })).toEqual([
    { x: 50, y: 1300 },
    { x: 650, y: 1300 },
  ])
  expect(await viaAfter({ arrows: [{ id: 'a>b', via: [] }] })).toBeUndefined()
})

test.each(['from', 'to'])(
  'arrows with one label share a trunk at their "%s" end, which shows it once',
  async (end) => {
    const board = await newBoard()
    const spokes = ['a', 'b', 'c']
    const { lints } = await board.draw({
      shapes: ['hub', ...spokes].map((id) => ({ id, text: id })),
      arrows: spokes.map((id) => ({ id: `to-${id}`, from: id, to: id, [end]: 'hub', text: 'calls' })),
    })
    expect(lints).toEqual([])
    const roots = await Promise.all(
      spokes.map(async (id) => (await lineOf(board, `to-${id}`)).at(end === 'from' ? 0 : -1)),
    )
    expect(new Set(roots.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`)).size).toBe(1)
    expect((await textsIn(board)).filter(({ text }) => text === 'calls')).toHaveLength(1)
  },
)

test('of two arrows that cross, the level one hops', async () => {
  const board = await newBoard({
    shapes: [box('w', -300, 0), box('e', 300, 0), box('n', 0, -300), box('s', 0, 300)],
    arrows: [
      { from: 'w', to: 'e', kind: 'straight', color: 'red' },
      { from: 'n', to: 's', kind: 'straight', color: 'blue' },
    ],
  })
  const svg = String(await board.export('svg'))
  const isCurved = (color: string) => new RegExp(`stroke="${color}"[^>]*><path [^>]*d="[^"]*C`).test(svg)
  expect([isCurved('#e03131'), isCurved('#4465e9')]).toEqual([true, false])
})

test('an arrow from before these were added is drawn by tldraw', async () => {
  const board = await newBoard({
    shapes: [box('a', 0, 0), box('b', 400, 300)],
    arrows: [{ from: 'a', to: 'b' }],
  })
  expect(String(await board.export('svg'))).not.toContain('<clipPath')
  await run(board, `editor.updateShape({ id: 'a>b', type: 'arrow', meta: { isSmooth: null } })`)
  expect(String(await board.export('svg'))).toContain('<clipPath')
})

test.each(['aws', 'kubernetes', 'c4', 'schema', 'classes', 'review'])(
  "the gallery's %s is drawn with nothing to mend",
  async (name) => {
    const input = readFileSync(fromRoot(`docs/gallery/${name}.json`), 'utf8')
    const { repairs, lints } = await (await newBoard()).draw(JSON.parse(input))
    expect([...repairs, ...faultsIn(lints)]).toEqual([])
    expect(readFileSync(fromRoot('docs/gallery.md'), 'utf8')).toContain(input)
  },
)
