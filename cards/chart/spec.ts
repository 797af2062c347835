import { isRecord } from '../../protocol/json-schema.ts'
import { Problem } from '../../protocol/problem.ts'

/** A Vega-Lite spec, or a part of one, that nothing has checked. */
export type Spec = Record<string, unknown>

export const CONCATS = ['hconcat', 'vconcat', 'concat']

export const recordIn = (value: unknown): Spec => (isRecord(value) ? value : {})
export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])
export const pathTo = (path: string, key: string | number): string =>
  typeof key === 'number' ? `${path}[${key}]` : path ? `${path}.${key}` : key

export const fault = (path: string, cause: string): Problem => new Problem('bad_input', `${path}: ${cause}`)

export const markOf = ({ mark }: Spec): unknown => (isRecord(mark) ? mark.type : mark)

export function viewsIn(view: Spec, path = ''): [Spec, string][] {
  const listed = ['layer', ...CONCATS].flatMap((key) =>
    listIn(view[key]).map((child, i): [unknown, string] => [child, pathTo(pathTo(path, key), i)]),
  )
  if (view.spec !== undefined) listed.push([view.spec, pathTo(path, 'spec')])
  return listed.map(([child, at]) => {
    if (!isRecord(child)) throw fault(at, 'a view is an object.')
    return [child, at]
  })
}

/** Every property of a spec at any depth, except inside data rows and `usermeta`. */
export function* propertiesOf(
  value: unknown,
  path = '',
): Generator<[key: string, value: unknown, path: string]> {
  if (Array.isArray(value))
    for (const [i, item] of value.entries()) yield* propertiesOf(item, pathTo(path, i))
  for (const [key, part] of Object.entries(recordIn(value))) {
    yield [key, part, pathTo(path, key)]
    if (!['values', 'datasets', 'usermeta'].includes(key)) yield* propertiesOf(part, pathTo(path, key))
  }
}
