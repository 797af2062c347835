import Papa from 'papaparse'
import type { Table } from './read.ts'

/** What `readTable` could take for another separator, or for the start of another form. */
const MISLEADING = /[;\t|]|^([[{`]|sep=)/i

/** Comma CSV that reads as the same table. It ends its last line, so that a row can be appended. */
export const csvOf = ({ head, rows }: Table): string =>
  head.length === 0
    ? ''
    : `${Papa.unparse([head, ...rows], { newline: '\n', quotes: (cell: string) => MISLEADING.test(cell) })}\n`

/** A cell that starts as a formula does, unless it is only a signed number. */
const FORMULA = /^(?![-+]\p{Sc}?[\d.,]*\d([eE][-+]?\d+)?[%\p{Sc}]?$)[-+=@－＋＝＠]/u
/** Where lists are set apart by semicolons, Excel ignores the quotes of comma CSV and starts a cell here too. */
const INNER_FORMULA = /(?<=[;\t\n])(?=[ "]{0,20}(=|[-+@][^\n]{0,200}[(|]))/g

export function spreadsheetCsvOf({ head, rows }: Table): string {
  const safe = [head, ...rows].map((row) => row.map((cell) => cell.replace(INNER_FORMULA, "'")))
  return `\uFEFF${Papa.unparse(safe, { escapeFormulae: FORMULA })}\r\n`
}
