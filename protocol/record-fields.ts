import type { TLRecord } from '@tldraw/tlschema'
import { isEqual } from '@tldraw/utils'

/** A record as its fields, where each member of `props` and of `meta` is one: `x`, `props.color`. */
export type RecordFields = Map<string, unknown>

export const fieldsIn = (record: TLRecord): RecordFields =>
  new Map(
    Object.entries(record).flatMap(([name, value]): [string, unknown][] =>
      name === 'props' || name === 'meta'
        ? Object.entries(value as object).map(([inner, each]) => [`${name}.${inner}`, each])
        : [[name, value]],
    ),
  )

export function recordWith(fields: RecordFields, like: TLRecord): TLRecord {
  const under = (prefix: string): object =>
    Object.fromEntries(
      [...fields].flatMap(([name, value]) =>
        name.startsWith(prefix) && value !== undefined ? [[name.slice(prefix.length), value]] : [],
      ),
    )
  return {
    ...Object.fromEntries([...fields].filter(([name]) => !name.includes('.'))),
    ...('props' in like && { props: under('props.') }),
    meta: under('meta.'),
  } as TLRecord
}

export const differingFields = (a: RecordFields, b: RecordFields): string[] =>
  [...new Set([...a.keys(), ...b.keys()])].filter((field) => !isEqual(a.get(field), b.get(field)))
