import { LIMITS } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import { words } from '../../../protocol/wording.ts'
import type { ArrowSpec, Graph, ShapeSpec } from '../../mermaid/diagram.ts'
import { nameOfRowAt, rowsWithin } from '../entity-rows.ts'
import type { Omissions } from '../foreign-drawing.ts'
import { statementsOf, type Token, wordOf } from './statements.ts'

interface Column {
  name: string
  type: string
  isRequired: boolean
}

interface Table {
  name: string
  columns: Column[]
  primaryKey: string[]
  uniques: string[][]
  foreignKeys: { name?: string; columns: string[]; table: string; targets: string[] }[]
}

/** The words that end a column's type. */
const CONSTRAINT =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|CHECK|CONSTRAINT|COLLATE|GENERATED|AUTO_?INCREMENT|COMMENT|ON|AS|CHARSET|IDENTITY|USING|AFTER|FIRST)$/
/** More than MySQL allows, and so more than a real table has. */
const MOST_PARTS = 4200
const USUAL_SCHEMAS = /^(public|dbo|main)\./i

const textOf = (token: Token | undefined): string => (!token || Array.isArray(token) ? '' : token.text)
const keyOf = (name: string): string => name.toLowerCase()
const isSame = (a: string[], b: string[]): boolean =>
  a.map(keyOf).toSorted().join() === b.map(keyOf).toSorted().join()

function itemsOf(list: Token[]): Token[][] {
  const items: Token[][] = [[]]
  for (const token of list) {
    if (wordOf(token) === ',') items.push([])
    else items.at(-1)!.push(token)
  }
  return items.filter(({ length }) => length > 0)
}

const namesIn = (list: Token | undefined): string[] =>
  Array.isArray(list) ? itemsOf(list).map(([name]) => textOf(name)) : []

/** Takes these words off the start, where they are there. */
function skip(tokens: Token[], pattern: RegExp): void {
  while (pattern.test(wordOf(tokens[0]))) tokens.shift()
}

/** Takes a table's name off the start, with its schema unless that is the usual one. */
function takeName(tokens: Token[]): string {
  skip(tokens, /^(IF|NOT|EXISTS|ONLY)$/)
  let name = textOf(tokens.shift())
  while (wordOf(tokens[0]) === '.') name += `.${textOf(tokens.splice(0, 2)[1])}`
  return name.replace(USUAL_SCHEMAS, '')
}

/** An enum's values are left out, as every string is. */
function typeOf(tokens: Token[]): string {
  const end = tokens.findIndex(
    (token, i) =>
      CONSTRAINT.test(wordOf(token)) || (wordOf(token) === 'CHARACTER' && wordOf(tokens[i + 1]) === 'SET'),
  )
  const parts = tokens
    .slice(0, end < 0 ? undefined : end)
    .map((token) => (Array.isArray(token) ? `(${namesIn(token).filter(Boolean).join()})` : token.text))
  return parts
    .join(' ')
    .replace(/ ?([.[\](]) ?/g, '$1')
    .replace('()', '')
    .replace(USUAL_SCHEMAS, '')
    .toLowerCase()
}

/** Adds a column or a constraint, as `CREATE TABLE` lists them and `ALTER TABLE` adds them. */
function define(table: Table, given: Token[]): void {
  if (table.columns.length + table.foreignKeys.length + table.uniques.length > MOST_PARTS)
    throw new Problem('too_large', `A table has ${MOST_PARTS} columns and keys at most.`)
  const name = wordOf(given[0]) === 'CONSTRAINT' ? textOf(given[1]) : undefined
  const tokens =
    name === undefined
      ? given
      : given.slice(/^(PRIMARY|FOREIGN|UNIQUE|CHECK)$/.test(wordOf(given[1])) ? 1 : 2)
  const first = wordOf(tokens[0])
  const list = tokens.find(Array.isArray)
  // `key` and `index` are also common names for a column.
  const isIndex =
    /^(KEY|INDEX)$/.test(first) &&
    namesIn(list).length > 0 &&
    namesIn(list).every((each) => table.columns.some((column) => keyOf(column.name) === keyOf(each)))
  if (isIndex || /^(CHECK|EXCLUDE|FULLTEXT|SPATIAL|LIKE|PERIOD)$/.test(first) || !textOf(tokens[0])) return
  const isColumn = !/^(PRIMARY|FOREIGN|UNIQUE)$/.test(first)
  const columns = isColumn ? [textOf(tokens[0])] : namesIn(list)
  const all = tokens.map(wordOf).slice(Number(isColumn))
  if (isColumn) {
    const column = {
      name: columns[0]!,
      type: typeOf(tokens.slice(1)),
      isRequired: all.join(' ').includes('NOT NULL'),
    }
    const at = table.columns.findIndex((other) => keyOf(other.name) === keyOf(column.name))
    table.columns[at < 0 ? table.columns.length : at] = column
  }
  if (all.includes('PRIMARY')) table.primaryKey = columns
  if (all.includes('UNIQUE')) table.uniques.push(columns)
  const rest = all.includes('REFERENCES')
    ? tokens.slice(all.indexOf('REFERENCES') + Number(isColumn) + 1)
    : undefined
  if (rest) table.foreignKeys.push({ name, columns, table: takeName(rest), targets: namesIn(rest[0]) })
}

function alter(tables: Map<string, Table>, table: Table, [verb, ...tokens]: Token[]): void {
  const isConstraint = wordOf(tokens[0]) === 'CONSTRAINT' || wordOf(tokens[0]) === 'FOREIGN'
  const isNewName = wordOf(tokens[0]) === 'TO'
  skip(
    tokens,
    wordOf(verb) === 'DROP' ? /^(COLUMN|IF|EXISTS|CONSTRAINT|FOREIGN|KEY)$/ : /^(COLUMN|IF|NOT|EXISTS)$/,
  )
  const name = keyOf(textOf(tokens[0]))
  if (/^(ADD|MODIFY)$/.test(wordOf(verb)))
    for (const item of Array.isArray(tokens[0]) ? itemsOf(tokens[0]) : [tokens]) define(table, item)
  else if (wordOf(verb) === 'DROP') {
    if (!isConstraint) table.columns = table.columns.filter((column) => keyOf(column.name) !== name)
    table.foreignKeys = table.foreignKeys.filter((key) =>
      isConstraint ? keyOf(key.name ?? '') !== name : !key.columns.map(keyOf).includes(name),
    )
  } else if (wordOf(verb) === 'RENAME' && isNewName) {
    const old = keyOf(table.name)
    tables.delete(old)
    tables.set(keyOf((table.name = takeName(tokens.slice(1)))), table)
    for (const key of [...tables.values()].flatMap(({ foreignKeys }) => foreignKeys))
      if (keyOf(key.table) === old) key.table = table.name
  } else if (wordOf(verb) === 'RENAME' && wordOf(tokens[1]) === 'TO') {
    const renamed = (each: string): string => (keyOf(each) === name ? textOf(tokens[2]) : each)
    for (const column of table.columns) column.name = renamed(column.name)
    for (const list of [
      table.primaryKey,
      ...table.uniques,
      ...table.foreignKeys.map(({ columns }) => columns),
    ])
      list.splice(0, Infinity, ...list.map(renamed))
  }
}

/** The tables as the statements leave them, so that a file of migrations gives the last schema. */
function tablesIn(sql: string, omissions: Omissions): Map<string, Table> {
  const tables = new Map<string, Table>()
  for (const tokens of statementsOf(sql)) {
    const verb = wordOf(tokens.shift())
    const isUnique = wordOf(tokens[0]) === 'UNIQUE'
    skip(tokens, /^(OR|REPLACE|TEMP|TEMPORARY|UNLOGGED|GLOBAL|LOCAL|FOREIGN|MATERIALIZED|UNIQUE|VIRTUAL)$/)
    const noun = wordOf(tokens.shift())
    if (verb === 'CREATE' && /^(VIEW|FUNCTION|PROCEDURE|TRIGGER)$/.test(noun))
      omissions.add(noun.toLowerCase())
    if (verb === 'CREATE' && noun === 'INDEX' && isUnique) {
      const rest = tokens.slice(tokens.map(wordOf).indexOf('ON') + 1)
      if (!tokens.map(wordOf).includes('WHERE'))
        tables.get(keyOf(takeName(rest)))?.uniques.push(namesIn(rest.find(Array.isArray)))
    }
    if (noun !== 'TABLE') continue
    const name = takeName(tokens)
    const known = tables.get(keyOf(name))
    if (verb === 'DROP') tables.delete(keyOf(name))
    if (verb === 'ALTER' && known) for (const action of itemsOf(tokens)) alter(tables, known, action)
    if (verb !== 'CREATE' || !name || /^sqlite_/.test(name)) continue
    const inherits = tokens.findIndex((token) => /^(INHERITS|OF)$/.test(wordOf(token)))
    const parent =
      inherits < 0 ? undefined : tables.get(keyOf(takeName([tokens.slice(inherits + 1)].flat(2) as Token[])))
    const table: Table = {
      name,
      columns: parent?.columns.map((column) => ({ ...column })) ?? [],
      primaryKey: [],
      uniques: [],
      foreignKeys: [],
    }
    if (parent) omissions.add('inheritance link')
    tables.set(keyOf(name), table)
    if (tables.size > LIMITS.batchShapes)
      throw new Problem('too_large', `A diagram has ${LIMITS.batchShapes} tables at most.`)
    for (const item of Array.isArray(tokens[0]) ? itemsOf(tokens[0]) : []) define(table, item)
  }
  return tables
}

/** Each table is an entity, and each foreign key an arrow from its column to the one that it refers to. */
export function readSql(sql: string, omissions: Omissions): Omit<Graph, 'notes'> {
  const tables = tablesIn(sql, omissions)
  const shapes = new Map<Table, ShapeSpec>()
  for (const table of tables.values()) {
    const { name, columns, primaryKey, uniques, foreignKeys } = table
    const rows = columns.map(({ name: column, type }) => {
      const isIn = (list: string[]): boolean => list.map(keyOf).includes(keyOf(column))
      const isUnique = !isIn(primaryKey) && uniques.some((list) => isSame(list, [column]))
      return words(
        /^[\p{L}\p{N}_$]+$/u.test(column) ? column : `"${column.replace(/["\s]+/g, ' ')}"`,
        type,
        isIn(primaryKey) && 'PK',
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
        [...table.primaryKey, ...table.columns.flatMap((column) => (column.isRequired ? column.name : []))]
          .map(keyOf)
          .includes(keyOf(each)),
      )
      const isOneToOne = [table.primaryKey, ...table.uniques].some((list) => isSame(list, columns))
      return [
        {
          ...{
            from: table.name,
            to: target.name,
            fromAt: rowOf(table, columns[0]),
            toAt: rowOf(target, targets[0] ?? target.primaryKey[0]),
          },
          ...({
            tail: isOneToOne ? 'zero-one' : 'zero-many',
            head: isRequired ? 'one' : 'zero-one',
          } as const),
        },
      ]
    }),
  )
  return { shapes: [...shapes.values()], arrows }
}
