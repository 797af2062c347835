import { b64Vecs, type TLShape } from '@tldraw/tlschema'
import { html as xml, raw } from 'hono/html'
import { center, grown, type Point, type Rect, union } from '../../../../shapes/geometry.ts'
import { isCard, labelOf } from '../../../../cards/record.ts'
import { clip } from '../../../../protocol/wording.ts'
import { fromBlob } from '../../../blob.ts'
import type { Sql } from '../../../sql.ts'
import { textOf } from '../../core/long-texts.ts'
import type { Records } from '../../core/records.ts'

/**
 * A sketch of a board's first page, made from its records with no editor and no studio. It is cheap enough to
 * follow every edit, so Home never has to wake a board for it. Its colours suit light and dark themes.
 */

const MOST_SHAPES = 250
const STROKE_POINTS = 40
const GREY = '#868e96'
const HUES: Record<string, string> = {
  blue: '#4c6ef5',
  green: '#12a874',
  orange: '#e8730c',
  red: '#e03131',
  violet: '#ae3ec9',
  yellow: '#e6a700',
}

interface Placed extends Rect {
  shape: TLShape
  points?: Point[]
}

function strokeOf(shape: TLShape): Point[] | undefined {
  if (shape.type === 'line') return Object.values(shape.props.points)
  if (shape.type === 'arrow') return [shape.props.start, shape.props.end]
  if (shape.type !== 'draw' && shape.type !== 'highlight') return undefined
  const { segments, scaleX, scaleY } = shape.props
  try {
    const all = segments.flatMap(({ path, dim }) => b64Vecs.decodePoints(path, dim))
    return all
      .filter((_, i) => i % Math.ceil(all.length / STROKE_POINTS) === 0)
      .map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY }))
  } catch {
    // tldraw stores a stroke whose points it cannot read.
    return []
  }
}

function sizeOf(shape: TLShape): Pick<Rect, 'w' | 'h'> {
  const { w = 200, h = 200, growY = 0 } = shape.props as { w?: number; h?: number; growY?: number }
  if (shape.type !== 'text') return shape.type === 'group' ? { w: 0, h: 0 } : { w, h: h + growY }
  return { w: Math.max(w, Math.min(600, 13 * textOf(shape).length)), h: 36 }
}

/** Where the line from a box's middle to a point leaves the box. */
function edgeOf(box: Rect, to: Point): Point {
  const { x, y } = center(box)
  const share = Math.min(1, box.w / 2 / (Math.abs(to.x - x) || 1), box.h / 2 / (Math.abs(to.y - y) || 1))
  return { x: x + (to.x - x) * share, y: y + (to.y - y) * share }
}

function place(records: Records, shapes: TLShape[]): Placed[] {
  const byId = new Map<string, TLShape>(shapes.map((shape) => [shape.id, shape]))
  const originOf = ({ x, y, parentId }: TLShape): Point => {
    const parent = byId.get(parentId)
    const from = parent ? originOf(parent) : { x: 0, y: 0 }
    return { x: from.x + x, y: from.y + y }
  }
  const boxOf = (shape: TLShape): Rect => ({ ...originOf(shape), ...sizeOf(shape) })
  function pointsOf(shape: TLShape): Point[] | undefined {
    const at = originOf(shape)
    return strokeOf(shape)?.map(({ x, y }) => ({ x: at.x + x, y: at.y + y }))
  }
  /** An end that is bound to a shape's middle stops at its `box`. */
  function endOf(arrow: TLShape, terminal: string): { aim: Point; box?: Rect } | undefined {
    const bindings = arrow.type === 'arrow' ? records.bindingsOf(arrow.id) : []
    const binding = bindings.find(({ props }) => props.terminal === terminal)
    const target = binding && byId.get(binding.toId)
    if (!target) return undefined
    const points = pointsOf(target)
    const box = points?.length ? union(points) : boxOf(target)
    const { isPrecise, normalizedAnchor: anchor } = binding.props
    if (!isPrecise || (anchor.x === 0.5 && anchor.y === 0.5)) return { aim: center(box), box }
    return { aim: { x: box.x + anchor.x * box.w, y: box.y + anchor.y * box.h } }
  }
  return shapes.flatMap((shape): Placed | [] => {
    const free = pointsOf(shape)
    if (!free) return { shape, ...boxOf(shape) }
    const ends = ['start', 'end'].map((terminal) => endOf(shape, terminal))
    const aims = free.map((point, i) => ends[i]?.aim ?? point)
    const points = aims.map((aim, i) => (ends[i]?.box ? edgeOf(ends[i].box, aims[1 - i]!) : aim))
    return points.length > 0 ? { shape, points, ...union(points) } : []
  })
}

function markupOf(placed: Placed): string {
  const { shape, points } = placed
  const [x = 0, y = 0, w = 0, h = 0] = [placed.x, placed.y, placed.w, placed.h].map(Math.round)
  const color = HUES['color' in shape.props ? shape.props.color.replace('light-', '') : ''] ?? GREY
  const line = (corners: Point[]): string =>
    corners.map((point) => `${Math.round(point.x)},${Math.round(point.y)}`).join(' ')
  if (points) return String(xml`<polyline points="${line(points)}" fill="none" stroke="${color}"/>`)
  const geo = shape.type === 'geo' ? shape.props.geo : ''
  const paint = raw(
    `stroke="${color}" fill="${color}" fill-opacity="${shape.type === 'frame' ? 0.04 : shape.type === 'note' ? 0.45 : 0.16}"`,
  )
  const corners = [
    { x: x + w / 2, y },
    { x: x + w, y: y + h / 2 },
    { x: x + w / 2, y: y + h },
    { x, y: y + h / 2 },
  ]
  const body =
    geo === 'diamond'
      ? xml`<polygon points="${line(corners)}" ${paint}/>`
      : xml`<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${geo === 'ellipse' ? w : geo === 'oval' ? h / 2 : 6}" ${paint}/>`
  const size = isCard(shape) ? 36 : 22
  // XML has no way to hold most control characters.
  const words = (isCard(shape) ? labelOf(shape) : textOf(shape))
    .slice(0, 200)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .trim()
  const label = xml`<text x="${x + w / 2}" y="${shape.type === 'frame' ? y - 10 : y + h / 2 + size / 3}" font-size="${size}">${clip(words, Math.max(2, Math.floor(w / size / 0.55)))}</text>`
  return `${shape.type === 'text' || shape.type === 'group' ? '' : String(body)}${words && String(label)}`
}

export function thumbnailOf(sql: Sql, records: Records): Uint8Array {
  const filled = new Set(sql.values<string>('SELECT page FROM page_sizes WHERE shapes > 0'))
  const rows = sql.exec<{ state: ArrayBuffer }>(
    `SELECT state FROM shapes JOIN documents USING (id) WHERE page = ? ORDER BY n LIMIT ${MOST_SHAPES}`,
    records.pages().find(({ id }) => filled.has(id))?.id ?? '',
  )
  const all = place(
    records,
    Array.from(rows, ({ state }) => fromBlob<TLShape>(state)),
  )
  const content = all.length > 0 ? union(all) : { x: 0, y: 0, w: 0, h: 0 }
  const view = grown(content, Math.max(50, (500 - content.w) / 2, content.w / 30))
  const box = [view.x, view.y, view.w, view.h].map(Math.round).join(' ')
  const look = `fill="${GREY}" stroke-width="${Math.ceil(Math.max(view.w, 1.6 * view.h) / 300)}" font-family="sans-serif" text-anchor="middle"`
  return new TextEncoder().encode(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" ${look}>${all.map(markupOf).join('')}</svg>`,
  )
}
