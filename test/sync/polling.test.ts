import { describe, expect, test } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { guestOn, owner, ownersBoard, send } from '../access/support.ts'
import { newBoard } from '../support/board.ts'
import { json, person, refusal } from '../support/http.ts'
import { openTab } from '../support/tab.ts'

const CONNECT = {
  type: 'connect',
  connectRequestId: 'r',
  schema: schema.serialize(),
  protocolVersion: 8,
  lastServerClock: 0,
}

/** A line that has joined the room. */
async function openLine(board, headers) {
  const { line } = await json(board.request('POST', '/lines', { sessionId: crypto.randomUUID() }, headers))
  const request = (method, body?, as = headers, query = '') =>
    board.request(method, `/lines/${line}${query}`, body, as)
  const say = (...messages) => json(request('POST', { frames: messages.map((each) => JSON.stringify(each)) }))
  const batches = []
  const poll = async (wait = 25) => {
    batches.push(await json(request('GET', undefined, headers, `?wait=${wait}`)))
    return batches.at(-1)
  }
  const until = async (text) => {
    while (!JSON.stringify(await poll()).includes(text)) expect(batches.at(-1).closed).toBeUndefined()
    return batches.at(-1)
  }
  await say(CONNECT)
  const [joined] = (await poll()).messages
  return { request, send: say, poll, until, batches, joined }
}

const move = (clientClock, x) => ({
  type: 'push',
  clientClock,
  diff: { 'shape:a': ['patch', { x: ['put', x] }] },
})

async function drawn() {
  const board = await newBoard()
  await board.draw({ shapes: [{ id: 'a', x: 0, y: 0 }] })
  return board
}

test('a line gets the board and each edit in order, and its own edits reach a socket under its name', async () => {
  const board = await drawn()
  const tab = await openTab(board)
  const line = await openLine(board, await person('Polly'))
  expect(line.joined.diff).toHaveProperty(['shape:a'])

  const heard = line.until('shape:b19')
  for (let i = 0; i < 20; i++) await board.draw({ shapes: [{ id: `b${i}`, x: 300 * i, y: 300 }] })
  await heard
  const order = JSON.stringify(line.batches).match(/(?<="shape:b)\d+(?=":)/g)
  expect(order.map(Number)).toEqual([...Array(20).keys()])
  expect(line.batches.map(({ n }) => n)).toEqual(line.batches.map((_, i) => i + 1))

  await line.send(move(0, 40), move(1, 50))
  await line.until('"clientClock":1')
  await tab.settled()
  expect(tab.records()['shape:a'].x).toBe(50)
  expect((await json(board.request('GET', '/shapes'))).shapes[0].by).toBe('Polly')
})

test('a waiting poll lets the board hibernate, and the line goes on afterwards', async () => {
  const board = await drawn()
  const line = await openLine(board, await person('Polly'))
  const heard = line.until('shape:late')
  await board.server.harness
    .getWorker()
    .evictDurableObject('Board', { name: board.id, webSockets: 'hibernate' })
  await board.draw({ shapes: [{ id: 'late', x: 0, y: 300 }] })
  await heard
  await line.send(move(0, 70))
  await line.until('"action":"commit"')
  expect(line.batches.map(({ n }) => n)).toEqual(line.batches.map((_, i) => i + 1))
})

test('a poll with nothing to give ends when its wait does, and a line that has ended says so', async () => {
  const board = await newBoard()
  const line = await openLine(board, await person('Polly'))
  expect(await line.poll(0)).toEqual({ n: 2, messages: [] })
  await json(line.request('DELETE'))
  expect((await line.poll()).closed.code).toBe(1006)
  expect(await refusal(line.request('POST', { frames: [] }))).toMatchObject({ status: 404 })
})

test('a frame past the limit closes the line as it would a socket', async () => {
  const line = await openLine(await newBoard(), await person('Polly'))
  await line.send({ type: 'push', text: 'x'.repeat(LIMITS.syncMessageBytes) })
  expect((await line.poll()).closed).toEqual({ code: 4099, reason: 'MESSAGE_TOO_LARGE' })
})

describe('on a hosted server', () => {
  test("nobody else can use a line, a viewer's edit is not stored, and revoking its link ends it", async () => {
    const board = await ownersBoard()
    const guest = await guestOn(board, { role: 'viewer' })
    const line = await openLine(board, guest.headers)
    expect((await refusal(send('POST', `${board.path}/lines`, { sessionId: 's' }))).status).toBe(401)
    expect((await refusal(line.request('POST', { frames: [] }, owner))).status).toBe(404)
    expect((await json(line.request('GET', undefined, owner))).closed.code).toBe(1006)

    await line.send(move(0, 40))
    await line.until('"action":"discard"')
    expect((await json(board.request('GET', '/shapes'))).shapes[0].x).toBe(0)

    // The poll either waits already, or comes after the link has gone.
    const waiting = line.until('FORBIDDEN').then(
      ({ closed }) => closed.reason,
      ({ message }) => message,
    )
    await json(board.request('DELETE', `/links/${guest.id}`))
    expect(await waiting).toMatch(/^(FORBIDDEN|401 )/)
  })
})
