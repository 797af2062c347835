import type { TLShapeId } from 'tldraw'
import { some } from '../../protocol/wording.ts'
import { grown, overlaps, type Point, type Rect, rectOf, union } from '../geometry.ts'
import { withSpaceBeside } from '../layout/placing/make-room.ts'
import { type PlacedGroup, flatten, GAP, type Node } from '../layout/graph.ts'
import { isVerticalSide } from '../layout/link.ts'
import { facingSide } from '../layout/routing/ports.ts'
import { type Arrow, type Entry, isArrow } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import { blockFor, setDown } from './blocks.ts'
import { type BoardEdge, edgeOf } from './edges.ts'
import { isFree, spotApart } from './find-spot.ts'
import { enclose, footprint } from './frames.ts'
import type { Job } from './job.ts'
import { marginFor, Sketch } from './sketch.ts'

/** How far from a shape a loose arrow may be that points at it. */
const REACH = 64

/**
 * Cleans up a sketch where it is: shapes go into line, keeping their arrangement where that routes well,
 * arrows that only pointed at shapes are attached, and all are routed. With `afresh`, the old arrangement counts for nothing.
 */
export async function tidy(job: Job, entries: Entry[], planned: BoardEdge[], afresh: boolean): Promise<void> {
  const { canvas } = job
  const { outline } = canvas
  for (const siblings of Map.groupBy(
    entries.filter(({ style }) => !style.locked),
    ({ parent }) => parent,
  ).values()) {
    const all = siblings.flatMap((entry) => [entry, ...outline.descendantsOf(entry.id)])
    const arrows = arrowsAmong(job, all).filter(({ arrow }) => !planned.some(({ id }) => id === arrow.id))
    const edges = [
      ...arrows.map(({ arrow, from, to }) => edgeOf(canvas, canvas.shape(arrow.id), from, to)),
      ...planned,
    ]
    const sketch = new Sketch(job, new Set(edges.flatMap(({ from, to }) => [from, to])))
    const nodes = sketch.nodesOf(siblings)
    if (nodes.length === 0) continue

    const ids = flatten(nodes).map(({ id }) => id as TLShapeId)
    const corner = union(nodes.map(({ id }) => footprint(canvas.entry(id as TLShapeId))))
    const was = new Map(ids.map((id) => [id as string, rectOf(canvas.entry(id))]))
    const riders = [...sketch.riders].map(([rider, host]) => ({ rider, host }))
    const block = riders.reduce(
      (roomy, { rider, host }) => withSpaceFor(roomy, { nodes, edges }, rider, host),
      await blockFor(job, nodes, edges, undefined, afresh ? undefined : was),
    )

    const moving = [...ids, ...riders.map(({ rider }) => rider.id), ...arrows.map(({ arrow }) => arrow.id)]
    for (const id of moving) job.floating.add(id)
    const member = canvas.entry(ids[0]!)
    setDown(
      job,
      block,
      isFree(job, member, { ...corner, w: block.w, h: block.h }, 1) ? corner : spotApart(job, member, block),
    )
    canvas.moveTo(riders.map(({ rider, host }) => [rider.id, carried(rider, host, canvas.entry(host.id))]))
    for (const id of moving) job.floating.delete(id)
    enclose(job, [...nodes.map(({ id }) => id as TLShapeId), ...riders.map(({ rider }) => rider.id)])
    for (const id of moving) job.named.add(id)
    for (const { arrow, from, to } of arrows) job.unrouted.set(arrow.id, { from, to })
    const attached = arrows.filter(({ arrow }) => !arrow.arrow.from || !arrow.arrow.to)
    const names = attached.map(
      ({ arrow, from, to }) => `${arrow.name} (${canvas.entry(from).name}>${canvas.entry(to).name})`,
    )
    if (names.length > 0) job.notes.push(`attached the arrows that pointed at shapes: ${some(names, 8)}`)
  }
}

/** A shape is laid out with a margin for its riders. A frame's size is not known beforehand, so its room is made now. */
function withSpaceFor(
  block: PlacedGroup,
  graph: { nodes: Node[]; edges: BoardEdge[] },
  rider: Entry,
  host: Entry,
): PlacedGroup {
  const isHolder = flatten(graph.nodes).some(({ id, children }) => children && id === host.id)
  if (!isHolder || overlaps(rider, host)) return block
  const side = facingSide(host, rider, 'bottom')
  const [margin, now] = [marginFor(host, [rider]), block.rects.get(host.id)!]
  const space = isVerticalSide(side)
    ? { w: margin.w + GAP, h: now.h + 2 * margin.h }
    : { w: now.w + 2 * margin.w, h: margin.h + GAP }
  return withSpaceBeside(block, graph, host.id, side, space)
}

/** Where a rider goes when its host has new bounds: as far past the edge as before, or as far along the side. */
function carried(rider: Rect, was: Rect, now: Rect): Point {
  const along = (axis: 'x' | 'y', extent: 'w' | 'h'): number => {
    const middle = rider[axis] + rider[extent] / 2 - was[axis]
    const share = Math.max(0, Math.min(1, middle / (was[extent] || 1)))
    return rider[axis] + now[axis] - was[axis] + share * (now[extent] - was[extent])
  }
  return { x: along('x', 'w'), y: along('y', 'h') }
}

/** The arrows that join one of these shapes to another shape, attached or only seeming to be. */
function arrowsAmong(
  { canvas: { outline } }: Job,
  entries: Entry[],
): { arrow: Arrow; from: TLShapeId; to: TLShapeId }[] {
  const chosen = new Set(entries.map(({ id }) => id))
  const near = new Set(entries.flatMap((entry) => outline.near(entry.page, grown(entry, REACH))))
  return [...near].filter(isArrow).flatMap((arrow) => {
    const { from, to } = likelyEnds(outline, arrow)
    // A figure's arrows are where they are on purpose.
    const isFixed = arrow.style.locked || (arrow.diagram && !arrow.arrow.routing)
    return from && to && !isFixed && (chosen.has(from.id) || chosen.has(to.id))
      ? [{ arrow, from: from.id, to: to.id }]
      : []
  })
}
