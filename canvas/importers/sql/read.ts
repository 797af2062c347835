import { words } from '../../../protocol/wording.ts'
import type { ArrowSpec, Graph, ShapeSpec } from '../../mermaid/diagram.ts'
import { nameOfRowAt, rowsWithin } from '../entity-rows.ts'
import type { Omissions } from '../foreign-drawing.ts'
import { isSame, keyOf, type Table, tablesIn } from './tables.ts'

/** Each table is an entity, and each foreign key an arrow from its column to the one that it refers to. */
export function readSql(sql: string, omissions: Omissions): Omit<Graph, 'notes'> {
  const tables = tablesIn(sql, omissions)
  const shapes = new Map<Table, ShapeSpec>()
  for (const table of tables.values()) {
    const { name, columns, primaryKey, uniques, foreignKeys } = table
    const rows = columns.map(({ name: column, type }) => {
      const isIn = (list: string[]): boolean => list.map(keyOf).includes(keyOf(column))
      const isUnique = !isIn(primaryKey.columns) && uniques.some((key) => isSame(key.columns, [column]))
      return words(
        /^[\p{L}\p{N}_$]+$/u.test(column) ? column : `"${column.replace(/["\s]+/g, ' ')}"`,
        type,
        isIn(primaryKey.columns) && 'PK',
        foreignKeys.some((key) => isIn(key.columns)) && 'FK',
        isUnique && 'UK',
      )
    })
    shapes.set(table, { id: name, type: 'entity', text: name, rows: rowsWithin(rows, omissions), in: '' })
  }

  const rowOf = (table: Table, column = ''): string =>
    nameOfRowAt(
      shapes.get(table)!.rows,
      table.columns.findIndex(({ name }) => keyOf(name) === keyOf(column)),
    ) ?? ''
  const arrows = [...tables.values()].flatMap((table) =>
    table.foreignKeys.flatMap(({ columns, table: name, targets }): ArrowSpec[] => {
      const schema = table.name.replace(/[^.]*$/, '')
      const target = [schema + name, name, name.replace(/.*\./, '')]
        .map((each) => tables.get(keyOf(each)))
        .find(Boolean)
      if (!target) omissions.add('foreign key', 'to a table that is not in the file left out')
      if (!target) return []
      const isRequired = columns.every((each) =>
        [
          ...table.primaryKey.columns,
          ...table.columns.flatMap((column) => (column.isRequired ? column.name : [])),
        ]
          .map(keyOf)
          .includes(keyOf(each)),
      )
      const isOneToOne = [table.primaryKey, ...table.uniques].some((key) => isSame(key.columns, columns))
      return [
        {
          ...{
            from: table.name,
            to: target.name,
            fromAt: rowOf(table, columns[0]),
            toAt: rowOf(target, targets[0] ?? target.primaryKey.columns[0]),
          },
          ...({
            tail: isOneToOne ? 'zero-one' : 'zero-many',
            head: isRequired ? 'one' : 'zero-one',
          } as const),
        },
      ]
    }),
  )
  for (const { name, parent } of tables.values())
    if (parent && shapes.has(parent)) arrows.push({ from: name, to: parent.name, head: 'hollow-triangle' })
  return { shapes: [...shapes.values()], arrows }
}
