import type { TypedColumn } from './columns.ts'

export type Order = 'ascending' | 'descending'

const collator = new Intl.Collator(undefined, { numeric: true })

/** The rows by the values of one column. Missing values come last either way, ties keep their order, and totals stay at the foot. */
export function sortedRows(rows: string[][], { type, values }: TypedColumn, order: Order): string[][] {
  const keys = values.map((value) => (type === 'date' && value !== null ? Date.parse(String(value)) : value))
  const compare = (a: string | number | null, b: string | number | null): number => {
    if (a === null || b === null) return Number(a === null) - Number(b === null)
    const difference = typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b))
    return order === 'ascending' ? difference : -difference
  }
  const sorted = [...keys.keys()].toSorted((i, j) => compare(keys[i]!, keys[j]!))
  return [...sorted.map((i) => rows[i]!), ...rows.slice(keys.length)]
}
