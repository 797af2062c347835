import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { createClient } from '../protocol/client.ts'
import { fromRoot } from '../scripts/paths.ts'
import { familyOf } from './cli/processes.ts'
import { pictureOf } from './support/images.ts'

const builtAt = () => ['worker', 'studio'].map((name) => statSync(fromRoot(`dist/${name}.stamp`)).mtimeMs)

test('`npm run dev` serves the sources, draws and pictures a board, keeps its storage private, and ends on Ctrl-C', async () => {
  // The storage is inside the repository, as it is by default, for Vite serves nothing outside in any case.
  mkdirSync(fromRoot('.wrangler'), { recursive: true })
  const data = mkdtempSync(fromRoot('.wrangler/test-'))
  onTestFinished(() => rmSync(data, { recursive: true, force: true, maxRetries: 5 }))
  writeFileSync(join(data, 'private.txt'), 'Private')
  const before = builtAt()

  const child = spawn(process.execPath, [fromRoot('scripts/dev.ts'), '--port', '0', '--data', data], {
    detached: true,
    env: { ...process.env, NODE_ENV: undefined, WRANGLER_REGISTRY_PATH: data, WRANGLER_WRITE_LOGS: 'false' },
  })
  const processes = familyOf(child.pid!)
  onTestFinished(() => void (processes().length > 0 && process.kill(-child.pid!, 'SIGKILL')))
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
  await expect.poll(() => output, { timeout: 100_000 }).toMatch(/running at \S+\n/)
  const url = /running at (\S+)/.exec(output)![1]

  const call = createClient(url)
  const { board } = await call('draw', { board: 'Dev', create: true, shapes: [{ id: 'a', text: 'Hello' }] })
  const png = await (await call('export', { board, format: 'png' })).bytes()
  expect(pictureOf(png).width).toBeGreaterThan(50)
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/boards/${board}/sync?sessionId=a`, {
    origin: url,
  })
  await once(socket, 'open')
  socket.terminate()

  expect(await (await fetch(`${url}/b/${board}`)).text()).toMatch(/@vite\/client[^]*src="\/main\.tsx"/)
  expect((await fetch(`${url}/@fs${data}/private.txt`)).status).toBe(403)
  expect((await fetch(`${url}/api/boards`, { headers: { origin: 'https://example.com' } })).status).toBe(403)
  expect(builtAt()).toEqual(before)
  expect(output).not.toContain('restarting build')

  expect(processes().join()).toContain('workerd')
  process.kill(-child.pid!, 'SIGINT')
  await expect.poll(processes).toEqual([])
})
