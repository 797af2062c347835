import { expect, test } from 'vitest'
import { newBoardId } from '../../protocol/board-id.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Board, uniqueTitle } from '../support/board.ts'
import { json, refusal } from '../support/http.ts'
import { connect } from '../support/mcp.ts'
import { openTab } from '../support/tab.ts'
import { owner, ownersBoard, send, server, tokenFor, workspaceSql } from './support.ts'

const listed = async (id) =>
  (await json(send('GET', '/api/tokens', undefined, owner))).tokens.find((each) => each.id === id)
const revoke = (id) => json(send('DELETE', `/api/tokens/${id}`, undefined, owner))

test('a token is shown once, stored only as a hash, signs its edits and says when it was used', async () => {
  const board = await ownersBoard()
  const { id, token, headers } = await tokenFor({ name: 'Deploy bot', role: 'editor', board: board.title })
  expect(await listed(id)).toEqual({
    id,
    maker: 'Owner',
    shared: false,
    name: 'Deploy bot',
    role: 'editor',
    board: board.id,
    createdAt: expect.any(String),
  })
  await board.as({ ...headers, 'x-agent-name': 'Someone else' }).draw({ shapes: [{ id: 'b' }] })
  expect((await board.shapes()).b.by).toBe('Deploy bot')
  expect(Date.parse((await listed(id)).lastUsedAt)).toBeGreaterThan(0)
  expect(JSON.stringify(await workspaceSql('SELECT * FROM grants'))).not.toContain(token.slice(-20))
})

test('a repeat under one key gets the same token, which no stored reply holds', async () => {
  const headers = { ...owner, 'idempotency-key': crypto.randomUUID() }
  const make = () => json(send('POST', '/api/tokens', { name: 'Once', role: 'viewer' }, headers))
  const first = await make()
  expect(await make()).toEqual(first)
  await json(send('GET', '/api/boards', undefined, { authorization: `Bearer ${first.token}` }))
  expect(JSON.stringify(await workspaceSql('SELECT CAST(reply AS TEXT) FROM replies'))).not.toContain(
    first.token.slice(-20),
  )
})

test.each([
  [{ role: 'owner' }, 400],
  [{ role: 'editr' }, 400],
  [{ role: undefined }, 400],
  [{ board: '' }, 400],
  [{ board: null }, 400],
  [{ boards: ['x'] }, 400],
  [{ board: 'No such board' }, 404],
])('%j makes no token', async (terms, status) => {
  expect(
    await refusal(send('POST', '/api/tokens', { name: 'Bot', role: 'viewer', ...terms }, owner)),
  ).toMatchObject({ status })
})

test("a board's token learns nothing of other boards", async () => {
  const [own, other] = [await ownersBoard(), await ownersBoard()]
  await ownersBoard(own.title)
  const { headers } = await tokenFor({ role: 'editor', board: own.id })
  const { call, text } = await connect(undefined, undefined, { origin: server.origin, headers })
  expect(await json(send('GET', '/api/boards?limit=1', undefined, headers))).toEqual({
    boards: [expect.objectContaining({ id: own.id })],
  })
  expect(await text('scene', { board: own.title })).toContain('a')

  const answers = new Set()
  for (const board of [other.id, other.title, `${other.title}x`, newBoardId(), uniqueTitle()]) {
    const { detail, status } = await refusal(new Board(board, headers, server).read('scene'))
    const drawn = await call('draw', { board, create: true, shapes: [{ id: 'x' }] })
    answers.add(`${status} ${detail} ${drawn.text}`.replaceAll(board, ''))
  }
  expect([...answers]).toEqual([expect.stringMatching(/^404 /)])
})

test.each(['awake', 'hibernating'])(
  'revoking ends calls and sockets at once on a board that is %s',
  async (state) => {
    const board = await ownersBoard()
    const [revoked, kept] = [await tokenFor({ role: 'editor' }), await tokenFor({ role: 'editor' })]
    const { call } = await connect(undefined, undefined, { origin: server.origin, headers: revoked.headers })
    const [ending, staying] = [await openTab(board, revoked), await openTab(board, kept)]
    await board.as(revoked.headers).scene()
    if (state === 'hibernating') await board.evict()
    await revoke(revoked.id)

    // These three go by what the worker remembers of the token.
    expect(await board.as(revoked.headers).refuses({ shapes: [{ id: 'b' }] })).toMatchObject({ status: 401 })
    expect(await new Board(newBoardId(), revoked.headers, server).refuses({ create: true })).toMatchObject({
      status: 401,
    })
    expect((await call('scene', { board: board.id })).text).toContain('revoked')
    expect(await ending.closed).toMatchObject({ reason: 'FORBIDDEN' })
    await board.as(kept.headers).scene()
    expect(staying.socket.readyState).toBe(staying.socket.OPEN)
    expect(await listed(revoked.id)).toBeUndefined()
  },
)

test("a board's token ends with the board, and opens none that is made at its id", async () => {
  const board = await ownersBoard()
  const { headers } = await tokenFor({ role: 'editor', board: board.id })
  await board.as(headers).scene()
  await json(board.request('DELETE'))
  await json(send('POST', '/api/boards', { id: board.id }, owner))
  expect(await refusal(board.as(headers).read('scene'))).toMatchObject({ status: 401 })
})

test('heavy calls past the rate get a 429, and other callers do not', async () => {
  const { headers } = await tokenFor({ role: 'viewer' })
  const look = (as) => new Board('missing', as, server).read('look', { scale: 'x' })
  let response
  // The count starts afresh at each minute's turn.
  for (let n = 0; n <= 3 * LIMITS.heavyCalls && response?.status !== 429; n++) response = await look(headers)
  expect([response.status, response.headers.get('retry-after')]).toEqual([429, '60'])
  expect((await look(owner)).status).toBe(400)
})
