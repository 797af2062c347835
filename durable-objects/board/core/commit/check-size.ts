import type { TLRecord } from '@tldraw/tlschema'
import type { Changes } from '../../../../canvas/schema.ts'
import { LIMITS, megabytes } from '../../../../protocol/limits.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { toBlob } from '../../../blob.ts'
import type { Records } from '../records.ts'

/** A move or a restyle adds less than this to a record, and must work on a board that is full. */
const SLIGHT = 64

const sizeOf = (record: TLRecord | undefined): number => (record ? toBlob(record).length : 0)

export function refuseFullPage(shapes: number): void {
  if (shapes <= LIMITS.pageShapes) return
  throw new Problem(
    'too_large',
    `The page would hold ${shapes} shapes and arrows; the limit is ${LIMITS.pageShapes}. Use another page.`,
  )
}

/** A quick test, which is true of every write that `refuseFullBoard` refuses. */
export function mayOverfillBoard(
  records: Records,
  changes: Changes,
  most: number = LIMITS.boardBytes,
): boolean {
  if (records.mostSize <= most) return false
  const growths = Array.from(changes.values(), ({ before, after }) => sizeOf(after) - sizeOf(before))
  return growths.some((bytes) => bytes > SLIGHT) && growths.reduce((sum, bytes) => sum + bytes) > 0
}

/** Call after the changes are written, in their transaction. Slight edits can take a board past the limit, so a whole board's file has a higher one. */
export function refuseFullBoard(records: Records, changes: Changes, isWholeBoard: boolean): void {
  const most = isWholeBoard ? LIMITS.drawingRecordsBytes : LIMITS.boardBytes
  if (!mayOverfillBoard(records, changes, most) || records.size() <= most) return
  throw new Problem(
    'too_large',
    `A board holds ${megabytes(LIMITS.boardBytes)} of shapes, not counting images and files. Remove some, or use another board.`,
  )
}
