import { typedColumnsOf } from '../table/columns.ts'
import { readTable } from '../table/read.ts'

/** The rows of each table, by its card's id. */
export type Tables = Record<string, Record<string, unknown>[]>

/** A column of numbers is parsed, as for a chart. A last row of totals is left out. */
function rowsOf(text: string): Tables[string] {
  const table = readTable(text)
  const columns = typedColumnsOf(table)
  return table.rows
    .slice(0, columns[0]?.values.length)
    .map((row, i) =>
      Object.fromEntries(
        columns.map(({ type, values }, j) => [table.head[j], type === 'number' ? values[i] : (row[j] ?? '')]),
      ),
    )
}

export const tablesOf = (texts: [id: string, text: string][]): Tables =>
  Object.fromEntries(texts.map(([id, text]) => [id, rowsOf(text)]))
