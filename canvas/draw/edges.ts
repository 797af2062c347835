import type { TLArrowShape, TLShapeId } from 'tldraw'
import { sum } from '../../protocol/lists.ts'
import { ARROW_KINDS, isAddedHead, type Direction } from '../../protocol/vocabulary.ts'
import { headAt } from '../../shapes/arrows/heads.ts'
import { AT, rowHeight, TERMINALS, type ArrowEnd } from '../../shapes/arrows/row-ends.ts'
import { detailsOf } from '../../shapes/details.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import type { Canvas } from '../editor/canvas.ts'
import { labelStyleOf } from '../editor/label-style.ts'
import { type Rect, rectOf } from '../../shapes/geometry.ts'
import { Obstacles } from '../layout/routing/obstacles.ts'
import { flowOf } from '../layout/flow.ts'
import type { Edge, End, LabelText } from '../layout/link.ts'
import { isArrow, isSolid, type Arrow, type Entry } from '../outline/entry.ts'
import { setText } from '../text/set-text.ts'
import type { Job } from './job.ts'

/** Converts board records to the types of layout/, which knows nothing of tldraw. */

/** tldraw's `expandElbowLegLength`, and the gap that it leaves at an arrowhead. */
const LEGS = { s: 28, m: 36, l: 44, xl: 66 }
const STANDOFF = 12.75
/** In pixels: what an added head or an end text takes, and an end on a row, which seldom lets its arrow run straight. */
const END_ROOM = { head: 12, row: 14 }

export interface BoardEdge extends Edge {
  id: TLShapeId
  from: TLShapeId
  to: TLShapeId
}

/** Where an arrow's ends are attached to rows, and the ports that it may therefore share. */
function rowEndsOf(
  canvas: Canvas,
  arrow: TLArrowShape,
  from: TLShapeId,
  to: TLShapeId,
): Pick<Edge, 'rows' | 'joins'> {
  const { fromAt, toAt } = detailsOf(arrow)
  const shareOf = (id: TLShapeId, terminal: ArrowEnd): number | undefined => {
    const isOnRow = detailsOf(arrow)[AT[terminal]] && !canvas.entry(id).style.rotation
    const y = isOnRow ? rowHeight(canvas.editor, canvas.shape(id), arrow, terminal) : undefined
    return y && y / canvas.entry(id).h
  }
  const rows = { from: shareOf(from, 'start'), to: shareOf(to, 'end') }
  const joins = [
    rows.from && `${from} ${fromAt} ${headAt(arrow, 'start')}`,
    rows.to && `${to} ${toAt} ${headAt(arrow, 'end')}`,
  ]
  return (rows.from ?? rows.to) ? { rows, joins: joins.filter((port) => typeof port === 'string') } : {}
}

/** Arrows with no label share a trunk only for inheritance, or between icons, which are too small for many. */
function lookOf(arrow: TLArrowShape, ends: Entry[]): string | undefined {
  const { richText, color, dash, size, font } = arrow.props
  const [text, heads] = [plainTextOf(richText), TERMINALS.map((terminal) => headAt(arrow, terminal))]
  const { isSmooth, headText, tailText } = detailsOf(arrow)
  const isPlain =
    isSmooth &&
    !headText &&
    !tailText &&
    (text || heads.includes('hollow-triangle') || ends.every(({ type }) => type === 'icon'))
  return isPlain ? JSON.stringify([text, color, dash, size, font, heads]) : undefined
}

const endRoomOf = (arrow: TLArrowShape, terminal: ArrowEnd): number =>
  (isAddedHead(headAt(arrow, terminal)) || detailsOf(arrow)[terminal === 'start' ? 'tailText' : 'headText']
    ? END_ROOM.head
    : 0) + (detailsOf(arrow)[AT[terminal]] ? END_ROOM.row : 0)

/** For the layout, an arrow of inheritance runs from the parent, which therefore comes first. */
export const withParentFirst = (edge: BoardEdge, arrow: TLArrowShape): BoardEdge =>
  headAt(arrow, 'end') === 'hollow-triangle' && !edge.rows
    ? { ...edge, from: edge.to, to: edge.from, standoff: [edge.standoff[1], edge.standoff[0]] }
    : edge

export function edgeOf(canvas: Canvas, shape: TLArrowShape, from: TLShapeId, to: TLShapeId): BoardEdge {
  const { editor } = canvas
  const { size, scale, arrowheadStart, arrowheadEnd, richText } = shape.props
  const base = labelStyleOf(editor, shape)
  const style = { ...base, fontSize: base.fontSize * scale }
  const { naturalWidth, height, longestWord } = setText(richText, style)
  const heights = new Map<number, number>()
  const label: LabelText = {
    w: naturalWidth,
    h: height,
    longestWord,
    fontSize: style.fontSize,
    heightAt(width) {
      const key = Math.ceil(width)
      if (!heights.has(key)) heights.set(key, setText(richText, style, key).height)
      return heights.get(key)!
    },
  }
  const standoff = (head: string): number => (head === 'none' ? 0 : STANDOFF * scale)
  return {
    id: shape.id,
    from,
    to,
    label: naturalWidth > 0 ? label : undefined,
    kind: ARROW_KINDS.find((kind) => kind === shape.meta.routing),
    ...rowEndsOf(canvas, shape, from, to),
    look: lookOf(shape, [canvas.entry(from), canvas.entry(to)]),
    endRoom: sum(TERMINALS.map((terminal) => endRoomOf(shape, terminal))),
    leg: LEGS[size] * scale,
    standoff: [standoff(arrowheadStart), standoff(arrowheadEnd)],
  }
}

/** The arrows on the board that join one of these shapes to any other shape. */
export function edgesAt(canvas: Canvas, ids: Iterable<TLShapeId>): BoardEdge[] {
  const arrows = new Set([...ids].flatMap((id) => canvas.outline.arrowsOf(id)))
  return [...arrows].flatMap(({ id, arrow: { from, to } }) =>
    from && to ? [edgeOf(canvas, canvas.shape<TLArrowShape>(id), from, to)] : [],
  )
}

export const endOf = (entry: Entry): End => ({
  ...rectOf(entry),
  id: entry.id,
  hull: entry.hull,
  waist: entry.waist,
})

function rowPortsOf({ arrow: { from, to }, style: { fromAt, toAt, head, tail } }: Arrow): string[] {
  return [...(fromAt ? [`${from} ${fromAt} ${tail}`] : []), ...(toAt ? [`${to} ${toAt} ${head}`] : [])]
}

/** The obstacles for routing in some areas of a page, leaving out those that `except` matches. */
export function obstaclesIn(
  job: Job,
  page: Entry['page'],
  areas: Rect[],
  except: (entry: Entry) => boolean,
): Obstacles {
  const obstacles = new Obstacles()
  for (const entry of new Set(areas.flatMap((area) => job.near(page, area)))) {
    if (except(entry)) continue
    if (isArrow(entry)) obstacles.addArrow(entry.id, entry.arrow.path, entry.arrow.label, rowPortsOf(entry))
    else if (entry.type === 'frame') {
      const isLane = job.canvas.outline.get(entry.parent)?.style.layout === 'lanes'
      obstacles.addFrame(entry.id, entry.style.dash === 'none' ? undefined : entry, entry.title, isLane)
    } else if (isSolid(entry)) obstacles.addShape(entry.id, entry)
  }
  return obstacles
}

/** The main direction of the placed arrows in an area. */
export function flowAround(job: Job, page: Entry['page'], area: Rect): Direction | undefined {
  const { outline } = job.canvas
  return flowOf(
    job.near(page, area).flatMap(({ arrow }): [Rect, Rect][] => {
      const [from, to] = [outline.get(arrow?.from), outline.get(arrow?.to)]
      return from && to && job.isPlaced(from) && job.isPlaced(to) ? [[from, to]] : []
    }),
  )
}
