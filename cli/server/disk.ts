import { randomBytes } from 'node:crypto'
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const MB = 1024 * 1024
/** Even a read needs a little room, to open a board's database. This much is kept in a file, and given up when the disk fills. */
const RESERVE = 4 * MB
/** With less than this free, a disk counts as full. */
const LEAST = MB / 2

const freeBytesAt = (folder: string): number => {
  const { bavail, bsize } = statfsSync(folder)
  return bavail * bsize
}

const reserveOf = (data: string): string => join(data, 'reserve')

/** So that a server can start on a full disk, and be read from. */
export function makeRoomToStart(data: string): void {
  if (existsSync(reserveOf(data))) isDiskFull(data)
}

/** Whether the data folder's disk is too full to write to. It stays so until the reserve can be taken again. */
export function isDiskFull(data: string, freeBytes = freeBytesAt): boolean {
  const reserve = reserveOf(data)
  const free = freeBytes(data)
  if (existsSync(reserve)) {
    if (free < LEAST) rmSync(reserve)
    return free < LEAST
  }
  if (free < RESERVE + 2 * LEAST) return true
  // Random, so that a file system that compresses gives it real room.
  writeFileSync(reserve, randomBytes(RESERVE))
  return false
}
