import {
  PageRecordType,
  type TLPage,
  type TLPageId,
  type TLRecord,
  type TLShape,
  type TLShapeId,
} from '@tldraw/tlschema'
import { getIndexAbove, getIndicesAbove, isEqual, sortByIndex, uniqueId } from '@tldraw/utils'
import { blankPageOf, FIRST_PAGE } from '../draw/pages.ts'
import type { Source } from '../editor/source.ts'
import { type Point, right } from '../../shapes/geometry.ts'
import { BLOCK_GAP } from '../layout/graph.ts'
import { findPage } from '../outline/find-page.ts'
import { chosenNameOf, recordIdOf } from '../../protocol/shape-names.ts'
import type { Outline } from '../outline/outline.ts'
import type { Changes } from '../schema.ts'
import type { Drawing } from './read-tldr.ts'

/**
 * The changes that add a drawing to a board. Its first page joins `page`, or the board's first, to the
 * right of what is there; its other pages become new ones. Nothing that is on the board is replaced:
 * an id that is taken gets a number.
 */
export function mergeDrawing(
  { records, bounds }: Drawing,
  source: Source,
  outline: Outline,
  page?: string,
): { changes: Changes; renamed: string[]; ids: Map<string, string> } {
  const changes: Changes = new Map()
  const ids = new Map<string, string>()
  const pages = source.pages()
  const given = records.filter((record) => record.typeName === 'page').toSorted(sortByIndex)
  // tldraw starts every file with a page, which people leave empty when they draw on others.
  const isUnused = ({ id, name }: TLPage): boolean =>
    name === FIRST_PAGE && !bounds.has(id) && bounds.size > 0
  const [first, ...others] = given.filter((each) => !isUnused(each)) as [TLPage, ...TLPage[]]

  const addPage = (own: TLPage, wanted: string): TLPage => {
    let name = wanted
    for (let n = 2; findPage(pages, name); n++) name = `${wanted} ${n}`
    const after = {
      ...own,
      id: source.get(own.id) ? PageRecordType.createId() : own.id,
      name,
      index: getIndexAbove(pages.at(-1)!.index),
    }
    changes.set(after.id, { after })
    pages.push(after)
    return after
  }
  const blank = blankPageOf(pages, outline)
  const target = page === undefined ? pages[0]! : (findPage(pages, page) ?? blank ?? addPage(first, page))
  const taken = outline.boundsOf(target.id)
  const name = page !== undefined && !findPage(pages, page) ? page : first.name
  if (target === blank && name && name !== target.name)
    changes.set(target.id, { before: target, after: (pages[0] = { ...target, name }) })
  ids.set(first.id, target.id)
  for (const other of others) ids.set(other.id, addPage(other, other.name).id)

  const renamed: string[] = []
  const inFile = new Set<string>(records.map(({ id }) => id))
  const contents = records.filter(
    (record) => record.typeName !== 'page' && !(record.typeName === 'user' && source.get(record.id)),
  )
  for (const record of contents) {
    const standing = source.get(record.id)
    if (!standing || (record.typeName === 'asset' && isEqual(standing, record))) continue
    const name = record.typeName === 'shape' ? chosenNameOf(record.id) : undefined
    let id: string = name ? recordIdOf(`${name}-2`) : `${record.typeName}:${uniqueId()}`
    for (let n = 3; source.get(id) || inFile.has(id); n++) id = recordIdOf(`${name}-${n}`)
    ids.set(record.id, id)
    inFile.add(id)
    if (name) renamed.push(`${name} → ${chosenNameOf(id as TLShapeId)}`)
  }

  const own = bounds.get(first.id)
  const shift: Point =
    taken && own
      ? { x: Math.round(right(taken) + BLOCK_GAP - own.x), y: Math.round(taken.y - own.y) }
      : { x: 0, y: 0 }
  const roots = contents
    .filter((record): record is TLShape => record.typeName === 'shape' && record.parentId === first.id)
    .toSorted(sortByIndex)
  const indexes = taken ? getIndicesAbove(outline.topOf(target.id as TLPageId), roots.length) : []
  const moved = new Map<TLRecord, TLRecord>(
    (taken ? roots : []).map((root, i) => [
      root,
      { ...root, x: root.x + shift.x, y: root.y + shift.y, index: indexes[i]! },
    ]),
  )
  for (const record of contents) {
    const placed = moved.get(record) ?? record
    const renewed = withIds(placed, <Id extends string>(id: Id) => (ids.get(id) ?? id) as Id)
    // A large file has no room for a second copy of each record.
    const after = isEqual(renewed, placed) ? placed : renewed
    if (!source.get(after.id)) changes.set(after.id, { after })
  }
  return { changes, renamed, ids }
}

export function withIds(record: TLRecord, idOf: <Id extends string>(id: Id) => Id): TLRecord {
  const id = idOf(record.id)
  if (record.typeName === 'binding')
    return { ...record, id, fromId: idOf(record.fromId), toId: idOf(record.toId) } as TLRecord
  if (record.typeName !== 'shape') return { ...record, id } as TLRecord
  const props =
    'assetId' in record.props && record.props.assetId
      ? { ...record.props, assetId: idOf(record.props.assetId) }
      : record.props
  // A renamed shape is no longer a part of the Mermaid diagram that made it.
  const { diagram: _diagram, ...apart } = record.meta
  return {
    ...record,
    id,
    parentId: idOf(record.parentId),
    props,
    meta: id === record.id ? record.meta : apart,
  } as TLRecord
}
