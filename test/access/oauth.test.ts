import { auth, Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client'
import { expect, onTestFinished, test } from 'vitest'
import { json, refusal } from '../support/http.ts'
import { guestOn, owner, ownersBoard, send, server, tokenFor } from './support.ts'

const MCP = new URL('/mcp', server.origin)
/** Nothing is ever sent there: the test reads the redirect. */
const CALLBACK = 'https://app.invalid/callback'

/** An app as the official client needs one, up to where it sends its user to the consent page. */
async function startConnecting() {
  const kept = {}
  const provider = {
    redirectUrl: CALLBACK,
    clientMetadata: {
      client_name: 'Chat <b>app</b>',
      redirect_uris: [CALLBACK],
      grant_types: ['authorization_code', 'refresh_token'],
      token_endpoint_auth_method: 'none',
    },
    state: () => 'the-state',
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    invalidateCredentials: () => void delete kept.tokens,
    redirectToAuthorization: (url) => void (kept.url = url),
  }
  const transport = () => new StreamableHTTPClientTransport(MCP, { authProvider: provider })
  async function connect() {
    const client = new Client({ name: 'test', version: '1.0.0' })
    onTestFinished(() => client.close())
    await client.connect(transport())
    return client
  }
  await expect(connect()).rejects.toThrow(UnauthorizedError)
  const consent = (method, body?, headers = owner) =>
    send(method, `/api/consent${kept.url.search}`, body, headers)
  const answer = async (allow?) => new URL((await json(consent('POST', { allow }))).redirect).searchParams
  return { kept, provider, connect, consent, answer, finish: (params) => transport().finishAuth(params) }
}

test('the official client discovers, registers, is allowed one board, refreshes, and is revoked', async () => {
  const [board, other] = [await ownersBoard(), await ownersBoard()]
  const app = await startConnecting()
  expect(app.kept.url.pathname).toBe('/authorize')
  expect(await json(app.consent('GET'))).toEqual({
    name: 'Chat <b>app</b>',
    redirectHost: 'app.invalid',
    redirectIsLoopback: false,
  })
  const name = crypto.randomUUID()
  const params = await app.answer({ name, role: 'editor', board: board.id })
  expect(params.get('state')).toBe('the-state')
  await app.finish(params)

  const client = await app.connect()
  const draw = ({ id }) => client.callTool({ name: 'draw', arguments: { board: id, shapes: [{ id: 'b' }] } })
  expect([(await draw(board)).isError, (await draw(other)).isError]).toEqual([undefined, true])
  expect((await board.shapes()).b.by).toBe(name)
  const first = app.kept.tokens.access_token
  expect(await refusal(board.as({ authorization: `Bearer ${first}` }).read('scene'))).toMatchObject({
    status: 401,
  })

  await board.call('fileBoard', { trashed: true })
  expect(await auth(app.provider, { serverUrl: MCP })).toBe('AUTHORIZED')
  await board.call('fileBoard', { trashed: false })
  expect(app.kept.tokens.access_token).not.toBe(first)
  expect((await draw(board)).isError).toBeUndefined()

  const { tokens } = await json(send('GET', '/api/tokens', undefined, owner))
  await json(
    send('DELETE', `/api/tokens/${tokens.find((token) => token.name === name).id}`, undefined, owner),
  )
  expect((await draw(board)).isError).toBe(true)
  await expect(app.connect()).rejects.toThrow(UnauthorizedError)
})

test('an app that is allowed to view cannot draw', async () => {
  const app = await startConnecting()
  await app.finish(await app.answer({ name: 'Chat', role: 'viewer' }))
  const client = await app.connect()
  const board = (await ownersBoard()).id
  expect((await client.callTool({ name: 'scene', arguments: { board } })).isError).toBeUndefined()
  expect((await client.callTool({ name: 'draw', arguments: { board, remove: ['a'] } })).isError).toBe(true)
})

test('a code is useless without its verifier, and a refusal gives none', async () => {
  const app = await startConnecting()
  const params = await app.answer({ name: 'Chat', role: 'viewer' })
  app.kept.verifier = 'x'.repeat(43)
  await expect(app.finish(params)).rejects.toThrow(/PKCE|verifier/i)
  const denied = await (await startConnecting()).answer()
  expect([denied.get('error'), denied.get('code')]).toEqual(['access_denied', null])
})

test('only the owner, on our own page, may consent', async () => {
  const app = await startConnecting()
  const allow = { name: 'Chat', role: 'editor' }
  for (const [headers, status] of [
    [{}, 401],
    [(await guestOn(await ownersBoard(), { role: 'editor' })).headers, 403],
    [(await tokenFor({ role: 'editor' })).headers, 403],
    [{ ...owner, origin: 'https://app.invalid' }, 403],
  ])
    expect(await refusal(app.consent('POST', { allow }, headers))).toMatchObject({ status })
})

test.each([
  ['redirect_uri', 'https://elsewhere.invalid/'],
  ['client_id', 'unknown'],
  ['client_id', 'x'.repeat(600)],
  ['code_challenge', ''],
  ['code_challenge_method', 'plain'],
  ['resource', 'https://elsewhere.invalid/mcp'],
])('a request with a wrong %s is refused on the page', async (field, value) => {
  const app = await startConnecting()
  app.kept.url.searchParams.set(field, value)
  expect(await refusal(app.consent('GET'))).toMatchObject({
    status: 400,
    detail: expect.stringContaining('again'),
  })
})

test('behind a tunnel, discovery gives the public addresses', async () => {
  const issuer = server.origin.replace('http', 'https')
  const metadata = await json(
    send('GET', '/.well-known/oauth-authorization-server', undefined, { 'x-forwarded-proto': 'https' }),
  )
  expect(metadata).toMatchObject({
    issuer,
    token_endpoint: `${issuer}/oauth/token`,
    code_challenge_methods_supported: ['S256'],
  })
})
