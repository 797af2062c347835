import { isNumber } from './numbers.ts'

const LABEL = /^(grand )?(totals?|sum|summe|gesamt|totaal|totale|合計|合计):?$/i

/** Whether the last row sums up the others: it has a word for that, and otherwise only numbers. */
export function endsInTotals(rows: string[][]): boolean {
  const [label = '', ...rest] = rows.at(-1)?.filter(Boolean) ?? []
  return rows.length > 2 && LABEL.test(label) && rest.length > 0 && rest.every(isNumber)
}
