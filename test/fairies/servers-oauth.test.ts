import { request as httpRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { SIGN_IN_PATH } from '../../protocol/operations/tool-servers.ts'
import { cookieOf, owner, ownersBoard, SECRET, send, server } from '../access/support.ts'
import { json, refusal, request } from '../support/http.ts'
import { calling } from '../support/model.ts'
import { pages, site } from '../support/site.ts'
import { lastOf, shared, withFairy } from './support.ts'

/** The outside server is a hosted Drawroom. The shared site passes requests on to it, as only that may be called. */
const URL_OF_MCP = `${site.origin}/mcp`
const PASSED = [
  '/mcp',
  '/.well-known/oauth-protected-resource/mcp',
  '/.well-known/oauth-authorization-server',
  '/oauth/register',
  '/oauth/token',
  '/api/session',
]

/** The tokens that it has issued, and the access tokens that are to count as expired. */
const issued = []
const expired = new Set()

function passOn(call, response) {
  if (expired.has(call.headers.authorization?.slice('Bearer '.length))) return response.writeHead(401).end()
  const headers = { ...call.headers, 'accept-encoding': 'identity', 'cf-connecting-ip': '2001:db8:1::1' }
  call.pipe(
    httpRequest(server.origin + call.url, { method: call.method, headers }, async (answer) => {
      response.writeHead(answer.statusCode, answer.headers)
      if (call.url !== '/oauth/token') return answer.pipe(response)
      const body = await text(answer)
      if (answer.statusCode === 200) issued.push(JSON.parse(body))
      response.end(body)
    }),
  )
}

beforeAll(() => PASSED.forEach((path) => pages.set(path, passOn)))
afterAll(() => PASSED.forEach((path) => pages.delete(path)))

/** The outside server's owner answers on its consent page. Gives the query that the browser comes back with. */
async function consentTo(signIn: string, allow?: object) {
  const cookie = cookieOf(
    await request('POST', `${site.origin}/api/session`, { name: 'Owner', secret: SECRET }),
  )
  const path = `/api/consent${new URL(signIn).search}`
  pages.set(path, passOn)
  const { redirect } = await json(request('POST', site.origin + path, { allow }, cookie))
  expect(redirect.split('?')[0]).toBe(`${shared.origin}/tool-servers/signed-in`)
  return Object.fromEntries(new URL(redirect).searchParams)
}

const comeBack = ({ headers }, query) => request('POST', shared.origin + SIGN_IN_PATH, query, headers)

test('the owner signs in to an outside server, whose token is refreshed and never shown, until it is revoked', async () => {
  const far = await ownersBoard()
  const reading = calling('far_scene', { board: far.id })
  const { ada, pat, sent, ask, chat } = await withFairy(
    [reading, 'One', reading, 'Two', reading, 'Three', 'Four'],
    { abilities: ['say', 'servers'] },
  )
  const { signIn } = await pat.call('addToolServer', { name: 'far', url: URL_OF_MCP, tools: ['scene'] })
  const listed = async () => (await pat.call('listToolServers')).servers
  expect(await listed()).toEqual([])
  const name = crypto.randomUUID()
  const query = await consentTo(signIn, { name, role: 'viewer', board: far.id })
  expect((await comeBack(ada, query)).status).toBe(403)
  expect(await json(comeBack(pat, query))).toEqual({
    name: 'far',
    host: new URL(site.origin).host,
    tools: ['scene'],
  })
  expect((await comeBack(pat, query)).status).toBe(404)

  const before = issued.length
  await ask('With the first token')
  expect(issued).toHaveLength(before)
  expired.add(issued.at(-1).access_token)
  await pat.evict()
  await ask('After a 401')
  expect(issued).toHaveLength(before + 1)
  await pat.sql("UPDATE tool_servers SET oauth = json_set(oauth, '$.tokens.expiresAt', 0)")
  await ask('After its time')
  expect(issued).toHaveLength(before + 2)
  for (const step of [1, 3, 5]) expect(lastOf(sent[step])).toContain('1 shape, 1 arrow')
  const seen = JSON.stringify([sent, await chat(), await pat.call('timeline'), await listed()])
  expect(
    issued.flatMap((each) => [each.access_token, each.refresh_token]).filter((token) => seen.includes(token)),
  ).toEqual([])

  const { tokens } = await json(send('GET', '/api/tokens', undefined, owner))
  await json(
    send('DELETE', `/api/tokens/${tokens.find((token) => token.name === name).id}`, undefined, owner),
  )
  expect(await ask('After it is revoked')).toBe('done: Four')
  expect((await chat()).find(({ kind }) => kind === 'error').text).toMatch(/far: its sign-in has ended/)
  expect(await listed()).toMatchObject([{ name: 'far', needsSignIn: true }])
})

test('a sign-in that is denied, late or from another issuer adds nothing', async () => {
  const { pat } = await withFairy([])
  const answered = async (allow?) =>
    consentTo((await pat.call('addToolServer', { name: 'far', url: URL_OF_MCP })).signIn, allow)
  const why = async (query) => (await refusal(comeBack(pat, query))).detail
  const allow = { name: 'Far', role: 'viewer' }
  expect(await why(await answered())).toMatch(/denied/)
  expect(await why({ ...(await answered(allow)), iss: 'https://elsewhere.invalid' })).toMatch(
    /not the issuer/,
  )
  const late = await answered(allow)
  await pat.sql('UPDATE tool_server_sign_ins SET expires_at = 0')
  expect(await why(late)).toMatch(/minutes old/)
  expect((await pat.call('listToolServers')).servers).toEqual([])
})

test("a server's metadata cannot lead to another's token or a private address, and may need a client id", async () => {
  const { pat } = await withFairy([])
  const path = `/${crypto.randomUUID()}`
  const url = site.origin + path
  const unlisted = url.replace('127.0.0.1', 'localhost')
  const adding = (resource, service, input = {}) => {
    const serve = (at, body) => pages.set(at, (_call, response) => response.end(JSON.stringify(body)))
    pages.set(path, (_call, response) => response.writeHead(401).end())
    serve(`/.well-known/oauth-protected-resource${path}`, {
      resource: url,
      authorization_servers: [url],
      ...resource,
    })
    serve(`/.well-known/oauth-authorization-server${path}`, {
      issuer: url,
      authorization_endpoint: `${url}/authorize`,
      token_endpoint: `${url}/token`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      ...service,
    })
    return pat.send('addToolServer', { name: 'far', url, ...input })
  }
  const why = async (...args) => (await refusal(adding(...args))).detail
  expect(await why({ resource: URL_OF_MCP }, {})).toMatch(/another server/)
  expect(await why({ authorization_servers: [unlisted] }, {})).toMatch(/private/)
  expect(await why({}, { registration_endpoint: unlisted })).toMatch(/private/)
  expect(await why({}, { code_challenge_methods_supported: ['plain'] })).toMatch(/PKCE/)
  expect(await why({}, {})).toMatch(/^clientId: .*\/tool-servers\/signed-in/)
  const { signIn } = await json(adding({}, {}, { clientId: 'ours', clientSecret: 'unseen' }))
  expect(Object.fromEntries(new URL(signIn).searchParams)).toMatchObject({ client_id: 'ours', resource: url })
  expect(signIn).not.toContain('unseen')
})
