import { expect, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { refusal, request } from '../support/http.ts'
import { connect } from '../support/mcp.ts'
import { tokens } from '../support/tokens.ts'
import { boardWith, card, indexed, uniqueWord } from './support.ts'

test('folders nest eight deep, never inside themselves, and a removed one hands up what it held', async () => {
  const board = await boardWith('Filed')
  const top = uniqueWord()
  const why = async (operation, input) => (await refusal(board.send(operation, input))).detail
  let path = top
  const ids = [(await board.call('createFolder', { name: top })).id]
  for (let depth = 2; depth <= LIMITS.folderDepth; path += `/L${depth++}`)
    ids.push((await board.call('createFolder', { name: `L${depth}`, parent: path })).id)
  expect(await why('createFolder', { name: 'L9', parent: path })).toMatch(/8 deep/)
  const other = await board.call('createFolder', { name: uniqueWord() })
  expect(await why('updateFolder', { id: top, parent: other.id })).toMatch(/8 deep/)
  expect(await why('updateFolder', { id: top, parent: ids[3] })).toMatch(/inside itself/)
  expect(await why('createFolder', { name: 'l2', parent: top })).toMatch(/two folders there/)
  expect(await why('fileBoard', { folder: `${top}/L3` })).toMatch(/no folder .* Did you mean/)

  const made = await board.call('createFolder', { name: `${top}/ New / Deeper` })
  expect((await board.call('fileBoard', { folder: `${top}/New/Deeper` })).folder).toBe(made.id)
  expect(await why('updateFolder', { id: made.id, name: 'a/b' })).toMatch(/a name has none/)
  await board.call('fileBoard', { folder: `${top}/l2`, spot: { x: 5, y: 6 } })
  expect((await board.call('browse', { folder: ids[1] })).boards).toMatchObject([
    { id: board.id, spot: { x: 5, y: 6 } },
  ])
  await board.call('deleteFolder', { id: ids[1] })
  const { boards, folders } = await board.call('browse', { folder: top })
  expect([boards.map(({ id }) => id), folders.find(({ id }) => id === ids[2]).parent]).toEqual([
    [board.id],
    ids[0],
  ])
  await board.call('restoreFolder', { id: ids[1] })
  const restored = await board.call('browse', { folder: ids[1] })
  expect(restored.boards).toMatchObject([{ id: board.id, spot: { x: 5, y: 6 } }])
  expect(restored.folders.find(({ id }) => id === ids[2]).parent).toBe(ids[1])
  expect(await why('restoreFolder', { id: ids[1] })).toMatch(/no folder with it was removed/)
})

test('a board in the trash is in no list, and comes back whole; a stopped agent cannot put it there', async () => {
  const board = await boardWith(uniqueWord(), [{ id: 'a' }])
  const isIn = async (operation, input) =>
    (await board.call(operation, input)).boards.some(({ id }) => id === board.id)
  const lists = () => Promise.all([isIn('listBoards'), isIn('browse'), isIn('browse', { only: 'trashed' })])
  await board.call('fileBoard', { trashed: true })
  expect(await lists()).toEqual([false, false, true])
  expect((await request('GET', `/api/boards/${board.title}`)).status).toBe(404)
  expect(await (await connect()).text('boards', { action: 'restore', board: board.title })).toMatch(
    /is in no folder/,
  )
  expect([await lists(), Object.keys(await board.shapes())]).toEqual([[true, true, false], ['a']])
  await board.pat.call('sendMessage', { to: 'Ada', text: 'stop' })
  expect((await refusal(board.send('fileBoard', { trashed: true }))).code).toBe('stopped')
})

test('a copy remembers its source, and has its folder, its README line and its relations', async () => {
  const board = await boardWith(uniqueWord(), [card('a', 'A'), card('b', 'B')], {
    arrows: [{ from: 'a', to: 'b' }],
  })
  const { id: folder } = await board.call('createFolder', { name: uniqueWord() })
  await board.call('fileBoard', { folder, readme: 'The plan' })
  await board.call('relate', { shape: 'a>b', kind: 'evidence' })
  const copy = await board.duplicate()
  await expect
    .poll(() => copy.call('describeBoard'))
    .toMatchObject({ folder, summary: 'The plan', cards: 2, source: { board: board.id } })
  expect((await copy.call('listRelations')).relations).toMatchObject([
    { kind: 'evidence', to: { board: copy.id, shape: 'b' } },
  ])
})

test("a thumbnail shows the board with its text as text, and Home's calls leave the board asleep", async () => {
  const board = await boardWith(
    'Sketched',
    [
      { id: 'a', text: '<script>&\u0001', w: 400 },
      { id: 'b', type: 'diamond' },
    ],
    { arrows: [{ from: 'a', to: 'b' }] },
  )
  const { thumbnail } = await board.call('describeBoard')
  // A board that woke would fail on this.
  await board.sql('INSERT INTO migrations VALUES (999)')
  await board.evict()
  const response = await request('GET', thumbnail)
  expect(response.headers.get('content-security-policy')).toMatch(/^sandbox/)
  expect(await response.text()).toMatch(/<rect .*>&lt;script&gt;&amp;<\/text><polygon .*<polyline /)
  for (const operation of ['browse', 'describeBoard', 'listReviews', 'listRelations', 'search'])
    await board.call(operation)
  expect((await board.send('getBoard')).status).toBe(500)
})

test("a sequence's messages are level lines in its thumbnail, one below another", async () => {
  const board = await boardWith('Calls', [], { mermaid: 'sequenceDiagram\nA->>B: ask\nB->>A: answer' })
  await indexed(board)
  const svg = await (await request('GET', (await board.call('describeBoard')).thumbnail)).text()
  const level = [...svg.matchAll(/points="(-?\d+),(-?\d+) (-?\d+),\2"/g)].filter(
    ([, from, , to]) => Math.abs(to - from) > 80,
  )
  expect(new Set(level.map(([, , y]) => y)).size).toBe(2)
})

test('pinned boards come with the list of boards, within a budget and without their retired cards', async () => {
  const cards = Array.from({ length: 30 }, (_, i) => card(`c${i}`, `Decision number ${i} about the queue`))
  const board = await boardWith('Pinned plan', [
    card('old', 'Use faxes, see [[#c1]]'),
    card('new', 'See [[#c2]]'),
    ...cards,
  ])
  await board.pat.call('fileBoard', { pinned: true, readme: 'What we decided' })
  await board.pat.call('review', { shape: 'old', outcome: 'retire' })
  const { text } = await board.call('brief', { budget: 9000 })
  expect(text).toMatch(/"Pinned plan": "What we decided"\n.*#new "new" links to .*#c2[^]*Card .*#c29/)
  expect(text).not.toMatch(/#old/)
  expect((await board.call('search', { q: 'faxes' })).results).toMatchObject([
    { shape: 'old', retired: true },
  ])
  const short = (await board.call('brief', { budget: 120 })).text
  expect([tokens(short) <= 120, short]).toEqual([
    true,
    expect.stringMatching(/What we decided[^]*More is left out/),
  ])
  expect(await (await connect()).text('boards')).toContain('What we decided')
  await board.pat.call('review', { shape: 'old', outcome: 'restore' })
  expect((await board.call('brief', { budget: 9000 })).text).toMatch(/#old/)
  await board.pat.call('fileBoard', { pinned: false })
})
