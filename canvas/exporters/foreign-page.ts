import { sortByIndex } from '@tldraw/utils'
import {
  DEFAULT_THEME,
  getColorValue,
  getPointsFromDrawSegments,
  type TLArrowShape,
  type TLShape,
  Vec,
} from 'tldraw'
import { hrefOf } from '../../protocol/links.ts'
import { isGeoType } from '../../protocol/vocabulary.ts'
import { clip } from '../../protocol/wording.ts'
import {
  around,
  bottom,
  center,
  type Point,
  type Rect,
  rectOf,
  type Size,
  union,
} from '../../shapes/geometry.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { type Source } from '../editor/source.ts'
import {
  type Alignment,
  type Connector,
  type ForeignPage,
  type Item,
  plainLabel,
} from '../importers/foreign-drawing.ts'
import { type Entry } from '../outline/entry.ts'

/** A page of a board, as the exporters take it. */

const TYPE_SIZES: Record<string, number> = { s: 18, m: 22, l: 26, xl: 32 }
const TEXT_SIZES: Record<string, number> = { s: 18, m: 24, l: 36, xl: 44 }
/** In pixels. */
const BADGE = 20
const COLORS = DEFAULT_THEME.colors.light

const paintOf = (color: unknown, variant: 'solid' | 'semi' | 'fill' | 'noteFill'): string =>
  getColorValue(COLORS, String(color ?? 'black'), variant)

function styleOf(
  { name, type, text, sub, style }: Entry,
  shape: TLShape,
  repository: string | undefined,
): Omit<Item, keyof Rect | 'type'> {
  const {
    scale = 1,
    labelColor,
    size = 's',
  } = shape.props as { scale?: number; labelColor?: string; size?: string }
  const dash = String(style.dash)
  return {
    ...{
      id: name,
      label: plainLabel([text.replace(NO_TITLE, ''), sub].filter(Boolean).join('\n')),
      opacity: shape.opacity,
    },
    fontSize: Math.round((type === 'text' ? TEXT_SIZES : TYPE_SIZES)[size]! * scale),
    font: (['draw', 'serif', 'mono'] as const).find((font) => font === style.font),
    ...{
      stroke: dash === 'none' ? undefined : paintOf(style.color, 'solid'),
      ink: paintOf(labelColor ?? style.color, 'solid'),
    },
    dash: (['dashed', 'dotted', 'draw'] as const).find((each) => each === dash),
    link: hrefOf(String(style.link ?? style.url ?? ''), repository),
  }
}

function fillOf({ type, style: { fill, color } }: Entry): string | undefined {
  if (type === 'note') return paintOf(color, 'noteFill')
  if (!fill || fill === 'none') return undefined
  return fill === 'semi' ? '#ffffff' : paintOf(color, fill === 'fill' ? 'fill' : 'semi')
}

/** The points of a line or a stroke, on the page. */
function pointsOf(shape: TLShape, entry: Entry, rotation: number): Point[] | undefined {
  const local =
    shape.type === 'line'
      ? Object.values(shape.props.points).toSorted(sortByIndex)
      : shape.type === 'draw' || shape.type === 'highlight'
        ? getPointsFromDrawSegments(shape.props.segments, shape.props.scaleX, shape.props.scaleY)
        : []
  if (local.length < 2) return undefined
  const turned = local.map((point) => Vec.Rot(point, rotation))
  const way = Vec.Sub(center(entry), center(union(turned)))
  return turned.map(({ x, y }) => ({ x: x + way.x, y: y + way.y }))
}

function itemOf(entry: Entry, shape: TLShape, repository: string | undefined): Omit<Item, 'parent'> {
  const { type, style, rows, card } = entry
  const rotation = (Number(style.rotation ?? 0) * Math.PI) / 180
  const {
    w,
    h,
    growY = 0,
    verticalAlign,
  } = shape.props as Partial<Size> & { growY?: number; verticalAlign?: Alignment }
  const bounds = rotation && w && h ? around(center(entry), { w, h: h + growY }) : rectOf(entry)
  const common = {
    ...{ ...styleOf(entry, shape, repository), ...bounds, rotation: w && h ? rotation : 0, verticalAlign },
    ...{
      fill: fillOf(entry),
      isHatched: style.fill === 'pattern',
      icons: style.icon ? [String(style.icon)] : undefined,
    },
    align: (['start', 'middle', 'end'] as const).find((each) => String(style.align).startsWith(each)),
  }
  const points = pointsOf(shape, entry, rotation)
  if (points)
    return {
      ...common,
      type: type === 'line' ? 'line' : 'pen',
      points,
      isCurved: shape.type === 'line' && shape.props.spline === 'cubic',
    }
  if (shape.type === 'image')
    return { ...common, type: 'image', label: [], content: shape.props.assetId ?? undefined }
  if (shape.type === 'text') return { ...common, type: 'text', wraps: !shape.props.autoSize }
  if (type === 'frame' || type === 'group') return { ...common, type, fill: undefined }
  if (card) {
    const start = entry.text
      .split('\n', Math.floor(entry.h / 20) - 2)
      .map((line) => clip(line, Math.floor(entry.w / 8)))
    return {
      ...common,
      type: 'rectangle',
      label: plainLabel([card.title || card.summary, ...start].join('\n')),
      fill: '#ffffff',
      fontSize: 13,
      align: 'start',
      verticalAlign: 'start',
    }
  }
  if (type === 'icon') return { ...common, type, verticalAlign: 'end', stroke: undefined, fill: undefined }
  return { ...common, rows, type: isGeoType(type) && type !== 'path' ? type : 'rectangle' }
}

/** Other programs lack our icons, so each goes as an image: over its caption, or else on its shape's corner. */
function badgeOf(item: Item, { label }: Entry): Item[] {
  if (!item.icons) return []
  const side = Math.min(item.w, (item.label.length > 0 && label ? label.y : bottom(item)) - item.y)
  const bounds =
    item.type === 'icon'
      ? { x: center(item).x - side / 2, y: item.y, w: side, h: side }
      : { x: item.x + 4, y: item.y + 4, w: BADGE, h: BADGE }
  const { id, parent, fontSize, icons } = item
  return [
    {
      ...bounds,
      id: `${id} icon`,
      type: 'image',
      isBadge: true,
      content: icons[0],
      label: [],
      fontSize,
      parent,
    },
  ]
}

/** `entries` are from back to front, each after its parent. An image's `content` is the id of its asset or its icon. */
export function foreignPageOf(
  name: string,
  entries: Entry[],
  source: Pick<Source, 'get'>,
  repository: string | undefined,
): ForeignPage {
  const names = new Map<string | undefined, string>(entries.map((entry) => [entry.id, entry.name]))
  const page: ForeignPage = { name, items: [], connectors: [] }
  for (const entry of entries) {
    const shape = source.get(entry.id) as TLShape
    const { arrow, style } = entry
    if (!arrow) {
      const item = { ...itemOf(entry, shape, repository), parent: names.get(entry.parent) }
      page.items.push(item, ...badgeOf(item, entry))
    } else if (arrow.path.length > 1) {
      const { kind, bend, labelPosition } = (shape as TLArrowShape).props
      const isCurved = kind === 'arc' && bend !== 0 && !arrow.via
      page.connectors.push({
        ...{
          ...styleOf(entry, shape, repository),
          from: names.get(arrow.from),
          to: names.get(arrow.to),
          isCurved,
          labelAt: labelPosition,
        },
        points: isCurved
          ? [arrow.path[0]!, arrow.path[arrow.path.length >> 1]!, arrow.path.at(-1)!]
          : arrow.path,
        ...({
          head: style.head,
          tail: style.tail,
          headText: style.headText,
          tailText: style.tailText,
        } as Pick<Connector, 'head' | 'tail'>),
      })
    }
  }
  return page
}

/** The first name that another program's table has for one of our words. */
export const nameIn = <Value>(table: Record<string, Value>, value: Value): string | undefined =>
  Object.keys(table).find((name) => table[name] === value)
