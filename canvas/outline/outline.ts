import { isPageId, type TLPageId, type TLParentId, type TLShapeId } from '@tldraw/tlschema'
import type { IndexKey } from '@tldraw/utils'
import { Problem } from '../../protocol/problem.ts'
import { didYouMean, quote } from '../../protocol/wording.ts'
import type { Rect } from '../../shapes/geometry.ts'
import { RectTree } from '../../shapes/rect-tree.ts'
import { type Arrow, endsOf, type Entry, isArrow } from './entry.ts'

export const byZ = (a: Entry, b: Entry): number => (a.z < b.z ? -1 : a.z > b.z ? 1 : a.id < b.id ? -1 : 1)

/**
 * An index of every shape on a board, by id, name, parent, arrow and position. It needs no editor.
 *
 * @example
 * const api = outline.require('api', 'ids[0]')
 * const neighbours = outline.near(api.page, grown(api, 40))
 */
export class Outline {
  private readonly entries = new Map<TLShapeId, Entry>()
  private readonly names = new Map<string, Entry>()
  private readonly children = new Map<TLParentId, Set<Entry>>()
  private readonly arrows = new Map<TLShapeId, Set<Arrow>>()
  private readonly trees = new Map<TLPageId, RectTree<Entry>>()
  private readonly tops = new Map<TLParentId, IndexKey>()
  /** The entries as they were before the changes since `settle`. */
  readonly earlier = new Map<TLShapeId, Entry | undefined>()

  constructor(entries: Entry[] = []) {
    for (const entry of entries) this.link(entry)
    for (const [page, onPage] of Map.groupBy(entries, (entry) => entry.page)) this.treeOf(page).load(onPage)
  }

  put(entry: Entry): void {
    this.delete(entry.id)
    this.link(entry)
    this.treeOf(entry.page).insert(entry)
  }

  delete(id: TLShapeId): void {
    const entry = this.entries.get(id)
    if (!this.earlier.has(id)) this.earlier.set(id, entry)
    if (!entry) return
    this.entries.delete(id)
    this.names.delete(entry.name)
    unlink(this.children, entry.parent, entry)
    for (const end of endsOf(entry)) unlink(this.arrows, end, entry)
    this.treeOf(entry.page).remove(entry)
  }

  /** Accepts the changes so far. */
  settle(): void {
    this.earlier.clear()
  }

  /** Takes back the changes since `settle`. */
  revert(): void {
    for (const [id, entry] of this.earlier) {
      if (entry) this.put(entry)
      else this.delete(id)
    }
    this.settle()
  }

  all(): Entry[] {
    return [...this.entries.values()]
  }

  /** The entries that were added or changed since `settle`. */
  changed(): Entry[] {
    return [...this.earlier.keys()].flatMap((id) => this.get(id) ?? [])
  }

  get(id: TLParentId | undefined): Entry | undefined {
    return this.entries.get(id as TLShapeId)
  }

  /** By the id that agents use, or by tldraw's record id. */
  named(name: string): Entry | undefined {
    return this.names.get(name) ?? this.entries.get(name as TLShapeId)
  }

  /** As `named`, but a miss is an error that offers the nearest id. */
  require(name: string, field: string, alsoKnown: Iterable<string> = []): Entry {
    const entry = this.named(name)
    if (entry) return entry
    const labelled = this.all().find(({ text }) => text === name)
    const hint = labelled
      ? ` The shape with that text has the id ${quote(labelled.name)}.`
      : didYouMean(name, [...alsoKnown, ...this.names.keys()])
    throw new Problem(
      'unknown_shape',
      `no shape has the id ${quote(name)}.${hint || ' `scene` lists the ids.'}`,
      field,
    )
  }

  /** In no order. */
  childrenOf(parent: TLParentId): Entry[] {
    return [...(this.children.get(parent) ?? [])]
  }

  /** Parents before their children, and siblings from back to front. */
  descendantsOf(parent: TLParentId): Entry[] {
    return this.childrenOf(parent)
      .toSorted(byZ)
      .flatMap((child) => [child, ...this.descendantsOf(child.id)])
  }

  /** From the parent outwards. */
  ancestorsOf(entry: Entry): Entry[] {
    const parent = isPageId(entry.parent) ? undefined : this.get(entry.parent)
    return parent ? [parent, ...this.ancestorsOf(parent)] : []
  }

  isWithin(entry: Entry, ancestor: TLShapeId): boolean {
    return this.ancestorsOf(entry).some(({ id }) => id === ancestor)
  }

  arrowsOf(id: TLShapeId): Arrow[] {
    return [...(this.arrows.get(id) ?? [])]
  }

  /** The entries whose bounds meet an area, from back to front among siblings. */
  near(page: TLPageId, area: Rect): Entry[] {
    return this.treeOf(page).near(area).toSorted(byZ)
  }

  boundsOf(page: TLPageId): Rect | undefined {
    return this.treeOf(page).bounds()
  }

  /** An upper bound on the z-indexes of the children of `parent`. */
  topOf(parent: TLParentId): IndexKey | undefined {
    return this.tops.get(parent)
  }

  private link(entry: Entry): void {
    this.entries.set(entry.id, entry)
    this.names.set(entry.name, entry)
    link(this.children, entry.parent, entry)
    if (isArrow(entry)) for (const end of endsOf(entry)) link(this.arrows, end, entry)
    if (entry.z > (this.tops.get(entry.parent) ?? '')) this.tops.set(entry.parent, entry.z)
  }

  private treeOf(page: TLPageId): RectTree<Entry> {
    if (!this.trees.has(page)) this.trees.set(page, new RectTree())
    return this.trees.get(page)!
  }
}

function link<Key, Item>(sets: Map<Key, Set<Item>>, key: Key, item: Item): void {
  sets.set(key, (sets.get(key) ?? new Set<Item>()).add(item))
}

function unlink<Key>(sets: Map<Key, Set<Entry>>, key: Key, entry: Entry): void {
  const set = sets.get(key)
  if (set?.delete(entry) && set.size === 0) sets.delete(key)
}
