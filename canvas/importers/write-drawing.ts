import {
  type Editor,
  getIndices,
  PageRecordType,
  type TLPage,
  type TLRecord,
  type TLShape,
  Vec,
} from 'tldraw'
import { loadKind } from '../../cards/load-kind.ts'
import { isCard, TITLE_LENGTH } from '../../cards/record.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { sortedBy } from '../../protocol/lists.ts'
import { Problem } from '../../protocol/problem.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { clip } from '../../protocol/wording.ts'
import { area, center, grown, union, type Point } from '../../shapes/geometry.ts'
import { iconNamesOf } from '../../shapes/icons/names.ts'
import { sourceOf } from '../editor/source.ts'
import { WorkingSet } from '../editor/working-set.ts'
import type { Drawing } from '../formats/read-tldr.ts'
import { standInFor } from '../formats/stand-ins.ts'
import { FRAME_TITLE } from '../outline/measure-entry.ts'
import { type FontLoader, loadedJson, withFonts } from '../text/fonts.ts'
import { uniqueIds } from '../unique-ids.ts'
import { connectorRecords, type Target } from './connector-records.ts'
import { type ForeignPage, type Item, type Omissions, textOfLabel, unreadable } from './foreign-drawing.ts'
import { recordOf } from './item-records.ts'

/** Turns an importer's pages into records. Each shape is named after its words, so that an agent can edit it. */

const nameFor = ({ label, type }: Item): string =>
  Array.from(
    (
      textOfLabel(label)
        .toLowerCase()
        .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
    )
      .slice(0, 3)
      .join('-'),
  )
    .slice(0, 24)
    .join('') || type

/** Drops parents that are missing or in a cycle, and groups of fewer than two. A frame grows to hold its inner frames. */
function withSoundParents(given: Item[]): Item[] {
  const items = [...new Map(given.map((item) => [item.id, { ...item }])).values()]
  const holders = new Map(
    items.filter(({ type }) => type === 'frame' || type === 'group').map((item) => [item.id, item]),
  )
  const depthOf = (item: Item): number => {
    let depth = 0
    for (let at = holders.get(item.parent!); at && depth <= LIMITS.nesting; at = holders.get(at.parent!))
      depth++
    return depth
  }
  for (const item of items)
    if (!holders.has(item.parent!) || depthOf(item) >= LIMITS.nesting) item.parent = undefined
  const children = Map.groupBy(items, ({ parent }) => parent)
  const dissolved = new Set<Item>()
  for (const group of sortedBy([...holders.values()], (item) => -depthOf(item))) {
    const members = children.get(group.id)?.filter((member) => !dissolved.has(member)) ?? []
    if (group.type !== 'group' || members.length > 1) continue
    dissolved.add(group)
    for (const member of members) member.parent = group.parent
    children.get(group.parent)!.push(...members)
  }
  // A frame's title is above it, and tldraw clips wrongly where the edges of two frames meet.
  for (const frame of sortedBy([...holders.values()], (item) => -depthOf(item))) {
    const outer = holders.get(frame.parent!)
    if (frame.type !== 'frame' || outer?.type !== 'frame') continue
    const title = frame.label.length > 0 ? FRAME_TITLE.height : 0
    Object.assign(outer, union([outer, grown({ ...frame, y: frame.y - title, h: frame.h + title }, 2)]))
  }
  return items.filter((item) => !dissolved.has(item))
}

async function pageRecords(
  editor: Editor,
  page: TLPage,
  { items: given, connectors }: ForeignPage,
  unique: (name: string) => string,
  missingIcons: Set<Item>,
): Promise<{ records: TLRecord[]; points: Point[] }> {
  const items = withSoundParents(given)
  const made = new Map<string | undefined, Target & { name: string }>()
  const records: TLRecord[] = []
  for (const item of items) {
    const icon = item.icons?.map((name) => iconNamesOf(loadedJson)?.find(name)).find(Boolean)
    if (item.icons && !icon) missingIcons.add(item)
    const { shape, bounds, asset } = recordOf(
      editor,
      item,
      icon ?? (item.type === 'icon' ? 'lucide/box' : undefined),
    )
    const name = unique(nameFor(item))
    made.set(item.id, { item, name, bounds, shape: { ...shape, id: recordIdOf(name) } })
    if (asset) records.push(asset)
  }

  // A group has no origin of its own: it takes its parent's.
  const originOf = (id: string | undefined): Point => {
    const { item, bounds } = made.get(id) ?? {}
    return !item ? { x: 0, y: 0 } : item.type === 'group' ? originOf(item.parent) : bounds!
  }
  const shapes = [...made.values()].map(({ item, shape, bounds }): TLShape => {
    const rotation = item.type === 'frame' ? 0 : (item.rotation ?? 0)
    const corner = item.type === 'group' ? originOf(item.id) : Vec.RotWith(bounds, center(bounds), rotation)
    const { x, y } = Vec.Sub(corner, originOf(item.parent))
    return { ...shape, x, y, rotation, parentId: made.get(item.parent)?.shape.id ?? page.id }
  })

  // No arrow can be attached to a group, so it goes to the group's largest shape.
  const members = Map.groupBy(made.values(), ({ item }) => item.parent)
  const targetAt = (id: string | undefined): (Target & { name: string }) | undefined =>
    made.get(id)?.item.type === 'group'
      ? targetAt(sortedBy(members.get(id)!, ({ item }) => -area(item))[0]!.item.id)
      : made.get(id)
  for (const connector of connectors) {
    const [from, to] = [targetAt(connector.from), targetAt(connector.to)]
    const id = recordIdOf(unique(from && to ? `${from.name}>${to.name}` : 'arrow'))
    const [arrow, ...bindings] = connectorRecords(editor, id, connector, from, to)
    shapes.push({ ...arrow, parentId: page.id })
    records.push(...bindings)
  }

  for (const siblings of Map.groupBy(shapes, ({ parentId }) => parentId).values()) {
    const indexes = getIndices(siblings.length)
    for (const [i, shape] of siblings.entries())
      records.push(await withCardCarried({ ...shape, index: indexes[i]! }))
  }
  const corners = [...made.values()].flatMap(({ item, bounds }) =>
    item.type === 'group'
      ? []
      : [bounds, { x: bounds.x, y: bounds.y - (item.type === 'frame' ? FRAME_TITLE.height : 0) }],
  )
  return { records, points: [...corners, ...connectors.flatMap(({ points }) => points)] }
}

/** A card comes as it does from a `.tldr` file, so that a long text is stored as an upload. */
async function withCardCarried(shape: TLShape): Promise<TLShape> {
  if (!isCard(shape)) return shape
  const { summary, text = shape.props.text } = await (await loadKind(shape.type)).read(shape.props)
  return standInFor(
    { ...shape, props: { ...shape.props, summary: clip(summary.replace(/\s+/g, ' '), TITLE_LENGTH) } },
    { text, file: '' },
  )
}

export async function writeDrawing(
  all: ForeignPage[],
  omissions: Omissions,
  fonts: FontLoader,
): Promise<Drawing> {
  const pages = all.filter(({ items, connectors }) => items.length + connectors.length > 0)
  if (pages.length === 0) throw unreadable('The drawing is empty.')
  const most = Math.max(...pages.map(({ items, connectors }) => items.length + connectors.length))
  if (pages.length > LIMITS.pages || most > LIMITS.pageShapes)
    throw new Problem(
      'too_large',
      `A board has ${LIMITS.pages} pages of ${LIMITS.pageShapes} shapes at most. Nothing was imported.`,
    )
  omissions.add('empty page', 'left out', all.length - pages.length)

  const { missingIcons, ...drawing } = await withFonts(fonts, () =>
    WorkingSet.over(sourceOf([]), async ({ editor }) => {
      const [unique, indexes] = [uniqueIds([], '-'), getIndices(pages.length)]
      const written = {
        records: [] as TLRecord[],
        bounds: new Map() as Drawing['bounds'],
        missingIcons: new Set<Item>(),
      }
      for (const [i, foreign] of pages.entries()) {
        const page = PageRecordType.create({
          name: clip(foreign.name.replace(/\s+/g, ' ').trim(), LIMITS.titleLength) || (i > 0 ? 'Page' : ''),
          index: indexes[i]!,
        })
        const { records, points } = await pageRecords(editor, page, foreign, unique, written.missingIcons)
        written.records = [...written.records, page, ...records]
        written.bounds.set(page.id, union(points))
      }
      return written
    }),
  )
  omissions.add('stencil', 'with no icon of ours drawn plainly', missingIcons.size)
  // Two images with the same bytes share an asset.
  const records = [...new Map(drawing.records.map((record) => [record.id, record])).values()]
  return { ...drawing, records, repairs: [], notes: omissions.notes }
}
