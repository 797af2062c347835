import { once } from 'node:events'
import { request as rawRequest } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { newBoard } from './support/board.ts'
import { person, refusal, request } from './support/http.ts'
import { origin, startHarness } from './support/server.ts'
import { openSocket } from './support/tab.ts'

/** `fetch` will not send a Host or a Sec-Fetch header of the caller's choosing. */
async function answerTo(method: string, path: string, headers: Record<string, string>) {
  const [response] = await once(rawRequest(origin + path, { method, headers }).end(), 'response')
  const body = await text(response)
  return response.statusCode === 403 ? JSON.parse(body).code : response.statusCode
}

const ROUTES = [
  ['GET', '/'],
  ['GET', '/api/boards'],
  ['POST', '/api/boards'],
  ['POST', '/mcp'],
  ['OPTIONS', '/mcp'],
  ['OPTIONS', '/oauth/token'],
  ['GET', '/.well-known/oauth-protected-resource'],
  ['GET', '/downloads/any'],
]

test.each([
  { host: 'elsewhere.invalid' },
  { host: 'localhost.elsewhere.invalid' },
  { origin: 'https://elsewhere.invalid' },
  { origin: 'http://localhost:1' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' },
  { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' },
])('a request with %j is refused on every route', async (headers) => {
  for (const [method, path] of ROUTES) expect(await answerTo(method, path, headers), path).toBe('bad_origin')
})

test('our own page, a script and a followed link are let in', async () => {
  const ours = { origin, 'sec-fetch-site': 'same-origin' }
  const link = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }
  for (const headers of [ours, { host: `localhost:${new URL(origin).port}` }, link])
    expect(await answerTo('GET', '/b/any', headers)).toBe(200)
  expect(await answerTo('POST', '/api/boards', link)).toBe('bad_origin')
})

test("another site's page cannot open a sync socket", async () => {
  await expect(openSocket(await newBoard(), { origin: 'https://elsewhere.invalid' })).rejects.toThrow('403')
})

test.each([
  ['GET', '/api/nothing'],
  ['PUT', '/api/boards'],
  ['GET', '/api/boards/%E0%A4%A'],
])('%s %s is a problem document', async (method, path) => {
  expect(await refusal(request(method, path))).toMatchObject({ status: 404, code: 'not_found' })
})

test('with no mode set, the server refuses and says what to do', async () => {
  const bare = await startHarness({})
  onTestFinished(() => bare.harness.close())
  expect(await refusal(fetch(`${bare.origin}/api/boards`))).toMatchObject({
    status: 503,
    detail: expect.stringMatching(/OWNER_SECRET.*npm start/),
  })
})

test('local mode makes no link or token, since nothing would ask for one', async () => {
  const board = (await newBoard()).as(await person('Pat'))
  const refused = { status: 403, detail: expect.stringContaining('OWNER_SECRET') }
  expect(await refusal(board.request('POST', '/links', { role: 'viewer' }))).toMatchObject(refused)
  expect(
    await refusal(request('POST', '/api/tokens', { name: 'CI', role: 'viewer' }, board.headers)),
  ).toMatchObject(refused)
})

test('an unknown address is a 404: the page for a browser, and a problem under /api', async () => {
  const replyTo = async (path: string) => {
    const { status, headers } = await request('GET', path, undefined, { accept: 'text/html' })
    return [status, headers.get('content-type').split(';')[0]]
  }
  expect([await replyTo('/nope'), await replyTo('/api/nope')]).toEqual([
    [404, 'text/html'],
    [404, 'application/problem+json'],
  ])
})
