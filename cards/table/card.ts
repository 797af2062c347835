import { clip, count, quote, some } from '../../protocol/wording.ts'
import type { Kind } from '../kind.ts'
import { FIT } from '../look.ts'
import { isMissing, typedColumnsOf } from './columns.ts'
import { measure, tableBlocks, widthOf } from './layout.ts'
import { readTable } from './read.ts'
import { endsInTotals } from './totals.ts'
import { csvOf, spreadsheetCsvOf } from './write.ts'

const LEAST_WIDTH = 280

export const kind: Kind = {
  isFlush: true,

  read({ text }) {
    const table = readTable(text)
    const { head, rows, title, repairs } = table
    if (head.length === 0) return { summary: 'empty', text: '' }
    const typedColumns = typedColumnsOf(table)
    const names = head.map((heading) => clip(heading.replace(/\s+/g, ' '), 24))
    return {
      summary: `${count(rows.length, 'row')}: ${some(names, 8)}`,
      text: csvOf(table),
      title,
      w: Math.min(FIT.widest, Math.max(LEAST_WIDTH, widthOf(measure(table, typedColumns).full))),
      repairs: [
        ...repairs,
        ...(rows[0]?.every(isMissing)
          ? ['the first row has no values, and may be one of units → kept as a row']
          : []),
        ...(endsInTotals(rows)
          ? ['the last row is totals → it stays last when sorted, and charts leave it out']
          : []),
        ...typedColumns.flatMap(({ doubt }, i) => (doubt ? `column ${quote(names[i]!)}: ${doubt}` : [])),
      ],
    }
  },

  blocks({ text }, { room, lines }) {
    const table = readTable(text)
    const typedColumns = typedColumnsOf(table)
    return tableBlocks(table, typedColumns, measure(table, typedColumns), room.w, lines)
  },

  download: ({ text }) => spreadsheetCsvOf(readTable(text)),
}
