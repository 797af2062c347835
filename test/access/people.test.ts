import { expect, onTestFinished, test } from 'vitest'
import { LIMITS } from '../../protocol/limits.ts'
import { json, refusal, request } from '../support/http.ts'
import { startHarness } from '../support/server.ts'
import { openSocket, openTab } from '../support/tab.ts'
import {
  cookieOf,
  follow,
  guestOn,
  owner,
  ownersBoard,
  SECRET,
  send,
  server,
  signIn,
  workspaceSql,
} from './support.ts'

const session = (headers) => send('GET', '/api/session', undefined, headers)

test('a link sets a cookie, leaves the address, and works before its guest has a name', async () => {
  const board = await ownersBoard()
  const link = await json(board.request('POST', '/links', { role: 'editor' }))
  const response = await follow(link.url)
  expect([response.status, response.headers.get('location')]).toEqual([302, `/b/${board.id}`])
  expect(response.headers.getSetCookie()[0]).toMatch(/HttpOnly.*SameSite=Lax/)

  const guest = board.as(cookieOf(response))
  await guest.draw({ shapes: [{ id: 'b' }] })
  const before = await json(session(guest.headers))
  expect(await json(send('POST', '/api/session', { name: 'Gil' }, guest.headers))).toEqual({
    ...before,
    name: 'Gil',
    isOwner: false,
  })
  await guest.draw({ shapes: [{ id: 'c' }] })
  expect(await board.shapes()).toMatchObject({ b: { by: 'Guest' }, c: { by: 'Gil' } })
  expect(await json(board.request('GET', '/links'))).toEqual({
    links: [{ ...link, lastUsedAt: expect.any(String) }],
  })
})

test('a guest keeps every link that they open, and the owner stays the owner', async () => {
  const [first, second] = [await ownersBoard(), await ownersBoard()]
  const { headers, url } = await guestOn(first, { role: 'viewer' })
  const editing = await guestOn(first, { role: 'editor' }, headers)
  await guestOn(second, { role: 'viewer' }, headers)
  const roles = () =>
    Promise.all([first, second].map(async (board) => (await json(board.as(headers).read('getBoard'))).role))
  expect(await roles()).toEqual(['editor', 'viewer'])
  await json(first.request('DELETE', `/links/${editing.id}`))
  expect(await roles()).toEqual(['viewer', 'viewer'])
  expect(await json(session(cookieOf(await follow(url, owner))))).toMatchObject({ isOwner: true })
})

test('revoking a link closes its sockets and says what to do', async () => {
  const [board, other] = [await ownersBoard(), await ownersBoard()]
  const { id, url, headers } = await guestOn(board, { role: 'editor' })
  const { closed } = await openTab(board, { headers })
  expect(await refusal(other.request('DELETE', `/links/${id}`))).toMatchObject({ status: 404 })
  expect(await refusal(send('DELETE', `/api/tokens/${id}`, undefined, owner))).toMatchObject({ status: 404 })
  await json(board.request('DELETE', `/links/${id}`))
  expect(await refusal(board.as(headers).read('scene'))).toMatchObject({
    status: 401,
    detail: expect.stringContaining('new link'),
  })
  expect(await closed).toMatchObject({ reason: 'FORBIDDEN' })
  const again = await follow(url, { accept: 'text/html' })
  expect([again.headers.get('location'), again.headers.getSetCookie()]).toEqual(['/link-ended', []])
})

test('a link that expires puts its guests off the board', async () => {
  const board = await ownersBoard()
  const { id, url, headers, createdAt, expiresAt } = await guestOn(board, { role: 'editor', expiresIn: 3600 })
  expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 1000).toBeCloseTo(3600, -1)
  const { closed } = await openTab(board, { headers })
  // As if the hour were nearly over. Making another link then sets the alarm.
  await workspaceSql(`UPDATE grants SET expires_at = ${Date.now() + 1000} WHERE '${id}' IN (id, link)`)
  await guestOn(await ownersBoard(), { role: 'viewer' })
  expect(await closed).toMatchObject({ reason: 'FORBIDDEN' })
  expect(await refusal(board.as(headers).read('scene'))).toMatchObject({ status: 401 })
  expect(await refusal(follow(url))).toMatchObject({
    status: 401,
    detail: expect.stringContaining('new link'),
  })
  expect(await json(board.request('GET', '/links'))).toEqual({ links: [] })
})

test("a name alone signs nobody in, and signing in as the owner replaces a guest's cookie", async () => {
  expect(await refusal(send('POST', '/api/session', { name: 'Eve' }))).toMatchObject({ status: 401 })
  const { headers } = await guestOn(await ownersBoard(), { role: 'viewer' })
  const response = await send('POST', '/api/session', { name: 'Owner', secret: `${SECRET}\n` }, headers)
  expect(await json(session(cookieOf(response)))).toMatchObject({ isOwner: true })
  expect(await refusal(session(headers))).toMatchObject({ status: 401 })
})

test("signing out ends that browser's session and sockets, and no other", async () => {
  const headers = await signIn()
  const { closed } = await openTab(await ownersBoard(), { headers })
  await json(send('DELETE', '/api/session', undefined, headers))
  expect(await closed).toMatchObject({ reason: 'FORBIDDEN' })
  expect([(await session(headers)).status, (await session(owner)).status]).toEqual([401, 200])
})

test("another site's page cannot use a person's cookie", async () => {
  const board = await ownersBoard()
  const foreign = { ...owner, origin: 'https://elsewhere.invalid' }
  expect(await board.refuses({ remove: ['a'] }, foreign)).toMatchObject({ status: 403 })
  expect(await refusal(send('POST', '/mcp', {}, foreign))).toMatchObject({ status: 403 })
  await expect(openSocket(board, foreign)).rejects.toThrow('403')
})

test('behind a tunnel, addresses are HTTPS and the cookie is bound to the host', async () => {
  const tunnel = { 'x-forwarded-proto': 'https' }
  const response = await send('POST', '/api/session', { name: 'Owner', secret: SECRET }, tunnel)
  expect(response.headers.getSetCookie()[0]).toMatch(/^__Host-.*Secure/)
  const { url } = await json(send('POST', '/api/boards', {}, { ...tunnel, ...cookieOf(response) }))
  expect(new URL(url).origin).toBe(server.origin.replace('http', 'https'))
})

test('wrong secrets are limited by address and in all, and then the right one waits too', async () => {
  const own = await startHarness({ OWNER_SECRET: SECRET })
  onTestFinished(() => own.harness.close())
  const attempt = (secret, n) =>
    request(
      'POST',
      `${own.origin}/api/session`,
      { name: 'Eve', secret },
      { 'cf-connecting-ip': `192.0.2.${n}` },
    )
  const statuses = async (count, addressOf) =>
    (await Promise.all(Array.from({ length: count }, (_, i) => attempt('wrong', addressOf(i))))).map(
      ({ status }) => status,
    )

  const fromOne = await statuses(LIMITS.wrongSecrets + 5, () => 1)
  expect(fromOne.filter((status) => status === 401)).toHaveLength(LIMITS.wrongSecrets)
  const limited = await attempt(SECRET, 1)
  expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '60'])
  expect((await attempt(SECRET, 2)).status).toBe(200)
  await statuses(LIMITS.wrongSecretsInAll - LIMITS.wrongSecrets, (i) => 10 + i)
  expect((await attempt('wrong', 3)).status).toBe(429)
})

test("a guest's fairy and flow end with their link", async () => {
  const board = await ownersBoard()
  await board.draw({ shapes: [{ id: 'step', text: 'Do: Count' }] })
  const link = await guestOn(board, { role: 'editor', agents: true })
  await board.as(link.headers).call('createFairy', { name: 'Lodger' })
  await board.as(link.headers).call('runFlow', { shape: 'step', to: 'Other' })
  await board.call('revokeLink', { id: link.id })
  await board.call('sendMessage', { to: 'Lodger', text: 'Draw' })
  await expect.poll(async () => (await board.call('listFairies')).fairies).toEqual([])
  await expect
    .poll(async () => (await board.call('getFlow', { id: 'r1' })).reason)
    .toMatch(/access .* has ended/)
})

test('a server with a short secret answers nobody, and says why', async () => {
  const { origin, harness } = await startHarness({ OWNER_SECRET: 'fifteen letters\n' })
  const { code, detail } = await refusal(fetch(`${origin}/health`))
  await harness.close()
  expect([code, detail]).toEqual(['not_configured', expect.stringContaining('16 characters')])
})
