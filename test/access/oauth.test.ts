import { auth, Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client'
import { expect, onTestFinished, test } from 'vitest'
import { json, refusal } from '../support/http.ts'
import { pages, site } from '../support/site.ts'
import { follow, guestOn, owner, ownersBoard, send, server, tokenFor } from './support.ts'

const MCP = new URL('/mcp', server.origin)
/** Nothing is ever sent there: the test reads the redirect. */
const CALLBACK = 'https://app.invalid/callback'

/** An app as the official client needs one, up to where it sends its user to the consent page. */
async function startConnecting(more = {}) {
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
    ...more,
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

test('an app is given links that open its files, and nothing else, until it is revoked', async () => {
  const board = await ownersBoard()
  await board.draw({
    shapes: [{ id: 'notes', type: 'file', title: 'notes.txt', src: 'data:text/plain;base64,SGk=' }],
  })
  const app = await startConnecting()
  const name = crypto.randomUUID()
  await app.finish(await app.answer({ name, role: 'viewer', board: board.id }))
  const client = await app.connect()
  const linkFrom = async (tool, input) =>
    /http\S+/.exec(
      (await client.callTool({ name: tool, arguments: { board: board.id, ...input } })).content[0].text,
    )[0]

  const picture = await linkFrom('call', { operation: 'export', input: { format: 'svg', ids: ['a'] } })
  const response = await follow(`${picture}?format=tldr`, {
    authorization: `Bearer ${app.kept.tokens.access_token}`,
  })
  expect(await response.text()).toBe(String(await board.export('svg', { ids: ['a'] })))
  expect([response.headers.get('content-disposition'), response.headers.get('cache-control')]).toEqual([
    expect.stringMatching(/^attachment/),
    'no-store',
  ])
  for (const link of [
    await linkFrom('call', { operation: 'downloadCard', id: 'notes' }),
    await linkFrom('scene', { ids: ['notes'] }),
  ])
    expect(await (await follow(link)).text()).toBe('Hi')

  const secret = picture.split('/').at(-1)
  expect((await board.as({ authorization: `Bearer ${secret}` }).read('scene')).status).toBe(401)
  expect((await follow(`${picture}0`)).status).toBe(404)
  const { keys } = await (await server.harness.getWorker().getEnv()).OAUTH_KV.list({ prefix: 'download:' })
  expect(keys.filter((key) => !key.expiration || key.name.includes(secret))).toEqual([])
  const { tokens } = await json(send('GET', '/api/tokens', undefined, owner))
  await json(
    send('DELETE', `/api/tokens/${tokens.find((token) => token.name === name).id}`, undefined, owner),
  )
  expect((await follow(picture)).status).toBe(401)
})

test("another site's page may call MCP and OAuth, but never with a cookie", async () => {
  const from = { origin: 'https://app.invalid', 'sec-fetch-site': 'cross-site' }
  const asking = {
    ...from,
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization,mcp-protocol-version',
  }
  const corsOf = ({ status, headers }) => [
    status,
    ...['origin', 'credentials'].map((name) => headers.get(`access-control-allow-${name}`)),
  ]
  for (const path of ['/mcp', '/oauth/token', '/oauth/register', '/.well-known/oauth-authorization-server']) {
    const preflight = await send('OPTIONS', path, undefined, asking)
    expect(corsOf(preflight)).toEqual([204, '*', null])
    expect(preflight.headers.get('access-control-allow-headers')).toBe('authorization,mcp-protocol-version')
  }
  const call = (headers) =>
    send(
      'POST',
      '/mcp',
      { jsonrpc: '2.0', id: 1, method: 'ping' },
      {
        ...from,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
    )
  const first = await call({})
  expect(corsOf(first)).toEqual([401, '*', null])
  expect(first.headers.get('access-control-expose-headers')).toMatch(/WWW-Authenticate.*Mcp-Session-Id/)
  expect(corsOf(await call((await tokenFor({ role: 'viewer' })).headers))).toEqual([200, '*', null])
  expect(corsOf(await send('POST', '/oauth/register', {}, from))).toEqual([400, '*', null])
  expect((await call(owner)).status).toBe(403)
  expect(corsOf(await send('OPTIONS', '/api/consent', undefined, asking))).toEqual([403, null, null])

  const openerOf = async (path) => (await send('GET', path)).headers.get('cross-origin-opener-policy')
  expect([await openerOf('/authorize'), await openerOf('/')]).toEqual(['unsafe-none', 'same-origin'])
})

/** An app whose id is the address of this document. */
async function describedApp(fields = {}) {
  const path = `/app/${crypto.randomUUID()}.json`
  const client_id = site.origin + path
  const document = {
    client_id,
    client_name: 'Described',
    redirect_uris: [CALLBACK],
    grant_types: ['authorization_code', 'refresh_token'],
    ...fields,
  }
  const fetched = []
  pages.set(path, (call, response) => (fetched.push(call.url), response.end(JSON.stringify(document))))
  return { ...(await startConnecting({ clientInformation: () => ({ client_id }) })), path, fetched }
}

test('an app connects by its metadata document, which is fetched only for the owner', async () => {
  const app = await describedApp({
    token_endpoint_auth_method: 'private_key_jwt',
    token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
  })
  expect(app.kept.discovery.authorizationServerMetadata.client_id_metadata_document_supported).toBe(true)
  expect([(await app.consent('GET', undefined, {})).status, app.fetched]).toEqual([401, []])
  expect(await json(app.consent('GET'))).toMatchObject({
    name: 'Described',
    publisher: new URL(site.origin).host,
  })
  const params = await app.answer({ name: 'Described', role: 'viewer' })
  pages.delete(app.path)
  await app.finish(params)
  expect(await auth(app.provider, { serverUrl: MCP })).toBe('AUTHORIZED')
  expect((await (await app.connect()).listTools()).tools).toHaveLength(12)
})

test.each([
  [{ client_id: 'https://app.invalid/other.json' }, /not its address/],
  [{ redirect_uris: ['https://app.invalid/other'] }, /redirect URI/],
  [{ client_name: ' ' }, /client_name/],
  [{ client_secret: 'shared' }, /client_secret/],
  [{ token_endpoint_auth_method: 'client_secret_basic' }, /"none"/],
  [{ logo_uri: 'x'.repeat(6000) }, /5 KB/],
])('a wrong metadata document is refused: %#', async (fields, cause) => {
  expect((await refusal((await describedApp(fields)).consent('GET'))).detail).toMatch(cause)
})

test('a metadata document is not fetched from a private address, or by a redirect', async () => {
  const app = await describedApp()
  pages.set('/app/moved.json', (_call, response) => response.writeHead(302, { location: app.path }).end())
  const why = async (id) => {
    app.kept.url.searchParams.set('client_id', id)
    return (await refusal(app.consent('GET'))).detail
  }
  expect(await why(site.origin.replace('127.0.0.1', 'localhost') + app.path)).toMatch(/private/)
  expect(await why(`${site.origin}/app/moved.json`)).toMatch(/302/)
  expect(await why(`${site.origin}/x/..${app.path}`)).toMatch(/plain URL/)
  expect(app.fetched).toEqual([])
})
