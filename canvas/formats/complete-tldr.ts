import { getIndices, sortByIndex } from '@tldraw/utils'
import { type Editor, T, type TldrawFile, type TLRecord, type TLShape } from 'tldraw'
import { count, some } from '../../protocol/wording.ts'
import { schema } from '../schema.ts'
import { toTldr } from './tldr.ts'

/**
 * Repairs a generated `.tldr` file that tldraw refuses for missing props or invalid indexes such as a10.
 * Returns it with tldraw's defaults and valid indexes, or undefined if that would not help.
 */
export function completeTldr(editor: Editor, json: string, repairs: string[]): string | undefined {
  const file = JSON.parse(json) as TldrawFile
  const store = Object.fromEntries(file.records.map((record) => [record.id, record as TLRecord]))
  let records: TLRecord[]
  try {
    const migrated = schema.migrateStoreSnapshot({ store, schema: file.schema })
    if (migrated.type === 'error') return undefined
    records = Object.values(migrated.value).filter(
      ({ typeName }) => schema.types[typeName]?.scope === 'document',
    )
  } catch {
    return undefined
  }

  const missing = new Set<string>()
  const shapes = records.filter(
    (record): record is TLShape => record.typeName === 'shape' && editor.hasShapeUtil(record.type),
  )
  const mended = new Map<TLRecord, TLRecord>()
  for (const siblings of Map.groupBy(shapes, ({ parentId }) => parentId).values()) {
    const isNumbered = !siblings.every(({ index }) => T.indexKey.isValid(index))
    if (isNumbered) missing.add('index')
    const indexes = getIndices(siblings.length)
    for (const [i, shape] of (isNumbered ? siblings : siblings.toSorted(sortByIndex)).entries()) {
      const defaults = editor.getShapeUtil(shape.type).getDefaultProps()
      const props = Object.fromEntries(
        Object.entries(shape.props ?? {}).filter(([, value]) => value !== undefined),
      )
      const common = { rotation: 0, isLocked: false, opacity: 1, meta: {} }
      for (const name of [
        ...Object.keys(defaults).filter((key) => !(key in props)),
        ...Object.keys(common).filter((key) => !(key in shape)),
      ])
        missing.add(name)
      mended.set(shape, {
        ...common,
        ...(shape as object),
        index: isNumbered ? indexes[i]! : shape.index,
        props: { ...defaults, ...props },
      } as TLShape)
    }
  }
  if (missing.size === 0) return undefined
  repairs.push(
    `stock tldraw would refuse this file: among its ${count(shapes.length, 'shape')}, some lack a valid ${some([...missing], 6)} → tldraw's defaults`,
  )
  return toTldr(records.map((record) => mended.get(record) ?? record))
}
