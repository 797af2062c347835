import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { readNote, writeNote } from '../files.ts'
import { isLocked, tryLock } from '../lock.ts'
import { makeRoomToStart } from './disk.ts'

/** A data folder has one server: two would each think that they alone hold a board. */

const readySchema = z.object({
  url: z.string(),
  instance: z.string(),
  /** The session by which the mirror works, if it is on. Commands that bring the mirror up to date share it. */
  mirror: z.record(z.string(), z.string()).optional(),
})

const recordSchema = z.object({
  pid: z.int().positive(),
  ready: readySchema.optional(),
})

export type Ready = z.infer<typeof readySchema>

type ServerRecord = z.infer<typeof recordSchema>

export interface Claim {
  announce(ready?: Ready): void
  /** False once the folder has been deleted from under the server. */
  isHeld(): boolean
  release(): void
}

const lockOf = (data: string): string => join(data, 'server.lock')
const fileOf = (data: string): string => join(data, 'server.json')

export const isClaimed = (data: string): boolean => isLocked(lockOf(data))

/** What the folder's server says of itself. Just after a claim, it may still be what a killed one said. */
export const recordOf = (data: string): ServerRecord | undefined => readNote(fileOf(data), recordSchema)

export function tryClaim(data: string): Claim | undefined {
  makeRoomToStart(data)
  const unlock = tryLock(lockOf(data))
  if (!unlock) return undefined
  const claim: Claim = {
    announce: (ready) => writeNote(fileOf(data), { pid: process.pid, ready }),
    isHeld: () => recordOf(data)?.pid === process.pid,
    release() {
      if (claim.isHeld()) rmSync(fileOf(data), { force: true })
      unlock()
    },
  }
  claim.announce()
  return claim
}
