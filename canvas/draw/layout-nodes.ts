import type { TLShapeId, TLShapePartial } from 'tldraw'
import type { Direction } from '../../protocol/vocabulary.ts'
import type { Point, Rect } from '../../shapes/geometry.ts'
import type { PlacedGroup, Node } from '../layout/graph.ts'
import { layOut } from '../layout/placing/lay-out.ts'
import type { Edge } from '../layout/link.ts'
import { type Entry, isContainer } from '../outline/entry.ts'
import type { Job } from './job.ts'

/** Turns shapes into a layout's nodes, and its result into moves. */

/** `contentsOf` gives the children of a container that are to be laid out with it. */
export function nodeOf(job: Job, entry: Entry, contentsOf: (container: Entry) => Entry[]): Node {
  const { id, x, y, w, h, title, hull, waist } = entry
  const children = isContainer(entry) ? contentsOf(entry).map((child) => nodeOf(job, child, contentsOf)) : []
  return {
    id,
    // A group is only as large as its members turn out to need.
    ...(entry.type === 'group' && children.length > 0 ? { w: 0, h: 0 } : { w, h }),
    children: children.length > 0 ? children : undefined,
    canGrow: entry.type === 'rectangle' && job.isNew(id) && !job.sized.has(id),
    words:
      entry.type !== 'text' ? undefined : ['l', 'xl'].includes(String(entry.style.size)) ? 'large' : 'small',
    direction: job.flows.get(id),
    isLaidOut: !!(job.canvas.outline.earlier.get(id) ?? entry).laidOut,
    keepsWidth: job.sized.get(id)?.w !== undefined,
    waist,
    isLegend: entry.type === 'legend',
    title: title && { w: title.w, h: title.h },
    hull: hull?.map((point) => ({ x: point.x - x, y: point.y - y })),
  }
}

export const layoutFor = (
  job: Job,
  nodes: Node[],
  edges: Edge[],
  direction?: Direction,
  sketch?: Map<string, Rect>,
): Promise<PlacedGroup> =>
  layOut(nodes, edges, { engine: job.engine, direction: job.direction ?? direction, sketch })

/** Moves shapes to their laid-out positions, with the layout's corner at `at`, and applies any new sizes. */
export function applyLayout(job: Job, block: PlacedGroup, at: Point): void {
  const { canvas } = job
  const rects = [...block.rects].map(([id, rect]) => ({ entry: canvas.entry(id as TLShapeId), rect }))
  canvas.update(
    rects
      .filter(
        ({ entry, rect }) =>
          entry.type !== 'group' && !entry.style.rotation && (entry.w !== rect.w || entry.h !== rect.h),
      )
      .map(({ entry: { id, type }, rect: { w, h } }): TLShapePartial =>
        type === 'frame' ? { id, type, props: { w, h } } : { id, type: 'geo', props: { w, h, growY: 0 } },
      ),
  )
  const origin = { x: Math.round(at.x), y: Math.round(at.y) }
  canvas.moveTo(rects.map(({ entry, rect }) => [entry.id, { x: origin.x + rect.x, y: origin.y + rect.y }]))
  const holders = new Set(rects.map(({ entry }) => entry.parent))
  for (const {
    entry: { id },
  } of rects) {
    job.floating.delete(id)
    job.laidOut.add(id)
    if (holders.has(id)) job.fitted.add(id)
  }
}
