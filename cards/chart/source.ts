import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { datesOrText, type TypedColumn, typedColumnsOf } from '../table/columns.ts'
import { readTable } from '../table/read.ts'
import { markedName } from './reserved-names.ts'
import type { Spec } from './spec.ts'

/** The rows that a view draws. */
export interface Source {
  rows: Spec[]
  fields: string[]
  columnOf(field: string): TypedColumn
}

function checkCount(rows: number): void {
  if (rows > LIMITS.chartRows)
    throw new Problem(
      'too_large',
      `the data has ${rows.toLocaleString('en')} rows, and a chart takes ${LIMITS.chartRows.toLocaleString('en')}. Sum them up first.`,
    )
}

/** A table card's text as rows. Numbers are parsed. Dates stay as text until a channel uses them as dates. */
export function tableSource(text: string): Source {
  const table = readTable(text)
  checkCount(table.rows.length)
  const typedColumns = typedColumnsOf(table)
  const fields = table.head.map(markedName)
  const rows = table.rows
    .slice(0, typedColumns[0]?.values.length)
    .map((row, i) =>
      Object.fromEntries(
        typedColumns.map(({ type, values }, j) => [
          fields[j],
          type === 'number' ? values[i] : markedName(row[j] ?? '') || null,
        ]),
      ),
    )
  return { rows, fields, columnOf: (field) => typedColumns[fields.indexOf(field)]! }
}

export function inlineSource(values: unknown[]): Source {
  checkCount(values.length)
  // Vega-Lite calls a bare value "data".
  const rows = values.map((value) => (isRecord(value) ? value : { data: value }))
  const columnOf = (field: string): TypedColumn => {
    const column = rows.map((row) => row[field] ?? null)
    if (column.every((value) => value === null || typeof value === 'number'))
      return { type: 'number', values: column }
    const cells = column.map((value) => String(value ?? ''))
    const isNumeric = cells.every((cell) => cell === '' || String(Number(cell)) === cell)
    return isNumeric
      ? { type: 'number', values: cells.map((cell) => (cell ? Number(cell) : null)) }
      : datesOrText(cells)
  }
  return { rows, fields: [...new Set(rows.flatMap(Object.keys))], columnOf }
}
