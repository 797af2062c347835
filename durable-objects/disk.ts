import { Problem } from '../protocol/problem.ts'
import type { ObjectsEnv } from './env.ts'

/**
 * Whether a local server's disk is full. workerd resets an object whose write fails, and then fails its reads too,
 * so we ask first. Locally the worker and every object share one isolate, and so this state.
 */

/** Milliseconds for which an answer of "not full" is relied on. */
const TRUST = 1000

let isFull = false
let askedAt = 0

export const isDiskFull = (): boolean => isFull

export const diskRefusal = (): Problem | undefined =>
  isFull
    ? new Problem(
        'disk_full',
        "The server's disk is full, so nothing can be saved. Boards can still be read. Free some space, and try again.",
      )
    : undefined

/** Asks the process that runs the server. On Cloudflare there is none. */
export async function checkDisk({ DISK }: Pick<ObjectsEnv, 'DISK'>, hasFailed = false): Promise<void> {
  if (!DISK || (!isFull && !hasFailed && Date.now() - askedAt < TRUST)) return
  askedAt = Date.now()
  isFull = (await (await DISK.fetch('http://disk.invalid/')).text()) === 'full'
}
