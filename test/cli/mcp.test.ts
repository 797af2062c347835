import { tmpdir } from 'node:os'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, test } from 'vitest'
import { familyOf } from './processes.ts'
import { BIN, box, ENV, project } from './support.ts'

const [one, other] = [project('same name'), project('same name')]

async function agent(name: string, cwd: string, mode: 'legacy' | { pin: string } = 'legacy') {
  const client = new Client({ name, version: '1.0.0' }, { versionNegotiation: { mode } })
  onTestFinished(() => client.close())
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd, env: ENV }),
  )
  return async (tool: string, args: object = {}) =>
    (await client.callTool({ name: tool, arguments: { ...args } })).content
      .map((part) => part.text ?? part.type)
      .join('\n')
}

test('agents that start at once share a server, which another project does not', async () => {
  const [ada, bo, stranger] = await Promise.all([
    agent('Ada', one.root),
    agent('Bo', one.root, { pin: '2026-07-28' }),
    agent('Cy', other.root),
  ])
  await Promise.all(
    [ada, bo].map((call, i) => call('draw', { board: 'Plan', create: true, ...box(`box${i}`) })),
  )
  const { shapes } = await one.json(['call', 'shapes', '-b', 'Plan'])
  expect(Object.fromEntries(shapes.map(({ id, by }) => [id, by]))).toEqual({ box0: 'Ada', box1: 'Bo' })
  expect(await bo('look', { board: 'Plan' })).toMatch(/\nimage$/)
  expect(await stranger('boards')).toContain('No boards yet')
  await other.json(['stop'])
})

test('a killed server leaves no process, and the next call starts it again at the same address', async () => {
  const ada = await agent('Ada', one.root)
  const { pid, url } = await one.json(['status'])
  const processes = familyOf(pid)
  expect(processes().join()).toContain('workerd')
  process.kill(pid, 'SIGKILL')
  await expect.poll(processes).toEqual([])
  expect(await ada('boards', { board: 'Plan' })).toContain(`2 shapes ${url}/b/`)
})

test("the agent hears once of a file's change", async () => {
  const ada = await agent('Ada', one.root)
  await one.json(['save'])
  one.write('boards/plan.tldr', one.read('boards/plan.tldr').replace('"text": "box0"', '"text": "Pulled"'))
  expect(await ada('scene', { board: 'Plan' })).toMatch(
    /"Pulled"[^]*Tell the user: boards\/plan.tldr changed/,
  )
  expect(await ada('scene', { board: 'Plan' })).not.toContain('Tell the user')
})

test('a bad line is refused, and what was asked before the input ended is answered', async () => {
  const { code, out } = await one.run(['mcp'], {
    input: 'hello\r\n{"jsonrpc":"2.0","id":7,"method":"ping"}\r\n',
  })
  expect(code).toBe(0)
  expect(
    out
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { id: null, error: { code: -32700 } },
    { id: 7, result: {} },
  ])
})

test('it refuses a folder that many projects share', async () => {
  expect(await one.run(['mcp'], { cwd: tmpdir(), env: { TMPDIR: tmpdir() } })).toMatchObject({
    code: 2,
    out: '',
    err: expect.stringContaining('--project'),
  })
})
