import { idsOf } from '../../protocol/lists.ts'
import type { Head } from '../../protocol/vocabulary.ts'
import { around, between, right, union, type Point, type Rect } from '../../shapes/geometry.ts'
import {
  textOfLabel,
  type Alignment,
  type Connector,
  type ForeignPage,
  type Item,
} from '../importers/foreign-drawing.ts'
import { EXCALIDRAW_HEADS } from '../importers/head-names.ts'
import { nameIn } from './foreign-page.ts'

/** Writes pages as an `.excalidraw` file. A shape that Excalidraw lacks is a rectangle, whose `customData` brings it back on import. */

type Fields = Record<string, unknown>

/** Excalidraw's numbers for Excalifont, Cascadia and Helvetica. */
const FONTS = { draw: 5, mono: 3, serif: 2, sans: 2 }
const LINE_HEIGHT = 1.25
const PAGE_GAP = 400
const SIDES = { start: 'left', middle: 'center', end: 'right' }
const LEVELS = { start: 'top', middle: 'middle', end: 'bottom' }
const LIKE: Record<string, string> = { ellipse: 'ellipse', oval: 'ellipse', diamond: 'diamond' }
const NEAREST_HEADS: Partial<Record<Head, Head>> = { 'zero-one': 'one', 'zero-many': 'many' }

/** Excalidraw puts a file's id in a CSS selector. */
const fileIdOf = (id: string): string => id.replace(/[^\w-]/g, '_')

const common = ({ id, stroke, dash, opacity = 1, link }: Item | Connector, { x, y, w, h }: Rect): Fields => ({
  ...{
    id,
    x,
    y,
    width: w,
    height: h,
    angle: 0,
    strokeColor: stroke ?? 'transparent',
    backgroundColor: 'transparent',
  },
  ...{
    fillStyle: 'solid',
    strokeWidth: 2,
    strokeStyle: dash === 'draw' ? 'solid' : (dash ?? 'solid'),
    roughness: Number(dash === 'draw'),
  },
  ...{
    opacity: Math.round(100 * opacity),
    groupIds: [],
    frameId: null,
    roundness: null,
    seed: 1,
    version: 1,
    versionNonce: 1,
  },
  ...{ isDeleted: false, boundElements: null, updated: 1, link: link ?? null, locked: false },
})

function textOf(
  owner: Item | Connector,
  text: string,
  { align = 'middle', verticalAlign = 'middle' }: Partial<Item>,
): Fields {
  const { fontSize, font = 'sans', ink } = owner
  return {
    ...{
      type: 'text',
      text,
      originalText: text,
      fontSize,
      fontFamily: FONTS[font],
      lineHeight: LINE_HEIGHT,
      strokeColor: ink,
    },
    ...{ textAlign: SIDES[align], verticalAlign: LEVELS[verticalAlign], containerId: null, autoResize: true },
  }
}

/** Excalidraw draws a label as it is stored until someone edits it, so it is wrapped here, by an average letter's width. */
function labelOf(owner: Item | Connector, room: Rect, placing: Partial<Item>): Fields[] {
  const whole = [textOfLabel(owner.label), ...(placing.rows ?? [])].join('\n').trim()
  if (!whole) return []
  const letter = 0.55 * owner.fontSize
  const most = Math.max(4, Math.floor((room.w - 10) / letter))
  const lines = whole
    .split('\n')
    .flatMap((line) => line.match(new RegExp(`.{1,${most}}(?: |$)|\\S+ ?`, 'gu')) ?? [''])
    .map((line) => line.trimEnd())
  const size = {
    w: letter * lines.reduce((longest, { length }) => Math.max(longest, length), 1),
    h: lines.length * owner.fontSize * LINE_HEIGHT,
  }
  const along = (free: number, side: Alignment = 'middle'): number =>
    ({ start: 5, middle: free / 2, end: free - 5 })[side]
  const bounds = {
    x: room.x + along(room.w - size.w, placing.align),
    y: room.y + along(room.h - size.h, placing.verticalAlign),
    ...size,
  }
  return [
    {
      ...common(owner, bounds),
      ...textOf(owner, whole, placing),
      text: lines.join('\n'),
      id: `${owner.id} label`,
      containerId: owner.id,
      link: null,
      angle: placing.rotation ?? 0,
    },
  ]
}

function linear(owner: Item | Connector, points: Point[]): Fields {
  const [{ x, y }] = points as [Point]
  return {
    ...common(owner, { ...union(points), x, y }),
    ...{
      points: points.map((point) => [point.x - x, point.y - y]),
      roundness: owner.isCurved ? { type: 2 } : null,
      lastCommittedPoint: null,
    },
    ...{ startBinding: null, endBinding: null, startArrowhead: null, endArrowhead: null },
  }
}

function elementsOf(item: Item): Fields[] {
  const { type, points, rotation = 0, fill, isHatched, icons } = item
  const own = { ...common(item, item), angle: rotation }
  if (type === 'group') return []
  if (points)
    return [
      {
        ...linear(item, points),
        ...(type === 'pen'
          ? { type: 'freedraw', pressures: [], simulatePressure: true, strokeWidth: 1 }
          : { type: 'line' }),
      },
    ]
  if (type === 'text')
    return [{ ...own, ...textOf(item, textOfLabel(item.label), item), autoResize: !item.wraps }]
  if (type === 'frame') return [{ ...own, type, name: textOfLabel(item.label, ' ') }]
  if (type === 'image')
    return [
      {
        ...own,
        type,
        fileId: item.content ? fileIdOf(item.content) : null,
        status: 'saved',
        scale: [1, 1],
        crop: null,
        customData: item.isBadge && { drawroom: { type: 'badge' } },
      },
    ]
  const shape = {
    ...{
      ...own,
      type: LIKE[type] ?? 'rectangle',
      backgroundColor: fill ?? 'transparent',
      fillStyle: isHatched ? 'hachure' : 'solid',
    },
    ...{
      roundness: type === 'pill' ? { type: 3 } : null,
      customData: { drawroom: { type, icon: icons?.[0] } },
    },
  }
  return [shape, ...labelOf(item, item, item)]
}

function arrowOf(connector: Connector): Fields[] {
  const { points, from, to, head, tail } = connector
  const binding = (elementId: string | undefined): Fields | null =>
    elementId ? { elementId, focus: 0, gap: 1 } : null
  const headOf = (own: Head): string | null =>
    own === 'none' ? null : (nameIn(EXCALIDRAW_HEADS, NEAREST_HEADS[own] ?? own) ?? 'arrow')
  const middle = between(points[(points.length - 1) >> 1]!, points[points.length >> 1]!, 0.5)
  const ends = {
    startBinding: binding(from),
    endBinding: binding(to),
    startArrowhead: headOf(tail),
    endArrowhead: headOf(head),
  }
  return [
    { ...linear(connector, points), type: 'arrow', elbowed: false, ...ends },
    ...labelOf(connector, around(middle, { w: 240, h: 0 }), {}),
  ]
}

/** Excalidraw has no pages, so each goes right of the last. */
function sideBySide(pages: ForeignPage[]): Omit<ForeignPage, 'name'> {
  let edge: number | undefined
  const moved = pages.flatMap(({ items, connectors }) => {
    if (items.length + connectors.length === 0) return []
    const bounds = union([...items, ...connectors.flatMap(({ points }) => points)])
    const way = edge === undefined ? 0 : edge + PAGE_GAP - bounds.x
    const move = <Place extends Point>(place: Place): Place => ({ ...place, x: place.x + way })
    edge = right(bounds) + way
    return {
      items: items.map((item) => ({ ...move(item), points: item.points?.map(move) })),
      connectors: connectors.map((each) => ({ ...each, points: each.points.map(move) })),
    }
  })
  return {
    items: moved.flatMap(({ items }) => items),
    connectors: moved.flatMap(({ connectors }) => connectors),
  }
}

/** `images` are data URLs, by the `content` of the items that show them. */
export function toExcalidraw(pages: ForeignPage[], images: Record<string, string>): string {
  const { items, connectors } = sideBySide(pages)
  const byId = new Map<string | undefined, Item>(items.map((item) => [item.id, item]))
  const ancestorsOf = (item: Item): Item[] =>
    byId.has(item.parent) ? [byId.get(item.parent)!, ...ancestorsOf(byId.get(item.parent)!)] : []
  const elements = [
    ...items.flatMap((item) => {
      const { frame = [], group = [] } = Object.groupBy(ancestorsOf(item), ({ type }) => type)
      // Excalidraw's frames do not nest, so an inner one only lies on the outer.
      const frameId = item.type === 'frame' ? null : (frame[0]?.id ?? null)
      return elementsOf(item).map((element) => ({ ...element, frameId, groupIds: idsOf(group) }) as Fields)
    }),
    ...connectors.flatMap(arrowOf),
  ]
  const owners = new Map(elements.map((element) => [element.id, element]))
  for (const { id, type, containerId, startBinding, endBinding } of elements)
    for (const owner of new Set([
      containerId,
      ...[startBinding, endBinding].map((end) => (end as Fields | null)?.elementId),
    ]))
      if (owners.has(owner)) ((owners.get(owner)!.boundElements ??= []) as Fields[]).push({ id, type })
  const files = Object.entries(images).map(([id, dataURL]) => [
    fileIdOf(id),
    { id: fileIdOf(id), dataURL, mimeType: /^data:([^;]*)/.exec(dataURL)![1], created: 1 },
  ])
  return JSON.stringify(
    {
      type: 'excalidraw',
      version: 2,
      source: 'Drawroom',
      elements,
      appState: { viewBackgroundColor: '#ffffff' },
      files: Object.fromEntries(files),
    },
    undefined,
    2,
  )
}
