import { createUserId, InstancePresenceRecordType } from 'tldraw'
import { expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { agent, person } from '../support/http.ts'
import { PAGE, shapeRecord } from '../support/records.ts'
import { openSocket, openTab } from '../support/tab.ts'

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

async function joinAsOlderClient(board) {
  const { socket, closed } = await openSocket(board, board.headers)
  const older = schema.serialize()
  older.sequences['com.tldraw.shape.geo']--
  const texts = []
  socket.on('message', (data) => texts.push(String(data)))
  socket.send(
    JSON.stringify({
      type: 'connect',
      connectRequestId: 'r',
      schema: older,
      protocolVersion: 8,
      lastServerClock: -1,
    }),
  )
  await expect.poll(() => texts.join()).toContain('hydrationType')
  return { texts, closed }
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

test('a board hibernates with tabs open, and wakes with the sessions of its own schema and no ghost cursors', async () => {
  const board = await newBoard()
  const [tab, leaver] = [await withCursor(board, 'Pat'), await withCursor(board, 'Lee')]
  await board.draw(one)
  await expect.poll(() => namesIn(tab)).toEqual(['Ada', 'Lee'])
  expect(tab.cursors().find(({ userName }) => userName === 'Ada')).toMatchObject({
    cursor: { x: 100, y: 60 },
  })

  const older = await joinAsOlderClient(board)

  // This waits for the board to have no timer left.
  await board.evict('hibernate')
  leaver.socket.close()
  await expect.poll(() => namesIn(tab)).not.toContain('Lee')
  expect(await older.closed).toMatchObject({ code: 1013 })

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

test('the pushes of one tick are judged apart, and reach a tab that joins in the midst of them once', async () => {
  const board = await newBoard({ shapes: ['a', 'b', 'c'].map((id, i) => ({ id, x: 0, y: 200 * i })) })
  const tabs = await Promise.all(['a', 'b', 'c'].map(() => openTab(board)))
  const joining = openTab(board)
  for (let x = 1; x <= 40; x++) {
    for (const [i, id] of ['shape:a', 'shape:b'].entries())
      tabs[i].store.put([{ ...tabs[i].records()[id], x }])
    tabs[2].store.put([{ ...tabs[2].records()['shape:c'], x, parentId: 'shape:c' }])
  }
  for (const tab of [...tabs, await joining, ...tabs]) await tab.settled()
  expect(await board.records()).toMatchObject({
    'shape:a': { x: 40 },
    'shape:b': { x: 40 },
    'shape:c': { parentId: 'page:page' },
  })
  for (const tab of [...tabs, await joining]) await expect.poll(tab.records).toEqual(await board.records())
})

test('a client of an older tldraw gets records in its own form, on joining and after, beside a current one', async () => {
  const board = await newBoard({ shapes: [{ id: 'a', x: 0, y: 0 }] })
  const [tab, { texts }] = [await openTab(board), await joinAsOlderClient(board)]
  await expect.poll(() => texts.join()).toContain('shape:a')
  await board.draw({ shapes: [{ id: 'b', x: 300, y: 0 }] })
  await expect.poll(() => texts.join()).toContain('shape:b')
  await tab.settled()
  expect([texts.join().includes('flipX'), tab.records()['shape:b'].props.flipX]).toEqual([false, false])
})
