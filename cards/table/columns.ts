import { quote } from '../../protocol/wording.ts'
import { dateOf } from './dates.ts'
import { type DecimalMark, isNumber, numberOf } from './numbers.ts'
import type { Table } from './read.ts'
import { endsInTotals } from './totals.ts'

/** A column's inferred type and parsed values. A missing value is null, and a row of totals is left out. */
export type TypedColumn = { /** What is open to doubt in it, and what was done. */ doubt?: string } & (
  | { type: 'number'; values: (number | null)[] }
  | { type: 'date'; values: (string | null)[] }
  | { type: 'text'; values: (string | null)[] }
)

const MISSING = /^(|[-–—?]|n\/?a|nan|null|none|#n\/a|#[a-z/0]+[!?])$/i

export const isMissing = (cell: string): boolean => MISSING.test(cell)

/** Tries each way of parsing a column. Returns those that fit every cell, and a cell on which two disagree. */
function readingsOf<Way, Value>(
  cells: string[],
  ways: Way[],
  valueOf: (cell: string, way: Way) => Value | undefined,
): { readings: Map<Way, (Value | null)[]>; ambiguous?: string } {
  const readings = new Map<Way, (Value | null)[]>()
  for (const way of cells.every(isMissing) ? [] : ways) {
    const values: (Value | null)[] = []
    for (const cell of cells) {
      const value = isMissing(cell) ? null : valueOf(cell, way)
      if (value === undefined) break
      values.push(value)
    }
    if (values.length === cells.length) readings.set(way, values)
  }
  const [one, other] = readings.values()
  return { readings, ambiguous: other && cells.find((_, i) => one![i] !== other[i]) }
}

const asText = (cells: string[], doubt?: string): TypedColumn => ({
  type: 'text',
  values: cells.map((cell) => cell || null),
  doubt,
})

/** The meaning of a column that is not numbers. */
export function datesOrText(cells: string[]): TypedColumn {
  const { readings, ambiguous } = readingsOf(cells, ['day', 'month'] as const, dateOf)
  if (ambiguous)
    return asText(
      cells,
      `${quote(ambiguous)} could have the day or the month first → kept as text. Write dates as 2024-01-31`,
    )
  const [values] = readings.values()
  if (values) return { type: 'date', values }

  const given = cells.filter((cell) => !isMissing(cell))
  const sample = given.slice(0, 200)
  if (sample.filter(isNumber).length <= sample.length / 2) return asText(cells)
  const odd = given.find((cell) => !isNumber(cell))
  return asText(
    cells,
    `${odd ? `${quote(odd, 40)} is not a number, as most are` : 'it has both decimal points and decimal commas'} → kept as text`,
  )
}

/**
 * Infers each column's type from its cells alone, so the result survives a change of separator. `separator`
 * only adds a warning.
 */
export function typedColumnsOf({ head, rows, separator }: Table & { separator?: string }): TypedColumn[] {
  const body = endsInTotals(rows) ? rows.slice(0, -1) : rows
  const columns = head.map((_, i) => body.map((row) => row[i]!))
  const numbers = columns.map((cells) => readingsOf<DecimalMark, number>(cells, ['.', ','], numberOf))
  const marks = new Set(numbers.flatMap(({ readings }) => (readings.size === 1 ? [...readings.keys()] : [])))

  return columns.map((cells, i): TypedColumn => {
    const { readings, ambiguous } = numbers[i]!
    const [values] = readings.values()
    if (!values) return datesOrText(cells)
    // Codes such as 02134 are not amounts.
    if (cells.some((cell) => /^0\d+$/.test(cell))) return asText(cells)
    if (!ambiguous) return { type: 'number', values }
    const either = `${quote(ambiguous)} could be ${numberOf(ambiguous, '.')} or ${numberOf(ambiguous, ',')}`
    if (marks.size === 2)
      return asText(cells, `${either}, and other columns have both decimal marks → kept as text`)
    if (marks.has(','))
      return {
        type: 'number',
        values: readings.get(',')!,
        doubt: `${either} → read with a decimal comma, as other columns are`,
      }
    const isInDoubt = marks.size === 0 && separator === ';'
    const doubt = `${either} → read as the first. For the second, give one value a decimal comma that cannot be mistaken, such as 1,50`
    return { type: 'number', values, doubt: isInDoubt ? doubt : undefined }
  })
}
