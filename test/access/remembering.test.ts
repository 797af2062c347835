import { expect, onTestFinished, test } from 'vitest'
import { json } from '../support/http.ts'
import { openTab } from '../support/tab.ts'
import { guestOn, ownersBoard, send, tokenFor, workspaceSql } from './support.ts'

test("a tab's reads and edits and an agent's draws go on without the workspace", async () => {
  const board = await ownersBoard()
  const guest = board.as((await guestOn(board, { role: 'editor' })).headers)
  const bot = board.as((await tokenFor({ role: 'editor' })).headers)
  const tab = await openTab(board, { headers: guest.headers })
  await Promise.all([guest.call('listTasks'), bot.call('listTasks')])

  await workspaceSql('ALTER TABLE grants RENAME TO away')
  onTestFinished(async () => void (await workspaceSql('ALTER TABLE away RENAME TO grants')))
  await bot.draw({ shapes: [{ id: 'b', x: 500, y: 0 }] })
  tab.store.put([{ ...tab.records()['shape:a'], x: 10 }])
  await expect.poll(() => guest.shapes()).toMatchObject({ a: { x: 10 }, b: { x: 500 } })
  expect((await guest.send('createTask', { title: 'A write is looked up' })).status).toBe(503)
})

test('a remembered cookie ends at once with its session, and gains a new link at once', async () => {
  const [board, other] = [await ownersBoard(), await ownersBoard()]
  const { id, headers } = await guestOn(board, { role: 'viewer' })
  const statusOn = async (each) => (await each.as(headers).send('listTasks')).status
  expect([await statusOn(board), await statusOn(other)]).toEqual([200, 404])
  await guestOn(other, { role: 'viewer' }, headers)
  expect([await statusOn(board), await statusOn(other)]).toEqual([200, 200])

  await json(board.request('DELETE', `/links/${id}`))
  expect([await statusOn(board), await statusOn(other)]).toEqual([401, 200])
  await json(send('DELETE', '/api/session', undefined, headers))
  expect(await statusOn(other)).toBe(401)
})
