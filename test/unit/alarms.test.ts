import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Scheduler } from '../../durable-objects/board/core/scheduler.ts'
import { Sql } from '../../durable-objects/sql.ts'
import { wakeBy } from '../../durable-objects/workspace/alarm.ts'
import { memoryStorage } from './sqlite.ts'

const NOW = 1_000_000

beforeEach(() => vi.useFakeTimers({ now: NOW }))
afterEach(() => vi.useRealTimers())

/** Storage as a handler sees it, in the millisecond that its alarm was set for. */
const inAlarm = () => ({
  ...memoryStorage(),
  getAlarm: async () => null,
  setAlarm: vi.fn<(time: number) => void>(),
})

test("a board's job that wants to run again at once gets an alarm later than the running one", async () => {
  const storage = inAlarm()
  storage.sql.exec('CREATE TABLE jobs (name TEXT PRIMARY KEY, due INTEGER)')
  storage.sql.exec("INSERT INTO jobs VALUES ('flows', ?)", NOW)
  const scheduler = new Scheduler(new Sql(storage))
  scheduler.define('flows', async () => 0)
  await scheduler.runDue()
  expect(storage.setAlarm).toHaveBeenLastCalledWith(NOW + 1)
})

test.each([
  [NOW - 5, NOW + 1],
  [NOW, NOW + 1],
  [NOW + 5, NOW + 5],
])('a workspace that wants waking by %i gets an alarm at %i', async (time, alarm) => {
  const storage = inAlarm()
  await wakeBy(storage, time)
  expect(storage.setAlarm).toHaveBeenLastCalledWith(alarm)
})
