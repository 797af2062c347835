import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createClient } from '../protocol/client.ts'
import { LIMITS } from '../protocol/limits.ts'
import { fromRoot } from '../scripts/paths.ts'
import { familyOf } from './cli/processes.ts'
import { ARCHITECTURE } from './support/fixtures.ts'

function folder() {
  const path = mkdtempSync(join(tmpdir(), 'drawroom-'))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return path
}

/** Runs the start command in a process group of its own, as a terminal does. */
function start(data: string, port: number | string = 0) {
  const child = spawn(
    process.execPath,
    [fromRoot('scripts/start.ts'), '--port', String(port), '--data', data],
    {
      detached: true,
      env: { ...process.env, CI: 'true', NODE_ENV: undefined, OWNER_SECRET: '' },
    },
  )
  const pid = child.pid!
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
  const processes = familyOf(pid)
  onTestFinished(() => void (processes().length > 0 && process.kill(-pid, 'SIGKILL')))
  const ended = once(child, 'close').then(([code]) => ({ code, output }))
  const url = async () => {
    await expect.poll(() => output, { timeout: 100_000 }).toContain('claude mcp add')
    expect(processes().join()).toContain('workerd')
    return /running at (\S+)/.exec(output)![1]
  }
  return { pid, processes, ended, url }
}

test('a busy port gets a clear message', async () => {
  const holder = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void holder.close())
  await once(holder, 'listening')
  const { port } = holder.address()
  expect(await start(folder(), port).ended).toEqual({
    code: 1,
    output: expect.stringContaining(`Port ${port} is already in use`),
  })
})

test('a bad flag gets the usage', async () => {
  expect(await start(folder(), 'eighty').ended).toEqual({
    code: 1,
    output: expect.stringContaining('Usage: npm start'),
  })
})

test('after kill -9 a restart shows the same board, and Ctrl-C then leaves no process', async () => {
  const data = folder()
  const first = start(data)
  let call = createClient(await first.url())
  const { board } = await call('draw', { board: 'Kept', create: true, ...ARCHITECTURE.draw })
  await call('draw', {
    board,
    shapes: [
      { id: 'g', type: 'group' },
      { id: 'a', in: 'g' },
      { id: 'b', in: 'g' },
    ],
  })
  const state = async () => [
    await call('shapes', { board: 'Kept' }),
    await (await call('export', { board, format: 'tldr' })).text(),
  ]
  const before = await state()
  process.kill(-first.pid, 'SIGKILL')
  await expect.poll(first.processes).toEqual([])

  const second = start(data)
  call = createClient(await second.url())
  expect(await state()).toEqual(before)
  process.kill(-second.pid, 'SIGINT')
  expect((await second.ended).code).toBe(0)
  await expect.poll(second.processes).toEqual([])
})

test('a server keeps its folder, outlives requests that it will not read, and leaves no process on SIGTERM', async () => {
  const data = folder()
  const server = start(data)
  const url = await server.url()
  expect(await start(data).ended).toEqual({
    code: 1,
    output: expect.stringContaining(`already running on ${data}, at ${url}`),
  })

  const post = async (body: string, headers = {}) =>
    (await fetch(`${url}/api/boards`, { method: 'POST', body, headers })).status
  const large = ' '.repeat(LIMITS.requestBytes + 1)
  for (let round = 0; round < 3; round++) {
    expect([await post(large), await post(large, { origin: 'null' }), await post('{}')]).toEqual([
      413, 403, 200,
    ])
  }

  process.kill(server.pid, 'SIGTERM')
  expect((await server.ended).code).toBe(0)
  await expect.poll(server.processes).toEqual([])
})
