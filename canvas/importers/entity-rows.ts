import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'
import { namesOfRows, parseRow } from '../../shapes/geo/rows.ts'
import { type Omissions, plainLabel } from './foreign-drawing.ts'

/** As many of an entity's rows as it may have. */
export function rowsWithin(rows: string[], omissions: Omissions): string[] {
  omissions.add('row', `past an entity's first ${LIMITS.rows} left out`, rows.length - LIMITS.rows)
  return rows.slice(0, LIMITS.rows).map((row) => clip(row, LIMITS.rowLength))
}

/** The name by which an arrow ends on one of these rows, if it has one. */
export const nameOfRowAt = (rows: string[] | undefined, index: number | undefined): string | undefined =>
  rows && index !== undefined
    ? namesOfRows(rows.map((row) => parseRow(plainLabel(row)[0] ?? [])))[index]?.[0]?.slice(
        0,
        LIMITS.titleLength,
      )
    : undefined
