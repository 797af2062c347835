import { createUserId, InstancePresenceRecordType } from 'tldraw'
import { expect, test } from 'vitest'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, person } from '../support/http.ts'
import { PAGE, shapeRecord } from '../support/records.ts'
import { openTab } from '../support/tab.ts'

const one = { shapes: [box('a', 0, 0)] }

const namesIn = (tab) =>
  tab
    .cursors()
    .map(({ userName }) => userName)
    .toSorted()

async function withCursor(board, userName: string) {
  const tab = await openTab(board, { headers: await person(userName) })
  tab.presence.set(
    InstancePresenceRecordType.create({ userId: createUserId(userName), userName, currentPageId: PAGE }),
  )
  await tab.settled()
  return tab
}

test('a tab that reconnects under its session id goes on updating after its old socket closes', async () => {
  const board = await newBoard()
  const session = { sessionId: 'same', headers: await person('Pat') }
  const old = await openTab(board, session)
  const tab = await openTab(board, session)
  old.socket.close()
  await old.closed
  await board.draw(one)
  await tab.settled()
  expect(tab.records()).toHaveProperty(['shape:a'])
})

test("nobody can end another person's session by using its id", async () => {
  const board = await newBoard()
  const tab = await openTab(board, { sessionId: 'same' })
  await openTab(board, { sessionId: 'same', headers: agent('Bo') })
  await tab.push([shapeRecord('geo')])
  expect((await board.listing()).shapes).toMatchObject([{ by: 'Pat' }])
})

test('a board hibernates with tabs open, and wakes with their sessions and no ghost cursors', async () => {
  const board = await newBoard()
  const [tab, leaver] = [await withCursor(board, 'Pat'), await withCursor(board, 'Lee')]
  await board.draw(one)
  await expect.poll(() => namesIn(tab)).toEqual(['Ada', 'Lee'])
  expect(tab.cursors().find(({ userName }) => userName === 'Ada')).toMatchObject({
    cursor: { x: 100, y: 60 },
  })

  // This waits for the board to have no timer left.
  await board.evict('hibernate')
  leaver.socket.close()
  await expect.poll(() => namesIn(tab)).not.toContain('Lee')

  await board.draw({ shapes: [{ id: 'a', x: 500 }] })
  await tab.settled()
  expect(tab.records()['shape:a'].x).toBe(500)
  await expect.poll(() => tab.cursors()).toMatchObject([{ userName: 'Ada', cursor: { x: 600 } }])

  await tab.push([{ ...tab.records()['shape:a'], y: 70 }])
  expect((await board.shapes()).a).toMatchObject({ y: 70, by: 'Pat' })
  expect(namesIn(await openTab(board))).toEqual(['Ada', 'Pat'])
})

test('frames, groups and bindings are intact after an eviction that closes the sockets', async () => {
  const board = await newBoard({
    shapes: [
      { id: 'f', type: 'frame' },
      { id: 'g', type: 'group', in: 'f' },
      { id: 'a', in: 'g' },
      { id: 'b', in: 'g' },
    ],
    arrows: [{ from: 'a', to: 'b' }],
  })
  const tab = await openTab(board)
  await tab.push([{ ...tab.records()['shape:f'], x: 700 }])
  await board.evict('close')
  await tab.closed
  expect((await openTab(board)).records()).toEqual(tab.records())
  expect((await board.shapes()).f.x).toBe(700)
  expect((await board.arrows())['a>b']).toMatchObject({ from: 'a', to: 'b' })
})

test('a cursor goes when its tab closes', async () => {
  const board = await newBoard()
  const [tab, leaver] = [await openTab(board), await withCursor(board, 'Lee')]
  await expect.poll(() => namesIn(tab)).toEqual(['Lee'])
  leaver.socket.close()
  await expect.poll(() => namesIn(tab)).toEqual([])
})
