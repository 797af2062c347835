import { describe, expect, test } from 'vitest'
import { createClient } from '../protocol/client.ts'
import { Board, newBoard, uniqueTitle } from './support/board.ts'
import { box } from './support/geometry.ts'
import { agent, json, person, refusal, request } from './support/http.ts'
import { dataUrlOf, MAGENTA, pictureOf, pngOf } from './support/images.ts'
import { bindingRecord, shapeRecord } from './support/records.ts'
import { origin } from './support/server.ts'
import { openTab } from './support/tab.ts'

const call = createClient(origin, agent('Ada'))
const one = { shapes: [box('a', 0, 0)] }

const listed = async (limit = 500) => (await call('listBoards', { limit })).boards
const titled = async (title: string) => (await listed()).filter((board) => board.title === title)

test('with no tab open, a call that is sent again leaves three boxes on a board that listing finds', async () => {
  const title = uniqueTitle()
  const input = { board: title, create: true, shapes: [{ id: 'a' }, { id: 'b' }, { id: 'c' }] }
  const { board, url } = await call('draw', input)
  expect(await call('draw', input)).toMatchObject({ board, created: [] })
  expect(url).toBe(`${origin}/b/${board}`)
  await expect.poll(() => titled(title)).toMatchObject([{ id: board, url, shapes: 3 }])
})

describe('draw with create', () => {
  const bad = { create: true, arrows: [{ from: 'a', to: 'nowhere' }] }

  test('leaves no board when it is refused', async () => {
    const title = uniqueTitle()
    await new Board(title).refuses(bad)
    expect(await titled(title)).toEqual([])
  })

  test('makes one board for calls that race, and a refused one does not take it from the rest', async () => {
    for (let round = 0; round < 5; round++) {
      const board = new Board(uniqueTitle())
      const good = (id: string) => board.draw({ create: true, shapes: [{ id }] })
      await Promise.all([board.refuses(bad), good('x'), board.refuses(bad), good('y')])
      expect(Object.keys(await board.shapes()).toSorted()).toEqual(['x', 'y'])
    }
  })

  test('is offered when a board is missing, with the nearest title', async () => {
    const { title } = await call('createBoard', { title: uniqueTitle() })
    const { status, detail } = await new Board(title.slice(0, -1)).refuses(one)
    expect(status).toBe(404)
    expect(detail).toContain(`Did you mean "${title}"? List the boards, or draw with "create": true`)
  })
})

test.each(['a/b?c#d %20', 'abcdefghjk', '設計 🚀'])('the title %s finds its board', async (title) => {
  const { id } = await call('createBoard', { title })
  expect(await call('getBoard', { board: title })).toMatchObject({ id, title })
})

test('a title that two boards have is refused, with their ids', async () => {
  const title = uniqueTitle()
  const [first] = [await call('createBoard', { title }), await call('createBoard', { title })]
  expect(await new Board(title).refuses(one)).toMatchObject({
    status: 409,
    detail: expect.stringContaining(first.id),
  })
})

test('a key makes one board, however often it is sent', async () => {
  const headers = { 'idempotency-key': crypto.randomUUID() }
  const [first, second] = await Promise.all(
    [1, 2].map(() => json(request('POST', '/api/boards', {}, headers))),
  )
  expect(second).toEqual(first)
})

test('the list is newest first, and its pages skip and repeat nothing', async () => {
  const made = []
  for (let i = 0; i < 5; i++) made.unshift((await newBoard()).id)
  const first = await call('listBoards', { limit: 2 })
  await newBoard()
  const second = await call('listBoards', { limit: 3, cursor: first.cursor })
  expect([...first.boards, ...second.boards].map(({ id }) => id)).toEqual(made)
  expect(await refusal(request('GET', '/api/boards?cursor=x'))).toMatchObject({
    status: 400,
    field: 'cursor',
  })
})

test('a renamed board is found by its new title at once, and its tabs are told', async () => {
  const board = await newBoard()
  const tab = await openTab(board)
  const title = uniqueTitle()
  await call('renameBoard', { board: board.id, title })
  expect((await call('getBoard', { board: title })).id).toBe(board.id)
  await expect.poll(() => tab.notices).toEqual([{ type: 'renamed' }])
})

test('a copy has the same ids and handles, and images that outlive the original', async () => {
  const board = await newBoard(
    { shapes: [{ id: 'gone' }, { id: 'photo', src: dataUrlOf(pngOf(50, 50)) }] },
    { remove: ['gone'] },
  )
  const tab = await openTab(board)
  await tab.push([shapeRecord('geo', { x: 900 })])
  const { shapes } = await board.listing()
  const copy = await board.duplicate()
  await json(board.as(tab.headers).request('DELETE'))

  expect((await copy.listing()).shapes).toEqual(shapes.map((shape) => ({ ...shape, by: 'Ada' })))
  expect(shapes[1]).toMatchObject({ id: '_3', madeBy: 'Pat' })
  expect(pictureOf(await copy.export('png')).count(MAGENTA)).toBeGreaterThan(2000)
})

test('an agent copies a board that has locked shapes', async () => {
  const board = await newBoard()
  const frame = shapeRecord('frame', { isLocked: true })
  const arrow = shapeRecord('arrow', { isLocked: true })
  // More than one batch of the copy.
  const inside = Array.from({ length: 60 }, () => shapeRecord('geo', { parentId: frame.id }))
  await (await openTab(board)).push([frame, arrow, ...inside, bindingRecord(arrow.id, frame.id, 'end')])
  expect(await (await board.duplicate()).records()).toEqual(await board.records())
})

test('copies get titles of their own', async () => {
  const { title } = await call('createBoard', { title: uniqueTitle() })
  const copies = [
    await call('duplicateBoard', { board: title }),
    await call('duplicateBoard', { board: title }),
  ]
  expect(copies.map((copy) => copy.title)).toEqual([`${title} (copy)`, `${title} (copy 2)`])
})

describe('deleting', () => {
  test('an agent may delete a board that a person has only looked at, which ends their session', async () => {
    const board = await newBoard(one, { remove: ['a'] })
    const tab = await openTab(board)
    expect(await call('deleteBoard', { board: board.id })).toEqual({ deleted: board.id })
    expect((await tab.closed).reason).toBe('NOT_FOUND')
    expect((await listed()).map(({ id }) => id)).not.toContain(board.id)
    expect(await board.refuses({ ...one, create: true })).toMatchObject({
      status: 404,
      detail: expect.stringContaining('was deleted'),
    })
    expect(await board.sql("SELECT name FROM sqlite_master WHERE name IN ('documents', 'journal')")).toEqual(
      [],
    )
  })

  test('an agent may not delete a board that someone else has edited, but a person may', async () => {
    const board = await newBoard(one)
    expect(await refusal(board.as(agent('Bo')).request('DELETE'))).toMatchObject({
      status: 403,
      detail: expect.stringContaining('"Ada"'),
    })
    await (await openTab(board)).push([shapeRecord('geo')])
    expect(await refusal(board.request('DELETE'))).toMatchObject({
      status: 403,
      detail: expect.stringContaining('"Pat"'),
    })
    expect((await board.as(await person('Lee')).request('DELETE')).status).toBe(200)
  })
})

describe('callers', () => {
  test.each([
    ['a header', '', agent('Bo'), 'Bo'],
    ['a header in UTF-8', '', agent(Buffer.from('Zoë').toString('latin1')), 'Zoë'],
    ['the query', '?agent=Cy', {}, 'Cy'],
    ['nothing', '', {}, 'Agent'],
    ['nothing, if its cookie is spoilt', '', { cookie: 'drawroom_session=%zz' }, 'Agent'],
  ])('an agent is named by %s', async (_name, query, headers, by) => {
    const board = await newBoard()
    await json(request('POST', `${board.path}/draw${query}`, one, headers))
    expect((await board.shapes()).a.by).toBe(by)
  })

  test('a person who changes their name is the same person', async () => {
    const signIn = (name: string, headers) => json(request('POST', '/api/session', { name }, headers))
    const headers = await person('Pat')
    expect((await signIn('Patricia', headers)).id).toBe((await signIn('Pat', headers)).id)
  })
})
