import { Buffer } from 'node:buffer'
import { type Backup, PART_BYTES } from '../../protocol/operations/backups.ts'
import { letOthersRun } from '../yielding.ts'
import {
  isBoardGone,
  isPointOfNoReturn,
  type Place,
  readPiece,
  type Sources,
  startOfArchive,
} from './archive-pieces.ts'
import { BackupStore } from './backup-store.ts'
import { GZIP_START, gzipEnd, gzipMore, type GzipTally } from './gzip.ts'

/** An archive that is being written, as far as its last stored part. */
export interface Draft extends Omit<Backup, 'boards'> {
  place: Place
  tally: GzipTally
}

/** A part ends after this many pieces, or once its text has this many bytes. */
const PART = { pieces: 200, bytes: (3 / 4) * PART_BYTES }

export function newDraft(reason: Backup['reason']): Draft {
  const at = new Date().toISOString()
  const id = `${at.slice(0, 19).replaceAll(':', '')}-${crypto.randomUUID().slice(0, 6)}`
  return { id, reason, at, parts: 0, bytes: 0, place: startOfArchive(at), tally: { crc: 0, length: 0 } }
}

export const backupOf = ({ id, reason, at, parts, bytes, place }: Draft): Backup => ({
  id,
  reason,
  at,
  boards: place.boards,
  parts,
  bytes,
})

/**
 * Stores the next part of an archive, while the library is in use. A part carries the draft that it leads to, so
 * a step that is repeated goes on from the part that was stored first. If a board is deleted while it is read, the part
 * is read again, or the archive is begun again if an earlier part has some of that board.
 */
export async function writePart(sources: Sources, before: Draft): Promise<Draft> {
  const store = new BackupStore(sources.env.UPLOADS)
  if (isBoardGone(sources, before.place)) {
    await store.remove(before.id)
    return newDraft(before.reason)
  }
  const draft = structuredClone(before)
  const { place, tally } = draft
  const chunks: Uint8Array[] = before.parts === 0 ? [GZIP_START] : []
  const isFull = (pieces: number): boolean =>
    pieces === PART.pieces || tally.length - before.tally.length >= PART.bytes || isPointOfNoReturn(place)
  let pieces = 0
  do {
    const lines = await readPiece(sources, place)
    if (isBoardGone(sources, place)) return before
    if (lines.length === 0) continue
    chunks.push(gzipMore(tally, Buffer.concat(lines)))
    await letOthersRun()
  } while (!place.isEnd && !isFull(++pieces))
  if (place.isEnd) chunks.push(gzipEnd(tally))

  const part = Buffer.concat(chunks)
  draft.parts++
  draft.bytes += part.length
  return store.addPart(draft.id, before.parts, part, draft)
}
