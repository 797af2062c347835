import { expect, test } from 'vitest'
import { newBoardId } from '../../protocol/board-id.ts'
import { Board, newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json, refusal, request } from '../support/http.ts'
import { dataUrlOf, pngOf } from '../support/images.ts'
import { openTab } from '../support/tab.ts'
import { importInto, refusalOf } from './support.ts'

const saved = await newBoard(
  { shapes: [box('a', 0, 0), box('b', 400, 0)], arrows: [{ from: 'a', to: 'b' }] },
  { page: 'Photos', shapes: [{ id: 'photo', src: dataUrlOf(pngOf(30, 20)) }] },
)
const file = await saved.export('tldr')

test('a board is made at a chosen id, which is free again once it is deleted', async () => {
  const board = new Board(newBoardId())
  const create = () => request('POST', '/api/boards', { id: board.id, title: 'Back' }, board.headers)
  expect(await json(create())).toMatchObject({ id: board.id })
  await board.draw({ shapes: [{ id: 'a' }] })
  expect(await refusal(create())).toMatchObject({ status: 409, code: 'taken' })
  await json(board.request('DELETE'))
  expect(await json(create())).toMatchObject({ id: board.id, shapes: 0 })
  expect((await json(request('GET', '/api/boards'))).boards.map(({ id }) => id)).toContain(board.id)
  expect(await refusal(request('POST', '/api/boards', { id: '../x' }))).toMatchObject({ field: 'id' })
})

test('replace makes the board the file, in open tabs too, and again changes nothing', async () => {
  const board = await newBoard(
    { shapes: [box('a', 50, 50), box('extra', 900, 0)] },
    { page: 'Gone', shapes: [{ id: 'c' }] },
  )
  const tab = await openTab(board)
  const reply = await importInto(board, 'saved.tldr', file, { replace: true, expect: await board.clock() })
  expect(reply).toMatchObject({ updated: ['a'], repairs: [] })
  expect(reply.removed.toSorted()).toEqual(['c', 'extra'])
  expect(JSON.parse(String(await board.export('tldr')))).toEqual(JSON.parse(String(file)))
  await tab.settled()
  expect(tab.records()).toEqual(await board.records())
  expect(await importInto(board, 'saved.tldr', file, { replace: true })).toMatchObject({ clock: reply.clock })
})

test('replace is refused on a board that has changed, and for what is not a whole drawing', async () => {
  expect(await refusalOf('saved.tldr', file, { replace: true, expect: 0 })).toMatchObject({ code: 'stale' })
  expect(await refusalOf('a.mmd', 'flowchart LR\n a', { replace: true })).toMatchObject({ field: 'replace' })
})
