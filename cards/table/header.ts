import { extentOf, filledIn, type Row } from './grid.ts'
import { isNumber } from './numbers.ts'

const MOST_NOTES = 20
const SAMPLE = 50
const YEAR = /^(19|20)\d\d$/

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1] ?? 0

const isWords = ({ cells }: Row): boolean => cells.every((cell) => !isNumber(cell) || YEAR.test(cell))

/** Which of these rows, none of them empty, is the header. Those above it are a title or notes. */
export function headerAmong(rows: Row[]): number {
  const below = (i: number): Row[] => rows.slice(i + 1, i + 1 + SAMPLE)
  const isOverNumbers = (i: number): boolean =>
    isWords(rows[i]!) &&
    rows[i]!.cells.some(
      (cell, j) => !isNumber(cell) && /\p{L}{2}/u.test(cell) && isNumber(rows[i + 1]?.cells[j] ?? ''),
    )

  const first = rows
    .slice(0, MOST_NOTES + 1)
    .findIndex((row, i) => extentOf(row) >= median(below(i).map(extentOf)))
  const row = rows[first]
  if (!row) return 0

  // Merged cells that name groups of columns show up as a row with gaps above the real header.
  const next = rows[first + 1]
  const hasGaps = row.cells.slice(row.cells.findIndex(Boolean), extentOf(row)).includes('')
  const isUnderGroups = hasGaps && next && !next.cells.slice(0, extentOf(row)).includes('')
  if (isUnderGroups && isOverNumbers(first + 1)) return first + 1
  if (first === 0) return 0

  // A short first row could also be an incomplete header, so skipping it takes two weak signs or one strong
  // one.
  const above = rows.slice(0, first)
  const areRemarks = above.every((note) => filledIn(note).length === 1 || note.cells[0]!.startsWith('#'))
  const isApart = row.line > above.at(-1)!.line + 1
  const signs = [areRemarks, isApart, isWords(row)].filter(Boolean).length
  return signs >= 2 || isOverNumbers(first) ? first : 0
}
