import { expect, test } from 'vitest'
import { migrate } from '../../durable-objects/migrate.ts'
import { indexChanges } from '../../durable-objects/workspace/catalog/intake.ts'
import { shapesCalled } from '../../durable-objects/workspace/catalog/items.ts'
import { search } from '../../durable-objects/workspace/catalog/search.ts'
import { stretchesOf } from '../../protocol/marks.ts'
import { MIGRATIONS, newCatalog } from './catalog.ts'

function libraryOf(...titles: string[]) {
  const catalog = newCatalog()
  for (const [i, title] of titles.entries()) catalog.addBoard(`b${i}`, title)
  const ask = (q, input = {}, scope = {}) => search(catalog.sql, { q, ...input }, catalog.caller('', scope))
  return { ...catalog, ask, find: (q) => ask(q).results.map(({ label, title }) => label ?? title) }
}
const numbered = (count: number, text: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`s${i}`, `${text} ${i}`]))

const titles = libraryOf(
  ...[
    'Invoice policy',
    'Billing',
    'Architecture',
    'Roadmap',
    'Data base',
    'Running costs',
    'Police',
    'Billion',
  ],
  ...['Deployment', 'Queries', 'Архитектура', 'Build 20471', 'Cart', 'Card'],
)

test.each([
  ['invoices', 'Invoice policy'],
  ['policies', 'Invoice policy'],
  ['invo policy', 'Invoice policy'],
  ['pol invo', 'Invoice policy'],
  ['billed', 'Billing'],
  ['runs cost', 'Running costs'],
  ['deploying', 'Deployment'],
  ['query', 'Queries'],
  ['road map', 'Roadmap'],
  ['road-maps', 'Roadmap'],
  ['database', 'Data base'],
  ['biling', 'Billing'],
  ['archtecture', 'Architecture'],
  ['architetcure', 'Architecture'],
  ['srchitecture', 'Architecture'],
  ['architecturre', 'Architecture'],
  ['архетектура', 'Архитектура'],
  ['archtec', 'Architecture'],
  ['invoces polcy', 'Invoice policy'],
  ['cart', 'Cart'],
  ['crat', 'Cart'],
  ['archtectre', ''],
  ['20472', ''],
  ['invoice roadmap', ''],
])('%s finds %s', (q, title) => {
  expect(titles.find(q).join()).toBe(title)
})

test('exact matches come first, even a shape before a board, then other forms, then typos', () => {
  const { addBoard, ask } = libraryOf('Borders', 'Order', 'Orders')
  addBoard('last', 'Shop', { a: 'Stock\nHeld for orders' })
  expect(ask('orders').results.map(({ text, approximate }) => [text, approximate])).toEqual([
    ['Orders', undefined],
    ['Held for orders', undefined],
    ['Order', undefined],
    ['Borders', true],
  ])
})

test('pages give every match once, and a board leads however many newer shapes have its word', () => {
  const { addBoard, ask } = libraryOf('Payment service', 'Servise')
  addBoard('many', 'Many', { ...numbered(450, 'service'), other: 'services' })
  const urls = []
  let cursor
  do {
    const page = ask('service', { cursor, limit: 100 })
    urls.push(...page.results.map(({ url }) => url))
    cursor = page.cursor
  } while (cursor)
  expect([urls.length, new Set(urls).size]).toEqual([453, 453])
  expect([urls[0], ...urls.slice(-2)]).toEqual(['/b/b0', '/b/many?shape=shape%3Aother', '/b/b1'])
  expect(ask('service').results).toHaveLength(20)
  expect(() => ask('service', { cursor: '-1' })).toThrow(/not a cursor/)
})

test('no result, correction or cursor depends on a board outside the scope', () => {
  const [alone, beside] = [libraryOf('Architecture'), libraryOf('Architecture')]
  for (const { addBoard } of [alone, beside]) addBoard('open', 'Open', { a: 'billing 1', b: 'billing 2' })
  beside.addBoard('secret', 'Archtec', {
    ...numbered(250, 'billing biling'),
    card: `${'filler '.repeat(20_000)} billing`,
  })
  for (const scope of [{ hidden: ['secret'] }, { only: ['b0', 'open'] }])
    for (const q of ['archtec', 'biling', 'billing', 'filler'])
      for (const input of [{ limit: 1 }, { limit: 1, cursor: '1' }])
        expect(beside.ask(q, input, scope)).toEqual(alone.ask(q, input))
})

test("a page is found by its name, and is no link's target", () => {
  const { sql, ask } = libraryOf('Shop')
  const name = (...labels) =>
    indexChanges(sql, 'b0', { shapes: [], pages: labels.map((label, i) => ({ record: `page:${i}`, label })) })
  name('Returns', 'Shipping')
  expect(ask('return').results).toEqual([
    { board: 'b0', title: 'Shop', label: 'Returns', text: 'Returns', url: '/b/b0?page=page%3A0' },
  ])
  expect(['Returns', 'page:0'].flatMap((target) => shapesCalled(sql, 'b0', target))).toEqual([])
  name('Refunds')
  expect(['returns', 'shipping', 'refunds'].map((q) => ask(q).results.length)).toEqual([0, 0, 1])
})

test("a long card's result quotes the line with most of the words, and its address marks them as they are written", () => {
  const { addBoard, ask } = libraryOf()
  const filler = 'Filler text\n'.repeat(20_000)
  addBoard('b', 'Notes', { card: `One policy\n${filler}The Refunds policy, at last\n${filler}` })
  expect(ask('policies refnds').results).toMatchObject([
    { text: 'The Refunds policy, at last', url: '/b/b?shape=shape%3Acard&find=policy%2Crefunds' },
  ])
})

test('a mark is found in the text as it is written', () => {
  const text = 'Straße ﬁle, the CAFE\u0301 in C++ or ｻｰﾊﾞｰの数据库; cafes'
  const stretches = stretchesOf(text, ['file', 'cafe', 'c++', 'サ ー バ ー', '数 据'])
  expect(stretches.map((stretch) => text.slice(...stretch))).toEqual([
    'ﬁle',
    'CAFE\u0301',
    'C++',
    'ｻｰﾊﾞｰ',
    '数据',
  ])
})

test('a library from before these searches has them at once, and asks its boards for their pages', () => {
  const { storage, sql, addBoard, caller } = newCatalog(MIGRATIONS.slice(0, 5))
  addBoard('old', 'Payment policy')
  addBoard('many', 'Many')
  for (let i = 0; i < 250; i++)
    sql.insert('items', {
      ...{ board: 'many', record: `shape:${i}`, name: `s${i}`, kind: 'shape', summary: '', print: '' },
      ...{ label: 'policy', text: 'policy', key: 'policy', words: 'policy', created_at: 0, edited_at: 0 },
    })
  sql.exec('UPDATE boards SET is_indexed = 1')
  migrate(storage, MIGRATIONS)
  expect(search(sql, { q: 'policies' }, caller()).results[0].board).toBe('old')
  expect(sql.values('SELECT is_indexed FROM boards')).toEqual([0, 0])
})
