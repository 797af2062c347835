import type { Head } from '../../protocol/vocabulary.ts'
import { shifted, type Point, type Rect } from '../../shapes/geometry.ts'
import { SHAPES } from '../importers/drawio/stencils.ts'
import { type Connector, type ForeignPage, type Item, textOfLabel } from '../importers/foreign-drawing.ts'
import { DRAWIO_HEADS } from '../importers/head-names.ts'
import { FRAME_TITLE } from '../outline/measure-entry.ts'
import { nameIn } from './foreign-page.ts'

/** Writes pages as a plain `.drawio` file. The styles `drawroomType` and `drawroomIcon` bring back on import what draw.io lacks. */

type Fields = Record<string, string | number | false | undefined>

const SIDES = { start: 'left', middle: 'center', end: 'right' }
const LEVELS = { start: 'top', middle: 'middle', end: 'bottom' }
const FONTS = { mono: 'Courier New', serif: 'Georgia', draw: 'Comic Sans MS' }
const PERIMETERS: Record<string, string> = {
  ellipse: 'ellipse',
  rhombus: 'rhombus',
  triangle: 'triangle',
  hexagon: 'hexagon',
}
const ENTITY_HEAD = 1.8

/** XML cannot hold most control characters at all. */
const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[^\t\n -\ufffd]/g, '')
    .replace(/[&<>"\t\n]/g, (mark) => `&#${mark.charCodeAt(0)};`)
const given = (fields: Fields): [string, string][] =>
  Object.entries(fields).flatMap(([name, value]) =>
    value === undefined || value === false
      ? []
      : [[name, typeof value === 'number' ? String(Number(value.toFixed(3))) : value]],
  )
const tag = (name: string, attributes: Fields, ...children: string[]): string =>
  `<${name}${given(attributes)
    .map(([key, value]) => ` ${key}="${escaped(value)}"`)
    .join('')}>${children.join('')}</${name}>`

/** Ours have a prefix, since `0` and `1` are taken. */
const idOf = (id: string | undefined): string | undefined => id && `s-${id}`

/** A label is HTML, so that it wraps. A link needs an object around the cell. */
function cell(
  { id, link }: { id: string; link?: string },
  text: string,
  style: Fields,
  attributes: Fields,
  geometry: string,
): string {
  const value = text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`).replaceAll('\n', '<br>')
  const own = {
    style: given({ ...style, html: 1 })
      .map((entry) => `${entry.join('=')};`)
      .join(''),
    parent: '1',
    ...attributes,
  }
  return `\n${link ? tag('UserObject', { id: idOf(id), label: value, link }, tag('mxCell', own, geometry)) : tag('mxCell', { id: idOf(id), value, ...own }, geometry)}`
}

const styleOf = ({ stroke = 'none', ink, dash, fontSize, font, opacity = 1 }: Item | Connector): Fields => ({
  ...{
    strokeColor: stroke,
    strokeWidth: 2,
    fontColor: ink,
    fontSize,
    fontFamily: font && FONTS[font],
    opacity: opacity < 1 && 100 * opacity,
  },
  ...{ dashed: (dash === 'dashed' || dash === 'dotted') && 1, dashPattern: dash === 'dotted' && '1 2' },
})

const boxOf = ({ x, y, w, h }: Rect): string =>
  tag('mxGeometry', { x, y, width: w, height: h, as: 'geometry' })

function pathOf(points: Point[], labelAt = 0.5): string {
  const point = ({ x, y }: Point, as?: string): string => tag('mxPoint', { x, y, as })
  const via = tag(
    'Array',
    { as: 'points' },
    points
      .slice(1, -1)
      .map((each) => point(each))
      .join(''),
  )
  return tag(
    'mxGeometry',
    { x: 2 * labelAt - 1, relative: 1, as: 'geometry' },
    point(points[0]!, 'sourcePoint'),
    point(points.at(-1)!, 'targetPoint'),
    via,
  )
}

/** A frame's title is above it, and a lane's within it. */
const outerOf = (item: Item): Rect =>
  item.type === 'frame' && item.label.length > 0
    ? { ...item, y: item.y - FRAME_TITLE.height, h: item.h + FRAME_TITLE.height }
    : item

function lookOf(item: Item, image: string | undefined): Fields {
  const { type, rows, fontSize } = item
  if (type === 'group') return { shape: 'group', strokeColor: 'none', fillColor: 'none', container: 1 }
  if (type === 'frame')
    return {
      shape: 'swimlane',
      startSize: item.y - outerOf(item).y,
      fontStyle: 1,
      container: 1,
      collapsible: 0,
    }
  if (type === 'text')
    return { shape: 'text', strokeColor: 'none', whiteSpace: !!item.wraps && 'wrap', spacing: 0 }
  if (image)
    return {
      shape: 'image',
      image: image.replace(';base64', ''),
      strokeColor: 'none',
      imageAspect: 0,
      drawroomType: !!item.isBadge && 'badge',
    }
  if (rows?.length)
    return {
      shape: 'swimlane',
      childLayout: 'stackLayout',
      horizontalStack: 0,
      startSize: ENTITY_HEAD * fontSize,
      swimlaneFillColor: '#ffffff',
      fontStyle: 1,
      align: 'center',
      verticalAlign: 'middle',
    }
  const shape = nameIn(SHAPES, type === 'oval' ? 'ellipse' : type) ?? 'rect'
  return {
    shape,
    perimeter: PERIMETERS[shape] && `${PERIMETERS[shape]}Perimeter${shape === 'hexagon' ? 2 : ''}`,
    direction: type === 'triangle' && 'north',
    drawroomType: type,
  }
}

function vertexOf(item: Item, parent: Item | undefined, images: Record<string, string>): string[] {
  const {
    id,
    points,
    rows = [],
    fill = 'none',
    align = 'middle',
    verticalAlign = 'middle',
    rotation,
    fontSize,
  } = item
  if (points)
    return [
      cell(
        item,
        '',
        { ...styleOf(item), endArrow: 'none', curved: (!!item.isCurved || item.type === 'pen') && 1 },
        { edge: 1 },
        pathOf(points),
      ),
    ]
  const style = {
    ...{
      ...styleOf(item),
      fillColor: fill,
      whiteSpace: 'wrap',
      align: SIDES[align],
      verticalAlign: LEVELS[verticalAlign],
    },
    ...{
      rotation: !!rotation && (rotation * 180) / Math.PI,
      drawroomIcon: item.icons?.[0],
      ...lookOf(item, images[item.content!]),
    },
  }
  const origin = parent ? outerOf(parent) : { x: 0, y: 0 }
  const bounds = shifted(outerOf(item), { x: -origin.x, y: -origin.y })
  const [top, rowStyle] = [
    ENTITY_HEAD * fontSize,
    {
      shape: 'text',
      strokeColor: 'none',
      fillColor: 'none',
      align: 'left',
      spacingLeft: 8,
      fontColor: item.ink,
      fontSize: 0.85 * fontSize,
    },
  ]
  const h = (item.h - top) / rows.length
  return [
    cell(item, textOfLabel(item.label), style, { vertex: 1, parent: idOf(parent?.id) ?? '1' }, boxOf(bounds)),
    ...rows.map((row, i) =>
      cell(
        { id: `${id} row ${i}` },
        row,
        rowStyle,
        { vertex: 1, parent: idOf(id) },
        boxOf({ x: 0, y: top + i * h, w: item.w, h }),
      ),
    ),
  ]
}

function edgeOf(connector: Connector, items: Map<string | undefined, Item>): string[] {
  const { id, from, to, points, head, tail, headText, tailText, isCurved } = connector
  const end = (side: string, own: Head): Fields => ({
    [`${side}Arrow`]: nameIn(DRAWIO_HEADS, own.replace('hollow-', '') as Head) ?? 'classic',
    [`${side}Fill`]: Number(!own.startsWith('hollow-')),
  })
  const pin = (side: string, item: Item | undefined, { x, y }: Point): Fields => {
    const bounds = item && !item.rotation && outerOf(item)
    const share = (at: number, length: number): number => Math.min(1, Math.max(0, at / (length || 1)))
    return bounds
      ? {
          [`${side}X`]: share(x - bounds.x, bounds.w),
          [`${side}Y`]: share(y - bounds.y, bounds.h),
          [`${side}Perimeter`]: 0,
        }
      : {}
  }
  const style = {
    ...{
      ...styleOf(connector),
      ...end('start', tail),
      ...end('end', head),
      rounded: 0,
      curved: !!isCurved && 1,
      labelBackgroundColor: '#ffffff',
    },
    ...{ ...pin('exit', items.get(from), points[0]!), ...pin('entry', items.get(to), points.at(-1)!) },
  }
  const endLabel = (text: string | undefined, x: number): string[] =>
    text
      ? [
          cell(
            { id: `${id} end ${x}` },
            text,
            { shape: 'text', strokeColor: 'none', fillColor: 'none', verticalAlign: 'bottom' },
            { vertex: 1, connectable: 0, parent: idOf(id) },
            tag('mxGeometry', { x, relative: 1, as: 'geometry' }),
          ),
        ]
      : []
  return [
    cell(
      connector,
      textOfLabel(connector.label),
      style,
      { edge: 1, source: idOf(from), target: idOf(to) },
      pathOf(points, connector.labelAt),
    ),
    ...endLabel(tailText, -0.85),
    ...endLabel(headText, 0.85),
  ]
}

/** `images` are data URLs, by the `content` of the items that show them. */
export function toDrawio(pages: ForeignPage[], images: Record<string, string>): string {
  const diagrams = pages.map(({ name, items, connectors }, i) => {
    const byId = new Map<string | undefined, Item>(items.map((item) => [item.id, item]))
    const cells = [
      ...items.flatMap((item) => vertexOf(item, byId.get(item.parent), images)),
      ...connectors.flatMap((each) => edgeOf(each, byId)),
    ]
    const root = tag(
      'root',
      {},
      tag('mxCell', { id: '0' }),
      tag('mxCell', { id: '1', parent: '0' }),
      cells.join(''),
    )
    return `\n${tag('diagram', { id: `page-${i + 1}`, name }, tag('mxGraphModel', { page: 0 }, root))}`
  })
  return `${tag('mxfile', { host: 'Drawroom' }, ...diagrams)}\n`
}
