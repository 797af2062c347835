import type { TLRecord } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'
import { type Changes, isIncidental } from '../schema.ts'

/** The changes that make a board match a file. Records that are the same in both are not written. */
export function replaceDrawing(inFile: TLRecord[], standing: TLRecord[]): Changes {
  const changes: Changes = new Map(standing.map((before) => [before.id, { before }]))
  for (const after of inFile) changes.set(after.id, { ...changes.get(after.id), after })
  for (const [id, { before, after }] of changes) {
    if (before && (isIncidental(before) || isEqual(before, after))) changes.delete(id)
  }
  return changes
}
