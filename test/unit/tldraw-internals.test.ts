import { InMemorySyncStorage, TLSocketRoom } from '@tldraw/sync-core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { schema } from '../../canvas/schema.ts'
import { FanOut } from '../../durable-objects/board/core/sync/fan-out.ts'
import { internalsOf, messageIn } from '../../durable-objects/board/core/sync/tldraw-internals.ts'

/** If one of these fails after an upgrade of tldraw, see durable-objects/board/core/sync/tldraw-internals.ts. */

const page = (name) => ({ id: 'page:new', typeName: 'page', name, index: 'a2', meta: {} })

function roomWith(options = {}) {
  const storage = new InMemorySyncStorage()
  const room = new TLSocketRoom({ schema, storage, ...options })
  onTestFinished(() => room.close())
  function join(sessionId) {
    const heard = []
    const socket = {
      readyState: 1,
      close() {},
      send: (text) => heard.push(...[JSON.parse(text)].flatMap((message) => message.data ?? message)),
    }
    const send = (message) => room.handleSocketMessage(sessionId, JSON.stringify(message))
    room.handleSocketConnect({ sessionId, socket })
    send({
      type: 'connect',
      connectRequestId: '1',
      schema: schema.serialize(),
      protocolVersion: 8,
      lastServerClock: -1,
    })
    return { heard, socket, send }
  }
  return { room, storage, join }
}

test('the room has the private members that we use', () => {
  const { room, join } = roomWith()
  const { socket } = join('ann')
  const inside = internalsOf(room)
  expect(inside.lastDocumentClock).toBe(0)
  expect(inside.sessions.get('ann')).toMatchObject({
    sessionId: 'ann',
    state: 'connected',
    requiresDownMigrations: false,
    socket: { isOpen: true, opts: { ws: socket } },
  })
  expect(
    inside.migrateDiffOrRejectSession('', null, false, {
      puts: { 'page:new': page('A') },
      deletes: ['page:old'],
    }).value,
  ).toEqual({
    'page:new': ['put', page('A')],
    'page:old': ['remove'],
  })
  inside.cancelSession('ann')
  expect(inside.sessions.get('ann').state).toBe('awaiting-removal')
})

test('the room handles the very message that its hook was given', () => {
  const { join } = roomWith({
    onAfterReceiveMessage: (received) => void (messageIn(received).lastServerClock = 0),
  })
  expect(join('ann').heard).toMatchObject([{ type: 'connect', hydrationType: 'wipe_presence', diff: {} }])
})

test('only a push asks its storage for the changes that differ from it', () => {
  const { storage, join } = roomWith()
  const transaction = vi.spyOn(storage, 'transaction')
  join('ann').send({ type: 'push', clientClock: 0, diff: { 'page:new': ['put', page('A')] } })
  expect(transaction.mock.calls.map(([, options]) => options?.emitChanges)).toEqual([
    undefined,
    'when-different',
  ])
})

test('with our fan-out, tabs hear what they would from the stock room, and the room sends nothing itself', async () => {
  async function heardIn(isOurs) {
    const { room, storage, join } = roomWith()
    if (isOurs) void new FanOut(room, () => '')
    const [ann, bob] = [join('ann'), join('bob')]
    const stockSend = vi.spyOn(internalsOf(room).sessions.get('bob').socket, 'sendMessage')
    ann.send({ type: 'push', clientClock: 0, diff: { 'page:new': ['put', page('A')] } })
    bob.send({ type: 'push', clientClock: 0, diff: { 'page:new': ['patch', { name: ['put', 'B'] }] } })
    storage.transaction((txn) => txn.delete('page:new'))
    await expect.poll(() => [ann.heard.length, bob.heard.length]).toEqual([4, 4])
    expect(stockSend.mock.calls.length > 0).toBe(!isOurs)
    return [ann.heard, bob.heard]
  }
  expect(await heardIn(true)).toEqual(await heardIn(false))
})
