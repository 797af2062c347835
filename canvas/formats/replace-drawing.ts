import type { TLRecord } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { type Changes, isIncidental } from '../schema.ts'

/** The changes that make a board match a file. Records that are the same in both are not written. */
export function replaceDrawing(inFile: TLRecord[], standing: Iterable<TLRecord>): Changes {
  const unmet = new Map(inFile.map((record) => [record.id, record]))
  const changes: Changes = new Map()
  for (const before of standing) {
    const after = unmet.get(before.id)
    unmet.delete(before.id)
    if (!isIncidental(before) && !isEqual(before, after))
      changes.set(before.id, after ? { before, after } : { before })
  }
  for (const after of unmet.values()) changes.set(after.id, { after })
  return changes
}
