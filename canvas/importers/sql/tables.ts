import { LIMITS } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Omissions } from '../foreign-drawing.ts'
import { statementsOf, type Token, wordOf } from './statements.ts'

interface Column {
  name: string
  type: string
  isRequired: boolean
}

interface Key {
  /** As it was given, or else as Postgres would choose it. */
  name: string
  columns: string[]
}

export interface Table {
  name: string
  columns: Column[]
  primaryKey: Key
  uniques: Key[]
  foreignKeys: (Key & { table: string; targets: string[] })[]
  /** The table that it inherits from, or is a partition of. */
  parent?: Table
}

type Tables = Map<string, Table>

const NO_KEY: Key = { name: '', columns: [] }

/** The words that end a column's type. */
const CONSTRAINT =
  /^(NOT|NULL|DEFAULT|PRIMARY|UNIQUE|REFERENCES|CHECK|CONSTRAINT|COLLATE|GENERATED|AUTO_?INCREMENT|COMMENT|ON|AS|CHARSET|IDENTITY|USING|AFTER|FIRST)$/
/** More than MySQL allows, and so more than a real table has. */
const MOST_PARTS = 4200
const USUAL_SCHEMAS = /^(public|dbo|main)\./i

const textOf = (token: Token | undefined): string => (!token || Array.isArray(token) ? '' : token.text)
export const keyOf = (name: string): string => name.toLowerCase()
export const isSame = (a: string[], b: string[]): boolean =>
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
  const namedAt = given.map(wordOf).indexOf('CONSTRAINT')
  // MySQL names a unique key after `UNIQUE KEY`.
  const isMysqlKey = /^UNIQUE (KEY|INDEX)$/.test(given.slice(0, 2).map(wordOf).join(' '))
  const name = textOf(namedAt >= 0 ? given[namedAt + 1] : isMysqlKey ? given[2] : undefined) || undefined
  const tokens =
    namedAt !== 0 ? given : given.slice(/^(PRIMARY|FOREIGN|UNIQUE|CHECK)$/.test(wordOf(given[1])) ? 1 : 2)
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
  const named = (...ending: string[]): Key => ({
    name: keyOf(name ?? [table.name.replace(/.*\./, ''), ...ending].join('_')),
    columns: [...columns],
  })
  if (all.includes('PRIMARY')) table.primaryKey = named('pkey')
  if (all.includes('UNIQUE')) table.uniques.push(named(...columns, 'key'))
  const rest = all.includes('REFERENCES')
    ? tokens.slice(all.indexOf('REFERENCES') + Number(isColumn) + 1)
    : undefined
  if (rest)
    table.foreignKeys.push({ ...named(...columns, 'fkey'), table: takeName(rest), targets: namesIn(rest[0]) })
}

const allKeysTo = (tables: Tables, { name }: Table): Table['foreignKeys'] =>
  [...tables.values()].flatMap(({ foreignKeys }) =>
    foreignKeys.filter((key) => keyOf(key.table) === keyOf(name)),
  )

function renameTable(tables: Tables, table: Table, name: string): void {
  for (const key of allKeysTo(tables, table)) key.table = name
  tables.delete(keyOf(table.name))
  tables.set(keyOf((table.name = name)), table)
}

function renameColumn(tables: Tables, table: Table, from: string, to: string): void {
  const renamed = (each: string): string => (keyOf(each) === from ? to : each)
  for (const column of table.columns) column.name = renamed(column.name)
  for (const key of [table.primaryKey, ...table.uniques, ...table.foreignKeys])
    key.columns = key.columns.map(renamed)
  for (const key of allKeysTo(tables, table)) key.targets = key.targets.map(renamed)
}

function dropKeys(table: Table, isDropped: (key: Key) => boolean): void {
  if (isDropped(table.primaryKey)) table.primaryKey = NO_KEY
  table.uniques = table.uniques.filter((key) => !isDropped(key))
  table.foreignKeys = table.foreignKeys.filter((key) => !isDropped(key))
}

function alter(tables: Tables, table: Table, [first, ...tokens]: Token[]): void {
  const [verb, noun] = [wordOf(first), wordOf(tokens[0])]
  skip(
    tokens,
    verb === 'DROP' ? /^(COLUMN|IF|EXISTS|CONSTRAINT|FOREIGN|KEY|INDEX)$/ : /^(COLUMN|IF|NOT|EXISTS)$/,
  )
  const name = keyOf(textOf(tokens[0]))
  const column = table.columns.find((each) => keyOf(each.name) === name)
  const said = tokens.slice(1).map(wordOf)

  if (verb === 'ADD' || verb === 'MODIFY')
    for (const item of Array.isArray(tokens[0]) ? itemsOf(tokens[0]) : [tokens]) define(table, item)
  else if (verb === 'CHANGE') {
    renameColumn(tables, table, name, textOf(tokens[1]))
    define(table, tokens.slice(1))
  } else if (verb === 'ALTER' && column) {
    if (said.includes('TYPE')) column.type = typeOf(tokens.slice(said.indexOf('TYPE') + 2))
    if (/^(SET|DROP) NOT NULL/.test(said.join(' '))) column.isRequired = said[0] === 'SET'
  } else if (verb === 'DROP' && noun === 'PRIMARY') table.primaryKey = NO_KEY
  else if (verb === 'DROP' && /^(CONSTRAINT|FOREIGN|KEY|INDEX)$/.test(noun)) {
    // MySQL numbers the foreign keys that have no name.
    const numbered = table.foreignKeys[Number(/_ibfk_(\d+)$/.exec(name)?.[1]) - 1]
    const isNamed = table.foreignKeys.some((key) => key.name === name)
    dropKeys(table, (key) => key.name === name || (!isNamed && key === numbered))
  } else if (verb === 'DROP') {
    table.columns = table.columns.filter((each) => each !== column)
    dropKeys(table, (key) => key.columns.map(keyOf).includes(name))
  } else if (verb === 'RENAME' && noun === 'TO') renameTable(tables, table, takeName(tokens.slice(1)))
  else if (verb === 'RENAME' && said[0] === 'TO') renameColumn(tables, table, name, textOf(tokens[2]))
  else if (verb === 'ATTACH') {
    const partition = tables.get(keyOf(takeName(tokens.slice(1))))
    if (partition) partition.parent = table
  }
}

/** The tables as the statements leave them, so that a file of migrations gives the last schema. */
export function tablesIn(sql: string, omissions: Omissions): Tables {
  const tables: Tables = new Map()
  const find = (tokens: Token[]): Table | undefined => tables.get(keyOf(takeName(tokens)))
  for (const tokens of statementsOf(sql)) {
    const verb = wordOf(tokens.shift())
    const manner = wordOf(tokens[0])
    skip(tokens, /^(OR|REPLACE|TEMP|TEMPORARY|UNLOGGED|GLOBAL|LOCAL|FOREIGN|MATERIALIZED|UNIQUE|VIRTUAL)$/)
    const noun = wordOf(tokens.shift())
    if (verb === 'CREATE' && /^(VIEW|FUNCTION|PROCEDURE|TRIGGER)$/.test(noun))
      omissions.add(noun.toLowerCase())
    if (
      verb === 'CREATE' &&
      noun === 'INDEX' &&
      manner === 'UNIQUE' &&
      !tokens.map(wordOf).includes('WHERE')
    ) {
      const on = tokens.map(wordOf).indexOf('ON')
      const rest = tokens.slice(on + 1)
      find(rest)?.uniques.push({
        name: keyOf(textOf(tokens[on - 1])),
        columns: namesIn(rest.find(Array.isArray)),
      })
    }
    if (verb === 'DROP' && noun === 'INDEX') {
      skip(tokens, /^CONCURRENTLY$/)
      const index = keyOf(takeName(tokens))
      for (const table of tables.values()) table.uniques = table.uniques.filter(({ name }) => name !== index)
    }
    if (noun !== 'TABLE') continue
    if (manner === 'VIRTUAL') omissions.add('virtual table')
    for (const item of verb === 'DROP' || verb === 'RENAME' ? itemsOf(tokens) : []) {
      const table = find(item)
      if (table && verb === 'DROP') tables.delete(keyOf(table.name))
      else if (table) renameTable(tables, table, takeName(item.slice(1)))
    }
    const name = takeName(tokens)
    const known = tables.get(keyOf(name))
    if (verb === 'ALTER' && known) for (const action of itemsOf(tokens)) alter(tables, known, action)
    if (verb !== 'CREATE' || manner === 'VIRTUAL' || !name || name.startsWith('sqlite_')) continue
    const items = Array.isArray(tokens[0]) ? itemsOf(tokens[0]) : []
    const inherits = tokens.findIndex((token) => /^(INHERITS|OF)$/.test(wordOf(token)))
    const parent = inherits < 0 ? undefined : find(tokens.slice(inherits + 1).flat())
    const like = [tokens, ...items].find(([first]) => wordOf(first) === 'LIKE')
    const columns = (parent ?? (like && find(like.slice(1))))?.columns.map((column) => ({ ...column })) ?? []
    const table: Table = { name, columns, primaryKey: NO_KEY, uniques: [], foreignKeys: [], parent }
    tables.set(keyOf(name), table)
    if (tables.size > LIMITS.batchShapes)
      throw new Problem('too_large', `A diagram has ${LIMITS.batchShapes} tables at most.`)
    for (const item of items) define(table, item)
  }
  return tables
}
