import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { newBoard } from '../support/board.ts'
import { box } from '../support/geometry.ts'
import { openSocket, openTab } from '../support/tab.ts'

async function joined(board) {
  const { socket, closed } = await openSocket(board, board.headers)
  const hello = { type: 'connect', connectRequestId: 'r', schema: schema.serialize(), protocolVersion: 8 }
  socket.send(JSON.stringify({ ...hello, lastServerClock: -1 }))
  await once(socket, 'message')
  return { socket: socket.on('error', () => {}), closed }
}

test('a client that floods is cut off, and the others go on', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0)] })
  const [tab, { socket, closed }] = [await openTab(board), await joined(board)]
  // Large frames, so that no machine is slow enough to make this a fair pace.
  const frame = JSON.stringify({ type: 'ping', padding: 'x'.repeat(1_000_000) })
  const flood = () => socket.send(frame, (error) => error || flood())
  flood()
  await tab.push([{ ...tab.records()['shape:a'], x: 10 }])
  expect(await closed).toEqual({ code: 1013, reason: 'It sends too much.' })
  await tab.push([{ ...tab.records()['shape:a'], x: 20 }])
  expect((await board.shapes()).a.x).toBe(20)
})

test.runIf(process.env.ALL_LIMITS)('a client that never reads is cut off, and the others go on', async () => {
  const board = await newBoard({ shapes: [box('a', 0, 0)] })
  const [tab, { socket, closed }] = [await openTab(board), await joined(board)]
  socket.pause()
  const size = 400_000
  // The socket is compressed, and the system's own buffers take some too.
  const pushes = Math.ceil((2 * LIMITS.unreadBytes) / size)
  for (let i = 0; i < pushes; i++) {
    // At a pace that is no flood.
    await sleep(size / 8192 / 2)
    await tab.push([
      { ...tab.records()['shape:a'], meta: { filler: randomBytes(0.75 * size).toString('base64') } },
    ])
  }
  socket.resume()
  expect(await closed).toEqual({ code: 1013, reason: 'It does not read.' })
  expect(tab.records()).toEqual(await board.records())
})
