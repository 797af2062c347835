import type { Node } from 'jsonc-parser'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { type Grid, lineCounter } from './grid.ts'
import { jsonTreeOf } from '../json-tree.ts'

/** A JSON array of objects or of arrays, if the text starts as JSON does. */
export function jsonGrid(text: string): Grid | undefined {
  if (!/^\s*(\[\s*[[{\]]|\{\s*")/.test(text)) return undefined
  const { type, offset, children: items = [] } = jsonTreeOf(text)
  const lineAt = lineCounter(text)
  const refuse = (at: number, cause: string): Problem =>
    new Problem('bad_input', `line ${lineAt(at)}: ${cause}`)
  if (type !== 'array') throw refuse(offset, 'a table in JSON is an array of objects, or an array of arrays.')

  // From the source, so that a long number keeps its digits.
  const cellOf = (node: Node): string =>
    node.type === 'string'
      ? String(node.value).replace(/\r\n?/g, '\n').trim()
      : node.type === 'null'
        ? ''
        : text.slice(node.offset, node.offset + node.length)

  const columns = new Map<string, number>()
  const cellsOfObject = ({ children = [] }: Node): string[] => {
    const cells: (string | undefined)[] = []
    for (const property of children) {
      const [key, value] = property.children as [Node, Node]
      const name = cellOf(key)
      if (!columns.has(name)) columns.set(name, columns.size)
      if (columns.size > LIMITS.tableColumns)
        throw refuse(
          key.offset,
          `a table has ${LIMITS.tableColumns} columns at most, and ${quote(name, 40)} is one more.`,
        )
      if (cells[columns.get(name)!] !== undefined)
        throw refuse(key.offset, `a row has ${quote(name, 40)} twice.`)
      cells[columns.get(name)!] = cellOf(value)
    }
    return Array.from(cells, (cell) => cell ?? '')
  }

  const form = items[0]?.type
  const rows = items.map((item, i) => {
    if (item.type !== form) throw refuse(item.offset, `row ${i + 1} is not an ${form}, as the first row is.`)
    return {
      line: lineAt(item.offset),
      cells: form === 'array' ? item.children!.map(cellOf) : cellsOfObject(item),
    }
  })
  return { rows: form === 'object' ? [{ line: 1, cells: [...columns.keys()] }, ...rows] : rows, header: 0 }
}
