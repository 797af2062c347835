import { Box } from 'tldraw-primitives/Box.mjs'
import { Mat } from 'tldraw-primitives/Mat.mjs'
import { Vec } from 'tldraw-primitives/Vec.mjs'
import { TAG, wireOf } from '../wire.ts'

/** Runs inside QuickJS before a script, and gives it `editor` and the helpers. Nothing here is trusted. */

type Callback = (...args: unknown[]) => unknown

/** The sandbox's only exit: calls a host function by name, with encoded arguments. */
const { host } = globalThis as unknown as { host(name: string, args: string): string }

const callbacks: Callback[] = []
/** Errors thrown by callbacks. They are rethrown instead of the editor's, because they have the script's line number. */
const thrown: unknown[] = []
const wire = wireOf(
  { Box, Vec, Mat },
  (value) =>
    typeof value === 'function'
      ? { [TAG]: 'function', value: callbacks.push(value as Callback) - 1 }
      : { ...value },
  () => editor,
)

const remote =
  (name: string): Callback =>
  (...args) => {
    // JSON would turn an argument that is left out into null.
    const given = Object.fromEntries(args.entries())
    const { value, error } = wire.decode(host(name, wire.encode({ ...given, length: args.length }))) as {
      value: unknown
      error?: string
    }
    if (error !== undefined) throw thrown.length > 0 ? thrown.pop() : new Error(error)
    return value
  }

const facade = (prefix: string, members: Record<string, unknown>): object =>
  new Proxy(members, {
    get: (known, name) =>
      typeof name !== 'string' || name === 'then' || name === 'toJSON'
        ? undefined
        : Object.hasOwn(known, name)
          ? known[name]
          : remote(prefix + name),
  })

const editor: object = facade('editor.', { store: facade('store.', {}) })

/** `JSON.stringify` that also accepts what scripts often return: the editor, sets, maps and bigints. */
const plain = (value: unknown): string =>
  JSON.stringify(value, (_key, item: unknown) => {
    if (item === editor) return null
    if (item instanceof Set) return [...item]
    return item instanceof Map ? Object.fromEntries(item) : typeof item === 'bigint' ? String(item) : item
  }) ?? 'null'

const log = (...items: unknown[]): unknown =>
  remote('log')(
    items
      .map((item) =>
        typeof item === 'string' || item instanceof Error || item === undefined ? String(item) : plain(item),
      )
      .join(' '),
  )

const helpers = ['toRichText', 'toPlainText', 'createShapeId', 'createBindingId', 'shortId']

Object.assign(globalThis, Object.fromEntries(helpers.map((name) => [name, remote(name)])), {
  editor,
  Box,
  Vec,
  Mat,
  console: { log, info: log, warn: log, error: log, debug: log },
  getArrowBindings: (...args: unknown[]) => remote('getArrowBindings')(args.at(-1)),
  hostCallback: (id: number, args: string): string => {
    try {
      const result = callbacks[id]!(...(wire.decode(args) as unknown[]))
      return wire.encode(result === editor ? undefined : result)
    } catch (error) {
      thrown.push(error)
      throw error
    }
  },
  hostResult: plain,
})
