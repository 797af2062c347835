import type { TypedColumn } from '../table/columns.ts'
import { dateOf } from '../table/dates.ts'

const DAY_SECONDS = 86_400
/** A spreadsheet's number for 1 January 1970. */
const SERIAL_EPOCH = 25_569

const isoOf = (seconds: number): string => new Date(Math.round(seconds) * 1000).toISOString()

/** The ways to write a date as a number, other than in milliseconds. Their ranges do not meet. */
const NOTATIONS: { from: number; to: number; read(value: number): string | undefined }[] = [
  { from: 1500, to: 2199, read: (year) => dateOf(`${year}-01-01`, 'day') },
  // A spreadsheet counts days from 1900, in no time zone.
  { from: 10_000, to: 110_000, read: (days) => isoOf((days - SERIAL_EPOCH) * DAY_SECONDS).slice(0, -1) },
  {
    from: 1500_01_01,
    to: 2199_12_31,
    read: (digits) => dateOf(String(digits).replace(/(..)(..)$/, '-$1-$2'), 'day'),
  },
  { from: 1e8, to: 1e10, read: isoOf },
]

/** A column of years, spreadsheet serials, yyyymmdd or Unix seconds as ISO dates, if it is all of one of these. */
export function datesOfNumbers({ type, values }: TypedColumn): (string | null)[] | undefined {
  if (type !== 'number') return undefined
  const notation = NOTATIONS.find(({ from, to }) =>
    values.every((value) => value === null || (value >= from && value <= to)),
  )
  const dates = notation && values.map((value) => (value === null ? null : notation.read(value)))
  return dates?.every((date) => date !== undefined) ? dates : undefined
}
