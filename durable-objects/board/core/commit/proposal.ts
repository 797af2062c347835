import type { TLBinding, TLPage, TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { sortByIndex } from '@tldraw/utils'
import type { Source } from '../../../../canvas/editor/source.ts'
import type { Changes } from '../../../../canvas/schema.ts'

/** The board as it would be if some changes were made. */
export class Proposal {
  private readonly stored = new Map<string, TLRecord | undefined>()

  constructor(
    readonly source: Source,
    readonly changes: Changes,
  ) {}

  before(id: string): TLRecord | undefined {
    if (this.changes.has(id)) return this.changes.get(id)!.before
    if (!this.stored.has(id)) this.stored.set(id, this.source.get(id))
    return this.stored.get(id)
  }

  get(id: string): TLRecord | undefined {
    return this.changes.has(id) ? this.changes.get(id)!.after : this.before(id)
  }

  shape(id: string): TLShape | undefined {
    const record = this.get(id)
    return record?.typeName === 'shape' ? record : undefined
  }

  /** Proposes a record, or its removal if `after` is undefined. */
  set(id: string, after: TLRecord | undefined): void {
    const before = this.before(id)
    if (before ?? after) this.changes.set(id, { before, after })
    else this.changes.delete(id)
  }

  /** The records that it makes or alters. */
  written<Type extends TLRecord['typeName']>(typeName: Type): Extract<TLRecord, { typeName: Type }>[] {
    return [...this.changes.values()].flatMap(({ after }) =>
      after?.typeName === typeName ? [after as Extract<TLRecord, { typeName: Type }>] : [],
    )
  }

  removed(): TLRecord[] {
    return [...this.changes.values()].flatMap(({ before, after }) => (before && !after ? [before] : []))
  }

  /** The stored children of a parent that would still be its children. */
  keptChildren(parent: string): TLShape[] {
    return this.source
      .childIds(parent)
      .flatMap((id) => this.shape(id) ?? [])
      .filter(({ parentId }) => parentId === parent)
  }

  /** The stored bindings of a shape, as they would be. */
  keptBindings(id: TLShapeId): TLBinding[] {
    return this.source
      .bindingsOf(id)
      .flatMap((binding) => (this.get(binding.id) as TLBinding | undefined) ?? [])
  }

  /** Returns a function that finds a shape's bindings as they would be. It does not see changes proposed later. */
  bindingsLookup(): (id: TLShapeId) => TLBinding[] {
    const written = Map.groupBy(this.written('binding'), ({ fromId }) => fromId)
    return (id) => [...new Set([...this.keptBindings(id), ...(written.get(id) ?? [])])]
  }

  /** A shape and its ancestors as they would be, nearest first. It stops at a cycle, which the commit refuses. */
  lineage(id: string): TLShape[] {
    const met = new Set<TLShape>()
    for (let at = this.shape(id); at && !met.has(at); at = this.shape(at.parentId)) met.add(at)
    return [...met]
  }

  /** A shape as it is stored now, and the frames and groups round it, nearest first. */
  lineageBefore(id: string): TLShape[] {
    const shape = this.before(id)
    return shape?.typeName === 'shape' ? [shape, ...this.lineageBefore(shape.parentId)] : []
  }

  pages(): TLPage[] {
    return [
      ...this.source.pages().filter(({ id }) => !this.changes.has(id)),
      ...this.written('page'),
    ].toSorted(sortByIndex)
  }
}
