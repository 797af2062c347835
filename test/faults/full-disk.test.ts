import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { expect, onTestFinished, test } from 'vitest'
import { isDiskFull } from '../../cli/server/disk.ts'
import { Board } from '../support/board.ts'
import { agent, json, refusal, request } from '../support/http.ts'
import { pngOf } from '../support/images.ts'
import { startHarness } from '../support/server.ts'
import { openTab } from '../support/tab.ts'

const MB = 1024 * 1024

test('a reserve is given up when the disk fills, and the disk counts as full until it can be taken again', () => {
  const data = mkdtempSync(`${tmpdir()}/drawroom-`)
  onTestFinished(() => rmSync(data, { recursive: true }))
  const at = (free: number) => [isDiskFull(data, () => free), existsSync(`${data}/reserve`)]
  expect([100 * MB, MB, 0, 4 * MB, 6 * MB].map(at)).toEqual([
    [false, true],
    [false, true],
    [true, false],
    [true, false],
    [false, true],
  ])
})

test('on a full disk reads work and write nothing, and writes and /health name the cause', async () => {
  let disk = 'free'
  const server = await startHarness({ LOCAL_MODE: 'true' }, (worker) => ({
    ...worker,
    serviceBindings: { ...worker.serviceBindings, DISK: () => new Response(disk) },
  }))
  onTestFinished(() => server.harness.close())
  const board = new Board(
    (await json(request('POST', `${server.origin}/api/boards`))).id,
    agent('Ada'),
    server,
  )
  await board.draw({ shapes: [{ id: 'a', type: 'markdown', text: 'Kept' }] })
  const tab = await openTab(board, { headers: agent('Script') })

  disk = 'full'
  const health = await fetch(`${server.origin}/health`)
  expect([health.status, await health.json()]).toMatchObject([
    507,
    { ok: false, fault: expect.stringContaining('disk is full') },
  ])
  const changes = () => board.sql('SELECT total_changes() AS n')
  const before = await changes()
  expect(await board.as(agent('Newcomer')).text({ ids: ['a'] })).toContain('Kept')
  expect(await changes()).toEqual(before)
  for (const write of [
    board.send('draw', { remove: ['a'] }),
    board.send('createBoard'),
    board.request('POST', '/uploads', pngOf(2, 2)),
  ])
    expect(await refusal(write)).toMatchObject({ status: 507, code: 'disk_full' })
  tab.store.remove(['shape:a'])
  expect([(await tab.closed).code, tab.notices]).toMatchObject([1013, [{ type: 'paused' }]])

  disk = 'free'
  expect((await board.draw({ remove: ['a'] })).removed).toEqual(['a'])
})
