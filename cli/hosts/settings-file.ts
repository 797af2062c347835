import { isDeepStrictEqual } from 'node:util'
import * as toml from '@decimalturn/toml-patch'
import {
  applyEdits,
  findNodeAtLocation,
  format,
  type JSONPath,
  modify,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser'
import { isRecord } from '../../protocol/json-schema.ts'
import { Failure } from '../failure.ts'

/** Changes some values in an app's settings, and leaves every other character as it is. */

export type Setting =
  /** Fields of the object at `path`. One that is `undefined` is removed. Defaults give way to the user's values. */
  | { path: string[]; fields: Record<string, unknown>; areDefaults?: true }
  /** An item of the list at `path`, in place of the one that `isOurs`. With no item, that one is removed. */
  | { path: string[]; item?: unknown; isOurs(item: unknown): boolean }

type Values = Record<string, unknown>

interface Syntax {
  read(text: string): unknown
  set(text: string, path: JSONPath, value: unknown): string
}

const JSONC: Syntax = {
  read(text) {
    const errors: ParseError[] = []
    const values: unknown = parse(text, errors, { allowTrailingComma: true })
    if (!errors[0]) return values
    const line = text.slice(0, errors[0].offset).split('\n').length
    throw new Error(
      `${printParseErrorCode(errors[0].error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()} at line ${line}`,
    )
  },
  set(text, path, value) {
    // If the last value has a trailing comment, insert first, so as not to separate the two.
    const root = parseTree(text)!
    const depth = path.findLastIndex((_, i) => findNodeAtLocation(root, path.slice(0, i)))
    const parent = findNodeAtLocation(root, path.slice(0, depth))!
    const last = parent.children?.at(-1)
    const isCommented =
      !!last && text.slice(last.offset + last.length, parent.offset + parent.length).includes('/')
    const isFirstItem = isCommented && path[depth] === -1
    const [edit] = modify(text, isFirstItem ? path.with(depth, 0) : path, value, {
      isArrayInsertion: isFirstItem,
      getInsertionIndex: ({ length }) => (isCommented ? 0 : length),
    })
    if (!edit) return text
    const changed = applyEdits(text, [edit])
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
    const style = {
      insertSpaces: indent[0] === ' ',
      tabSize: indent[0] === ' ' ? indent.length : 4,
    }
    const range = { offset: edit.offset - 1, length: edit.content.length + 2 }
    return applyEdits(changed, format(changed, range, style))
  },
}

const TOML: Syntax = {
  read: (text) => toml.parse(text),
  set(text, path, value) {
    const values = toml.parse(text) as Values
    const parent = path.slice(0, -1).reduce((table, key) => (table[key] ??= {}) as Values, values)
    if (value === undefined) delete parent[path.at(-1)!]
    else if (path.at(-1) === -1 && Array.isArray(parent)) parent.push(value)
    else parent[path.at(-1)!] = value
    return toml.patch(text, values, { inlineTableStart: 2 })
  },
}

function valueAt(values: unknown, path: string[], isRight: (value: unknown) => boolean): unknown {
  let value = values
  for (const [i, key] of path.entries()) {
    if (!isRecord(value)) throw new Error(`${path.slice(0, i).join('.') || 'it'} is not an object`)
    value = value[key]
    if (value === undefined) return undefined
  }
  if (isRight(value)) return value
  throw new Error(`${path.join('.') || 'it'} is not ${isRight === Array.isArray ? 'a list' : 'an object'}`)
}

/** The parsers' objects have no prototype, and a value of ours may have fields that are not set. */
const isSame = (...pair: unknown[]): boolean => {
  const [a, b] = pair.map((value): unknown => JSON.parse(JSON.stringify([value])))
  return isDeepStrictEqual(a, b)
}

function applied({ read, set }: Syntax, text: string, setting: Setting): string {
  const { path } = setting
  if ('fields' in setting) {
    const { fields } = setting
    const held = valueAt(read(text), path, isRecord) as Values | undefined
    if (!held) return set(text, path, JSON.parse(JSON.stringify(fields)))
    return Object.entries(fields).reduce(
      (sofar, [name, value]) =>
        isSame(held[name], value) || (setting.areDefaults && name in held)
          ? sofar
          : set(sofar, [...path, name], value),
      text,
    )
  }
  const held = valueAt(read(text), path, Array.isArray) as unknown[] | undefined
  const list = held ?? []
  const i = list.findIndex(setting.isOurs)
  if (isSame(list[i], setting.item)) return text
  return !held ? set(text, path, [setting.item]) : set(text, [...path, i], setting.item)
}

export function withSettings(name: string, text: string, settings: Setting[]): string {
  const syntax = name.endsWith('.toml') ? TOML : JSONC
  const isCrlf = text.includes('\r\n') && !/(?<!\r)\n/.test(text)
  const start =
    syntax === JSONC && text.trim() === '' ? '{}\n' : isCrlf ? text.replaceAll('\r\n', '\n') : text
  try {
    const changed = settings.reduce((sofar, setting) => applied(syntax, sofar, setting), start)
    return changed === start ? text : isCrlf ? changed.replaceAll('\n', '\r\n') : changed
  } catch (error) {
    const cause = /^<{7}/m.test(text) ? 'it has a merge conflict' : (error as Error).message.trim()
    throw new Failure(
      'failed',
      `${name} cannot be read: ${cause}. Mend it and run this again. Nothing was changed.`,
    )
  }
}
