import { existsSync } from 'node:fs'
import type { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { Failure } from './failure.ts'

/**
 * Locks between processes, using SQLite's file locks. These are released however a process ends, whereas a
 * file with a process id in it would go stale.
 */

const SQLITE_BUSY = 5
/** Keeps connections referenced, since one that is garbage-collected releases its lock. */
const held = new Set<DatabaseSync>()

function attempt(path: string, sql: string): DatabaseSync | undefined {
  let database: DatabaseSync | undefined
  try {
    database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path)
    database.exec(sql)
    return database
  } catch (error) {
    database?.close()
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined
    throw new Failure(
      'failed',
      `${path} cannot be locked (${(error as Error).message}). Check that you may write there.`,
    )
  }
}

/** Gives the function that releases the lock, or nothing if another process has it. */
export function tryLock(path: string): (() => void) | undefined {
  // The timeout outlasts the brief read by `isLocked`.
  const database = attempt(path, 'PRAGMA busy_timeout = 250; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  if (!database) return undefined
  held.add(database)
  return () => void (held.delete(database) && database.close())
}

/** Waits for the lock, and returns the function that releases it. */
export async function lock(path: string): Promise<() => void> {
  for (;;) {
    const unlock = tryLock(path)
    if (unlock) return unlock
    await sleep(20)
  }
}

export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const unlock = await lock(path)
  try {
    return await work()
  } finally {
    unlock()
  }
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false
  const database = attempt(path, 'SELECT 1 FROM sqlite_schema')
  database?.close()
  return !database
}
