import type { TLArrowShape, TLShapeId } from 'tldraw'
import { ARROW_KINDS, type Direction } from '../../protocol/vocabulary.ts'
import type { Canvas } from '../editor/canvas.ts'
import { labelStyleOf } from '../editor/label-style.ts'
import { type Rect, rectOf } from '../../shapes/geometry.ts'
import { Obstacles } from '../layout/routing/obstacles.ts'
import { flowOf } from '../layout/flow.ts'
import type { Edge, End, LabelText } from '../layout/link.ts'
import { type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { setText } from '../text/set-text.ts'
import type { Job } from './job.ts'

/** Converts board records to the types of layout/, which knows nothing of tldraw. */

/** tldraw's `expandElbowLegLength`, and the gap that it leaves at an arrowhead. */
const LEGS = { s: 28, m: 36, l: 44, xl: 66 }
const STANDOFF = 12.75

export interface BoardEdge extends Edge {
  id: TLShapeId
  from: TLShapeId
  to: TLShapeId
}

export function edgeOf({ editor }: Canvas, shape: TLArrowShape, from: TLShapeId, to: TLShapeId): BoardEdge {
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

export const endOf = (entry: Entry): End => ({ ...rectOf(entry), id: entry.id, hull: entry.hull })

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
    if (isArrow(entry)) obstacles.addArrow(entry.id, entry.arrow.path, entry.arrow.label)
    else if (entry.type === 'frame') obstacles.addFrame(entry.id, entry, entry.title)
    else if (isSolid(entry)) obstacles.addShape(entry.id, entry)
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
