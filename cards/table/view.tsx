import { type ReactNode, useMemo, useState } from 'react'
import { banner } from '../blocks.ts'
import { Blocks, type Extensions, ExtensionsContext } from '../view/blocks-view.tsx'
import type { ViewProps } from '../view/host.ts'
import { typedColumnsOf } from './columns.ts'
import { measure, tableBlocks, widthOf } from './layout.ts'
import { readTable } from './read.ts'
import { type Order, sortedRows } from './sort.ts'
import './table.css'

/** The column is identified by its heading, so that the sort survives edits to the table. */
interface Sorting {
  heading: string
  order: Order
}

function after(sorting: Sorting | undefined, heading: string): Sorting | undefined {
  if (sorting?.heading !== heading) return { heading, order: 'ascending' }
  return sorting.order === 'ascending' ? { heading, order: 'descending' } : undefined
}

/** The table with every column, scrolling sideways if need be, in the order that this viewer chose. */
export function View({ content: { text }, setting: { room, lines } }: ViewProps): ReactNode {
  const [sorting, setSorting] = useState<Sorting>()
  const table = useMemo(() => readTable(text), [text])
  const typedColumns = useMemo(() => typedColumnsOf(table), [table])
  const widths = useMemo(() => measure(table, typedColumns), [table, typedColumns])
  const column = sorting ? table.head.indexOf(sorting.heading) : -1
  const order = column < 0 ? undefined : sorting?.order
  const rows = useMemo(
    () => (order ? sortedRows(table.rows, typedColumns[column]!, order) : table.rows),
    [table, typedColumns, column, order],
  )
  const least = widthOf(widths.least)
  const w = Math.max(room.w, least)
  const shown = useMemo(
    () => <Blocks blocks={tableBlocks({ head: table.head, rows }, typedColumns, widths, w, lines)} isFlush />,
    [table, rows, typedColumns, widths, w, lines],
  )
  const extensions = useMemo(
    (): Extensions => ({
      sorted: order && { column, order },
      heading: (i, label) => (
        <button
          type="button"
          className="card-control card-sort"
          title="Sort by this column"
          onClick={() => setSorting((last) => after(last, table.head[i]!))}
        >
          {label}
        </button>
      ),
    }),
    [table, column, order],
  )
  return (
    <div style={least > room.w ? { width: least } : undefined}>
      {least > room.w + 1 && (
        <Blocks
          blocks={[banner(`${table.head.length} columns. Select the card to scroll sideways.`)]}
          isFlush
        />
      )}
      <ExtensionsContext value={extensions}>{shown}</ExtensionsContext>
    </div>
  )
}
