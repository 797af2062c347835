import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { phrasesOf } from '../../durable-objects/workspace/catalog/words.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { newBoard } from '../support/board.ts'
import { json, request } from '../support/http.ts'
import { connect } from '../support/mcp.ts'
import { shapeRecord } from '../support/records.ts'
import { openTab } from '../support/tab.ts'
import { boardWith, card, edit, librarySql, uniqueWord } from './support.ts'

const mark = uniqueWord()
const TEXTS = {
  cafe: 'Crème brûlée at the CAFÉ, Straße',
  cjk: '订单服务的数据库 と サーバー 주문서비스를',
  cpp: 'Rewrite it in C++',
  c: 'Rewrite it in C',
  sharp: 'C# and snake_case',
  syntax: 'NOT "this" OR that* (near:it) 50%',
  emoji: 'Ship it 🚀',
}
const board = await boardWith(
  `Search ${mark}`,
  Object.entries(TEXTS).map(([id, text]) => ({ id, text: `${mark} ${text}` })),
)
const hits = async (q, on = board) =>
  (await on.call('search', { q })).results.filter((hit) => hit.board === on.id)

test.each([
  ['creme BRULEE', 'cafe'],
  ['cafe\u0301 strasse', 'cafe'],
  ['ｃａｆ', 'cafe'],
  ['订单', 'cjk'],
  ['数据库', 'cjk'],
  ['ｻｰﾊﾞｰ', 'cjk'],
  ['서비스', 'cjk'],
  ['单订', ''],
  ['c++', 'cpp'],
  ['C rewrite', 'c'],
  ['c#', 'sharp'],
  ['snake_case', 'sharp'],
  ['NOT "this', 'syntax'],
  ['OR that* (near:it', 'syntax'],
  ['🚀', 'emoji'],
])('%s finds %s', async (q, shape) => {
  expect((await hits(`${mark} ${q}`)).map((hit) => hit.shape).join()).toBe(shape)
})

test('no query is read as anything but words', async () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (q) =>
      phrasesOf(q).every((phrase) => /^[a-z\d +#\u0080-\u{10ffff}]+$/u.test(phrase)),
    ),
    { seed: 8 },
  )
  for (const q of ['', '"', '*', "'; DROP TABLE items; --", 'key:', '^ -', '\0'])
    expect((await hits(q)).length).toBe(0)
  expect((await board.send('search', { q: 'x'.repeat(LIMITS.queryLength + 1) })).status).toBe(413)
})

test("a board is found first by its title, and a person's edit is found by itself with a link to the shape", async () => {
  expect((await hits(mark))[0]).toEqual({
    board: board.id,
    title: board.title,
    text: board.title,
    url: expect.stringMatching(/\/b\/\w+$/),
  })
  const word = uniqueWord()
  const drawn = await newBoard()
  const note = shapeRecord('note', { text: `First line\nAbout ${word}` })
  await (await openTab(drawn)).push([note])
  const found = async () => (await json(request('GET', `/api/search?q=${word}`))).results
  await expect.poll(found).toMatchObject([{ board: drawn.id, shape: '_1', text: `About ${word}` }])
  expect((await found())[0].url).toContain(`?shape=${encodeURIComponent(note.id)}`)
  expect(await drawn.sql('SELECT count(*) AS measured FROM outline')).toEqual([{ measured: 0 }])
  expect(await (await connect()).text('boards', { q: word })).toMatch(
    new RegExp(`^${drawn.id}#_1 "First line" on "Untitled" "About ${word}"$`),
  )
})

test('search follows edits, the end of a long card, renames, the trash and deletion', async () => {
  const [first, second, deep, name] = [1, 2, 3, 4].map(uniqueWord)
  const own = await boardWith('Before', [
    { id: 'a', text: first },
    card('long', `${'filler '.repeat(3000)}${deep} is here`),
  ])
  expect((await hits(deep, own))[0].text).toMatch(new RegExp(`^….* ${deep} is here$`))
  await edit(own, { shapes: [{ id: 'a', text: second }], remove: ['long'] })
  await own.call('renameBoard', { title: name })
  const counts = () =>
    Promise.all([first, second, deep, name].map(async (word) => (await hits(word, own)).length))
  expect(await counts()).toEqual([0, 1, 0, 1])
  await own.call('fileBoard', { trashed: true })
  expect(await counts()).toEqual([0, 0, 0, 0])
  await own.call('fileBoard', { trashed: false })
  expect(await counts()).toEqual([0, 1, 0, 1])
  await own.call('deleteBoard')
  expect(await librarySql(own, `SELECT rowid FROM search WHERE search MATCH '${second} OR ${name}'`)).toEqual(
    [],
  )
})

test('a board from before there was an index is indexed when the workspace next wakes', async () => {
  const word = uniqueWord()
  const old = await boardWith('Old', [{ id: 'a', text: word }])
  await old.sql('DELETE FROM indexed')
  await librarySql(
    old,
    `DELETE FROM items WHERE board = '${old.id}'; UPDATE boards SET is_indexed = 0 WHERE id = '${old.id}'`,
  )
  await old.server.harness.getWorker().evictDurableObject('Workspace', { name: 'workspace' })
  await expect.poll(async () => (await hits(word, old)).length).toBe(1)
})

test('an agent finds a page by its name, and pages through the results', async () => {
  const word = uniqueWord()
  const own = await boardWith('Shop', [{ id: 'a', text: `${word}s` }], { page: `Returns ${word}` })
  const { text } = await connect()
  expect(await text('call', { operation: 'search', input: { q: word, limit: 1 } })).toBe(
    `${own.id} "Returns ${word}" is a page of "Shop"\nMore with cursor "1".`,
  )
  expect(await text('boards', { q: word, cursor: '1' })).toBe(`${own.id}#a "${word}s" on "Shop"`)
  expect(await hits('page 1', own)).toEqual([])
})
