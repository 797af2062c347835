import { spawnSync } from 'node:child_process'
import { beforeAll, expect, test } from 'vitest'
import { familyOf } from './processes.ts'
import { box, project } from './support.ts'

const SECRET = 'short $ecret #1'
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
  expect(server.output.err).toContain('fewer than 16 characters')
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

test('Ctrl-C ends it cleanly', async () => {
  const processes = familyOf(server.child.pid!)
  expect(processes().length).toBeGreaterThan(2)
  server.child.kill('SIGINT')
  expect((await server.ended).code).toBe(0)
  await expect.poll(processes).toEqual([])
})
