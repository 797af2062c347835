import { csvOf } from '../../../cards/table/write.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import { clip } from '../../../protocol/wording.ts'
import { bottom, center, contains, grown, type Rect, right } from '../../../shapes/geometry.ts'
import { FRAME_TITLE } from '../../outline/measure-entry.ts'
import { type Alignment, entryIn, type Item, type Omissions, textOfLabel } from '../foreign-drawing.ts'
import { type Cell, colorIn, numberOf, styleIn } from './cells.ts'
import { iconsOf, typeOf } from './stencils.ts'

const ALIGNMENTS: Record<string, Alignment> = {
  left: 'start',
  top: 'start',
  center: 'middle',
  middle: 'middle',
  right: 'end',
  bottom: 'end',
}
const TYPE_SIZE = 12
/** In pixels: how far a shape may stick out of its frame, and the room for a label beside a shape. */
const SPACE = { out: 2, label: 200 }

const verticesIn = (cell: Cell): Cell[] => cell.children.filter(({ kind }) => kind === 'vertex')
const isShape = ({ style }: Cell, pattern: RegExp): boolean => pattern.test(style.shape ?? '')

/** The rows of a table, a list or a UML class, each as its cells. A table of lanes has none. */
export function rowsOf(cell: Cell): { cell: Cell; texts: string[] }[] | undefined {
  const rows = verticesIn(cell)
  const isList =
    cell.style.childLayout === 'stackLayout' &&
    rows.every((row) => isShape(row, /^(text|line|partialRectangle|tableRow)$/))
  if (
    !(isList || isShape(cell, /^table$/)) ||
    rows.length === 0 ||
    rows.flatMap(verticesIn).some((each) => verticesIn(each).length > 0)
  )
    return undefined
  return rows.flatMap((row) => {
    const texts = [...verticesIn(row), ...(row.label.length > 0 ? [row] : [])].map(({ label }) =>
      textOfLabel(label),
    )
    // One text of a class often has many members.
    return texts.length === 1
      ? texts[0]!.split('\n').map((line) => ({ cell: row, texts: [line] }))
      : { cell: row, texts }
  })
}

/** An entity's row has its name first, and its key last. */
function rowText(texts: string[]): string {
  const { keys = [], others = [] } = Object.groupBy(texts, (text) =>
    /^([PF]K\d?[, ]*)+$/.test(text) ? 'keys' : 'others',
  )
  return (
    clip(
      [...others, ...keys.map((key) => key.replace(/\d/g, ''))].join(' ').replace(/\s+/g, ' ').trim(),
      LIMITS.rowLength,
    ) || '---'
  )
}

/** A label that is placed beside its shape is a text of its own. */
function labelBeside({ style }: Cell, item: Item): Item | undefined {
  const { labelPosition: across, verticalLabelPosition: down } = style
  const x = across === 'left' ? item.x - item.w : across === 'right' ? right(item) + 4 : item.x
  const y = down === 'top' ? item.y - item.h : down === 'bottom' ? bottom(item) : item.y
  if ((x === item.x && y === item.y) || item.label.length === 0) return undefined
  const room = { x, y, w: item.w, h: item.h }
  const wide = {
    ...room,
    x: room.x - (SPACE.label - room.w) * { start: 0, middle: 0.5, end: 1 }[item.align!],
    w: SPACE.label,
  }
  return {
    ...item,
    ...(room.w < SPACE.label && !item.wraps ? wide : room),
    id: `${item.id} label`,
    type: 'text',
    rotation: 0,
    link: undefined,
    icons: undefined,
    wraps: true,
  }
}

/** Our frames have their title above them, so one starts under its header, as far as its shapes allow. */
function underHeader(cell: Cell): Rect {
  const { bounds } = cell
  const tops = verticesIn(cell).map((child) => child.bounds.y - bounds.y - SPACE.out)
  const inset =
    cell.label.length === 0
      ? 0
      : Math.max(
          0,
          tops.reduce((least, top) => Math.min(least, top), Math.min(FRAME_TITLE.height, bounds.h / 3)),
        )
  return { ...bounds, y: bounds.y + inset, h: bounds.h - inset }
}

/** A lifeline is its head, and a line that has the cell's id for the messages to meet. */
function lifelineOf(cell: Cell, item: Item): Item[] {
  const h = numberOf(cell.style.size, 40)
  const line: Item = {
    ...item,
    x: center(item).x - 0.5,
    y: item.y + h,
    w: 1,
    h: item.h - h,
    label: [],
    dash: 'dashed',
    fill: undefined,
  }
  return [{ ...item, id: `${item.id} head`, h }, line]
}

function itemsOf(cell: Cell, omissions: Omissions): Item[] {
  const { style, bounds } = cell
  const isText = isShape(cell, /^(text|edgeLabel)$/) || style.base === 'text'
  const item: Item = {
    ...{
      ...styleIn(cell, TYPE_SIZE),
      ...bounds,
      type: typeOf(cell) ?? 'rectangle',
      rotation: (numberOf(style.rotation) * Math.PI) / 180,
    },
    fill: colorIn(cell, 'fillColor', isText ? undefined : 'white'),
    align: entryIn(ALIGNMENTS, style.align) ?? (isText ? 'start' : 'middle'),
    verticalAlign: entryIn(ALIGNMENTS, style.verticalAlign) ?? (isText ? 'start' : 'middle'),
    wraps: style.whiteSpace === 'wrap',
    icons: style.drawroomIcon ? [style.drawroomIcon] : iconsOf(cell),
  }
  if (style.drawroomType === 'badge') return []
  if (style.drawroomType === 'icon') return [{ ...item, holdsCaption: true }]
  const rows = rowsOf(cell)
  if (rows && (cell.label.length === 0 || rows.length > LIMITS.rows)) {
    const [head = [], ...body] = rows.map(({ texts }) => texts)
    return [{ ...item, type: 'table', content: csvOf({ head, rows: body }) }]
  }
  if (rows) return [{ ...item, type: 'entity', rows: rows.map(({ texts }) => rowText(texts)) }]
  // A row of lanes is covered by its cells, and has its name in a strip at its left.
  if (style.shape === 'tableRow')
    return cell.label.length > 0
      ? [{ ...item, type: 'rectangle', w: numberOf(style.startSize, 40) || 40, fill: undefined, wraps: true }]
      : []
  if (style.shape === 'group' && cell.label.length === 0) return [{ ...item, type: 'group' }]
  if (style.shape === 'umlLifeline') return lifelineOf(cell, item)
  const isContainer =
    isShape(cell, /^(swimlane|pool|table|umlFrame)$|\.group(Center)?$/) ||
    style.container === '1' ||
    style.shape === 'group'
  const isUnseen = !item.stroke && !item.fill && cell.label.length === 0
  if (isContainer && (verticesIn(cell).length > 0 || isShape(cell, /swimlane|group/)))
    return [
      isUnseen
        ? { ...item, type: 'group' }
        : { ...item, ...underHeader(cell), type: 'frame', icons: style.grIcon ? item.icons : undefined },
    ]
  if (isText && !(item.fill && style.fillColor))
    return item.label.length > 0 ? [{ ...item, type: 'text' }] : []
  if (style.shape === 'line') {
    const { x, y } = center(bounds)
    const points = /north|south/.test(style.direction ?? '')
      ? [
          { x, y: bounds.y },
          { x, y: bottom(bounds) },
        ]
      : [
          { x: bounds.x, y },
          { x: right(bounds), y },
        ]
    return [
      {
        ...item,
        type: 'line',
        points,
        ...points[0]!,
        w: points[1]!.x - points[0]!.x,
        h: points[1]!.y - points[0]!.y,
      },
    ]
  }

  const beside = labelBeside(cell, item)
  if (item.icons && !style.drawroomIcon && (style.verticalLabelPosition === 'bottom' || !beside))
    return [{ ...item, type: 'icon', rotation: 0 }]
  const image =
    style.shape === 'image' && /^(data|https?):/.test(style.image ?? '')
      ? style.image!.replace(/^(data:image\/[\w+.-]+),(?![%<])/, '$1;base64,')
      : undefined
  const own: Item = image
    ? { ...item, type: 'image', content: image }
    : item.icons && !style.drawroomIcon
      ? { ...item, type: 'icon' }
      : item
  if (!image && !item.icons && !isText && !typeOf(cell))
    omissions.add('shape', 'of a kind that we lack drawn as a rectangle')
  const caption =
    beside ??
    (image && item.label.length > 0
      ? {
          ...item,
          id: `${item.id} label`,
          type: 'text' as const,
          y: bottom(item),
          verticalAlign: 'start' as const,
        }
      : undefined)
  return caption ? [{ ...own, label: [] }, caption] : [own]
}

/** The items of all vertices, but for the labels of edges and the parts of tables. */
export function itemsIn(cells: Cell[], omissions: Omissions): Item[] {
  const holders = new Map<Cell | undefined, Item>()
  const skipped = new Set<Cell | undefined>()
  return cells.flatMap((cell) => {
    if (cell.kind === 'edge' || skipped.has(cell.parent)) skipped.add(cell)
    if (cell.kind === 'layer' || skipped.has(cell)) return []
    const items = itemsOf(cell, omissions)
    if (rowsOf(cell)) skipped.add(cell)
    if (items[0]?.type === 'frame' || items[0]?.type === 'group') holders.set(cell, items[0])
    // A frame clips, so what sticks out of one belongs to the next that holds it.
    const holderOf = (item: Item, at = cell.parent): Item | undefined => {
      const holder = holders.get(at)
      const isHeld =
        holder &&
        (holder.type === 'group' ||
          contains(grown(holder, SPACE.out), item.type === 'text' ? { ...center(item), w: 0, h: 0 } : item))
      return isHeld ? holder : at?.parent && holderOf(item, at.parent)
    }
    return items.map((item) => ({ ...item, parent: holderOf(item)?.id }))
  })
}
