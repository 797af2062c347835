import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { json, refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'

test('changes say who did what after a clock', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0), box('b', 400, 0)] })
  const since = await board.clock()
  await board.draw({ remove: ['b'] })
  const tab = await openTab(board)
  await tab.push([{ ...tab.records()['shape:a'], x: 5 }])
  expect(await json(board.request('GET', `/changes?since=${since}`))).toMatchObject({
    clock: await board.clock(),
    changes: [
      { by: 'Ada', operation: 'draw', created: [], updated: [], removed: ['b'] },
      { by: 'Pat', operation: 'sync', created: [], updated: ['a'], removed: [] },
    ],
  })
  expect((await json(board.request('GET', '/changes'))).changes[0].created).toEqual(['a', 'b'])
  expect(await refusal(board.request('GET', '/changes?since=999'))).toMatchObject({ code: 'stale' })
})

test('a cursor leads through every change once', async () => {
  const board = await newBoard()
  for (let x = 0; x < 203; x++) await board.draw({ shapes: [box('a', x, 0)] })
  const first = await json(board.request('GET', '/changes?since=0'))
  const second = await json(board.request('GET', `/changes?since=0&cursor=${first.cursor}`))
  expect(second.cursor).toBeUndefined()
  expect([...first.changes, ...second.changes].map(({ clock }) => clock)).toEqual(
    Array.from({ length: 203 }, (_, i) => i + 1),
  )
})
