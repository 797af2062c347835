import type { TLBinding, TLPage, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { sortByIndex } from '@tldraw/utils'

/** Where a canvas reads records from: a board's storage, or a copy of it. */
export interface Source {
  get(id: string): TLRecord | undefined
  childIds(parent: string): TLShapeId[]
  /** The bindings from or to the shape. */
  bindingsOf(id: TLShapeId): TLBinding[]
  /** In their order. */
  pages(): TLPage[]
}

export function sourceOf(records: TLRecord[]): Source {
  const byId = new Map(records.map((record) => [record.id as string, record]))
  const shapes = records.filter((record) => record.typeName === 'shape')
  const children = Map.groupBy(shapes, (shape) => shape.parentId as string)
  const bindings = records.filter((record) => record.typeName === 'binding')
  const from = Map.groupBy(bindings, (binding) => binding.fromId)
  const to = Map.groupBy(bindings, (binding) => binding.toId)
  const pages = records.filter((record) => record.typeName === 'page').toSorted(sortByIndex)
  return {
    get: (id) => byId.get(id),
    childIds: (parent) => children.get(parent)?.map((shape) => shape.id) ?? [],
    bindingsOf: (id) => [...(from.get(id) ?? []), ...(to.get(id) ?? [])],
    pages: () => pages,
  }
}

/** These records plus those that their geometry depends on: ancestors, group members, arrow ends and assets. */
export function withDependencies(
  source: Source,
  ids: Iterable<string>,
  except: { has(id: string): boolean } = new Set(),
): TLRecord[] {
  const found: TLRecord[] = []
  const queue = new Set(ids)
  const add = (more: string[]): void => more.forEach((id) => queue.add(id))
  for (const id of queue) {
    const record = except.has(id) ? undefined : source.get(id)
    if (!record) continue
    found.push(record)
    if (record.typeName === 'binding') add([record.fromId, record.toId])
    if (record.typeName !== 'shape') continue
    add([record.parentId])
    if ('assetId' in record.props && record.props.assetId) add([record.props.assetId])
    if (record.type === 'group') add(source.childIds(record.id))
    if (record.type === 'arrow') add(source.bindingsOf(record.id).map((binding) => binding.id))
  }
  return found
}
