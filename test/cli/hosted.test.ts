import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { clientOf, signIn } from '../../cli/caller.ts'
import { asOwner, connect, enter, locate } from '../../cli/connection.ts'
import { connectHost } from '../../cli/hosts/connect.ts'
import { createRelay } from '../../cli/mcp/relay.ts'
import { findProject, makeDataFolder } from '../../cli/project.ts'
import { ensureServer } from '../../cli/server/background.ts'
import { serve } from '../../cli/server/serve.ts'
import { messagesFor } from '../../cli/wake/hook.ts'
import { noteVisit } from '../../cli/wake/visits.ts'
import { familyOf } from './processes.ts'
import { box, project } from './support.ts'

const SECRET = 'a longer $ecret #1'
const [host, visitor] = [project('host'), project('visitor')]
let server: ReturnType<typeof host.start>
let url: string

beforeAll(async () => {
  host.write('.dev.vars', `\ufeffOWNER_SECRET="${SECRET}"\r\nTLDRAW_LICENSE_KEY=a-key\r\n`)
  server = host.start(['serve', '--port', '0', '--data', 'storage', '--json'], {
    env: { LOCAL_MODE: 'true' },
  })
  await Promise.race([new Promise((resolve) => server.child.stdout.once('data', resolve)), server.ended])
  url = JSON.parse(server.output.out).url
})

test('a secret in .dev.vars gives hosted mode, and is on no command line and in no file of ours', async () => {
  expect((await fetch(`${url}/api/boards`)).status).toBe(401)
  expect(await (await fetch(`${url}/api/config`)).json()).toMatchObject({
    mode: 'hosted',
    licenseKey: 'a-key',
  })
  const processes = familyOf(server.child.pid!)().join()
  expect(processes).toContain('workerd')
  expect(processes).not.toContain(SECRET)
  expect(spawnSync('grep', ['-rlF', SECRET, host.root], { encoding: 'utf8' }).stdout).toBe(
    `${host.path('.dev.vars')}\n`,
  )
})

test("the project's commands find the server, sign in as the owner, and keep the mirror", async () => {
  await host.json(['draw', JSON.stringify(box('a'))])
  expect(host.read('boards/host.tldr')).toContain('shape:a')
  expect(await host.json(['status'])).toMatchObject({ url, mode: 'hosted', data: host.path('storage') })
})

test('from elsewhere, the owner makes a token, which works until it is revoked', async () => {
  const owner = { env: { DRAWROOM_URL: url, OWNER_SECRET: SECRET } }
  const { id, token } = await visitor.json(['call', 'createToken', '{"name": "CI", "role": "viewer"}'], owner)
  // A token comes before the secret.
  const holder = { env: { ...owner.env, DRAWROOM_TOKEN: token } }
  expect((await visitor.json(['scene'], holder)).text).toContain('1 shape')
  expect((await visitor.run(['draw', JSON.stringify(box('b'))], holder)).err).toContain('Say which board')
  expect((await visitor.run(['draw', JSON.stringify(box('b')), '-b', 'host'], holder)).code).toBe(4)
  const list = {
    ...holder,
    input: '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"boards"}}\n',
  }
  expect((await visitor.json(['mcp'], list)).result.content[0].text).toContain('"host"')

  await visitor.json(['call', 'revokeToken', JSON.stringify({ id })], owner)
  expect(await visitor.run(['ls'], holder)).toMatchObject({
    code: 4,
    err: expect.stringMatching(/revoked[^]*DRAWROOM_TOKEN/),
  })
  expect((await visitor.json(['mcp'], list)).error.message).toMatch(/revoked[^]*DRAWROOM_TOKEN/)
})

test.each([
  [{}, 'Give a token with --token'],
  [{ OWNER_SECRET: 'another' }, 'Set OWNER_SECRET to the secret'],
])('with %j it says what to do', async (env, advice) => {
  expect(await visitor.run(['ls', '--url', url], { env })).toMatchObject({
    code: 4,
    err: expect.stringContaining(advice),
  })
})

/** Another program, which repeats the host's `/health`, notes every request, and refuses or redirects the rest. */
async function lookalike(redirectTo?: string) {
  const health = await (await fetch(`${url}/health`)).text()
  const heard: string[] = []
  const other = createServer(async (request, response) => {
    heard.push(JSON.stringify(request.headers) + (await text(request)))
    if (request.url === '/health') response.end(health)
    else response.writeHead(redirectTo ? 307 : 401, { location: `${redirectTo}${request.url}` }).end()
  }).listen(0, '127.0.0.1')
  await once(other, 'listening')
  onTestFinished(() => void other.close().closeAllConnections())
  return { origin: `http://127.0.0.1:${(other.address() as AddressInfo).port}`, heard }
}

function withSecretInEnvironment(secret?: string) {
  vi.stubEnv('OWNER_SECRET', secret)
  onTestFinished(() => void vi.unstubAllEnvs())
}

const toolCall = (name: string, input = {}) =>
  ({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }) as const
const relayed = (options: object, request = toolCall('boards')) =>
  createRelay(options, () => {})(request, new AbortController().signal)

test("the secret in .dev.vars goes to the project's server by either address, and to no other", async () => {
  withSecretInEnvironment(undefined)
  for (const address of [url, url.replace('localhost', '127.0.0.1')]) {
    const { call } = await connect({ project: host.root, url: address })
    expect(await call('getBoard', { board: 'host' })).toMatchObject({ role: 'owner' })
  }
  const { origin, heard } = await lookalike()
  const options = { project: host.root, url: origin }
  expect((await connect(options)).credentials).toEqual({})
  await expect(asOwner(await locate(options))).rejects.toThrow('.dev.vars is sent only')
  await expect(relayed(options)).rejects.toThrow(/.+/)
  expect(heard.join()).not.toMatch(/ecret|authorization|cookie/)
})

test('no credential follows a redirect', async () => {
  withSecretInEnvironment(SECRET)
  const elsewhere = await lookalike()
  const options = { project: visitor.root, url: (await lookalike(elsewhere.origin)).origin }
  await expect(connect(options)).rejects.toThrow('redirect')
  await expect(relayed({ ...options, token: 'a-token' })).rejects.toThrow('redirect')
  for (const credentials of [{ authorization: 'Bearer a-token' }, { cookie: 'a-cookie' }])
    await expect(clientOf(options.url, credentials)('listBoards', {})).rejects.toThrow('answered 401')
  expect(elsewhere.heard.join()).not.toMatch(/ecret|a-token|a-cookie/)
})

test.each(['http://drawroom.invalid', 'http://127.0.0.1.invalid', 'http://localhost.invalid:8787'])(
  'no credential is sent to %s, or set up for it',
  async (origin) => {
    withSecretInEnvironment(SECRET)
    const place = { ...(await locate({ project: visitor.root, url })), origin }
    const sent = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('It was sent.'))
    onTestFinished(() => sent.mockRestore())
    noteVisit(place, { agent: 'Codex', board: 'host' })
    const options = { project: visitor.root, url: origin }
    for (const attempt of [
      () => enter(place, {}),
      () => enter(place, { token: 'a-token' }),
      () => enter(place, { isAgent: true }),
      () => asOwner(place),
      () => messagesFor({ ...options, token: 'a-token' }, /Codex/),
      () => connectHost({ ...options, host: 'cursor' }),
      () => connectHost({ ...options, host: 'cursor', useToken: true }),
    ])
      await expect(Promise.try(attempt)).rejects.toThrow('is plain HTTP')
  },
)

test('with only the secret, an agent is an editor by one token, which stays revoked for its session', async () => {
  withSecretInEnvironment(undefined)
  const owner = clientOf(url, await signIn(url, 'Pat', SECRET))
  const tokens = async () => (await owner('listTokens', {})).tokens
  const options = { project: host.root, agent: 'Codex' }
  const newSession = () =>
    host.json(['mcp', '--agent', 'Codex'], { input: JSON.stringify(toolCall('boards')) })

  await Promise.all([relayed(options, toolCall('draw', { board: 'host', ...box('c') })), newSession()])
  expect(await tokens()).toMatchObject([{ name: 'Codex', role: 'editor' }])
  expect(statSync(host.path('storage/agent-tokens.json')).mode & 0o777).toBe(0o600)
  const { call } = await connect({ ...options, isAgent: true })
  expect(await call('getBoard', { board: 'host' })).toMatchObject({ role: 'editor' })
  await owner('sendMessage', { board: 'host', to: 'Codex', text: 'Make it red' })
  expect(await messagesFor({ project: host.root }, /Codex/)).toContain('Make it red')

  await owner('revokeToken', { id: (await tokens())[0].id })
  await expect(relayed(options)).rejects.toThrow(/revoked[^]*restarted/)
  await expect(messagesFor({ project: host.root }, /Codex/)).rejects.toThrow('revoked')
  expect(await tokens()).toEqual([])
  expect((await newSession()).result.content[0].text).toContain('"host"')
  expect(await tokens()).toHaveLength(1)
})

test.each(['fifteen letters', ' fifteen letters ', ' '.repeat(16)])(
  'no server starts with the secret %j',
  async (secret) => {
    withSecretInEnvironment(secret)
    const here = findProject({ project: visitor.root })
    await expect(ensureServer(here)).rejects.toThrow('fewer than 16 characters')
    await expect(serve(here, { port: 0, open: false, mirror: false })).rejects.toThrow(
      'fewer than 16 characters',
    )
  },
)

test('git ignores the credentials in a .drawroom folder that was there before', () => {
  visitor.write('marked/.drawroom/.gitkeep', '')
  makeDataFolder(visitor.path('marked/.drawroom'))
  expect(visitor.read('marked/.drawroom/.gitignore')).toBe('*\n')
})

test('Ctrl-C ends it cleanly', async () => {
  const processes = familyOf(server.child.pid!)
  expect(processes().length).toBeGreaterThan(2)
  server.child.kill('SIGINT')
  expect((await server.ended).code).toBe(0)
  await expect.poll(processes).toEqual([])
})
