import type { TLShapeId } from 'tldraw'
import { some } from '../../protocol/wording.ts'
import { grown, overlaps, type Point, type Rect, rectOf, union } from '../../shapes/geometry.ts'
import { blockOf } from '../layout/placing/layered.ts'
import { withSpaceBeside } from '../layout/placing/make-room.ts'
import { type PlacedGroup, flatten, GAP, type Node } from '../layout/graph.ts'
import { isVerticalSide } from '../layout/link.ts'
import { isWorseThan } from '../layout/placing/score-layout.ts'
import { facingSide } from '../layout/routing/ports.ts'
import { isArranged } from '../outline/arranged.ts'
import { type Arrow, type Entry, isArrow } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import { layoutFor, applyLayout } from './layout-nodes.ts'
import { type BoardEdge, edgeOf } from './edges.ts'
import { isFree, spotApart } from './find-spot.ts'
import { enclose, footprint } from './frames.ts'
import type { Job } from './job.ts'
import { marginFor, Sketch } from './sketch.ts'

/** How many pixels from a shape an unbound arrow may end and still count as pointing at it. */
const REACH = 64

/**
 * Tidies a drawing in place. Shapes are aligned, keeping their arrangement if it routes well. Arrows that
 * only pointed at shapes are bound, and all are routed. If the call gives a direction, the old
 * arrangement is ignored.
 */
export async function tidy(job: Job, entries: Entry[], planned: BoardEdge[]): Promise<void> {
  const { canvas } = job
  const { outline } = canvas
  const movable = entries.filter((entry) => !entry.style.locked && !isArranged(outline, entry))
  for (const siblings of Map.groupBy(movable, ({ parent }) => parent).values()) {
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
    const annotations = [...sketch.annotations]
    const annotationIds = annotations.map(([{ id }]) => id)
    const found = await layoutFor(job, nodes, edges, undefined, job.direction ? undefined : was)
    const isWorse = !job.direction && isWorseThan(found, was, nodes, edges)
    const block = isWorse
      ? blockOf(nodes, was)
      : annotations.reduce(
          (roomy, [annotation, host]) => withSpaceFor(roomy, { nodes, edges }, annotation, host),
          found,
        )

    const moving = [...ids, ...annotationIds, ...arrows.map(({ arrow }) => arrow.id)]
    for (const id of moving) job.floating.add(id)
    const member = canvas.entry(ids[0]!)
    applyLayout(
      job,
      block,
      isWorse || isFree(job, member, { ...corner, w: block.w, h: block.h }, 1)
        ? corner
        : spotApart(job, member, block),
    )
    canvas.moveTo(annotations.map(([note, host]) => [note.id, followHost(note, host, canvas.entry(host.id))]))
    for (const id of moving) job.floating.delete(id)
    enclose(job, [...nodes.map(({ id }) => id as TLShapeId), ...annotationIds])
    for (const id of moving) job.named.add(id)
    for (const id of ids) job.pinned.delete(id)
    for (const { arrow, from, to } of arrows) job.unrouted.set(arrow.id, { from, to })
    const attached = arrows.filter(({ arrow }) => !arrow.arrow.from || !arrow.arrow.to)
    const names = attached.map(
      ({ arrow, from, to }) => `${arrow.name} (${canvas.entry(from).name}>${canvas.entry(to).name})`,
    )
    if (names.length > 0) job.notes.push(`attached the arrows that pointed at shapes: ${some(names, 8)}`)
  }
}

/**
 * Makes room for an annotation of a frame. Other shapes get a margin before the layout, but a frame's size is
 * known only after it.
 */
function withSpaceFor(
  block: PlacedGroup,
  graph: { nodes: Node[]; edges: BoardEdge[] },
  annotation: Entry,
  host: Entry,
): PlacedGroup {
  const isHolder = flatten(graph.nodes).some(({ id, children }) => children && id === host.id)
  if (!isHolder || overlaps(annotation, host)) return block
  const side = facingSide(host, annotation, 'bottom')
  const [margin, now] = [marginFor(host, [annotation]), block.rects.get(host.id)!]
  const space = isVerticalSide(side)
    ? { w: margin.w + GAP, h: now.h + 2 * margin.h }
    : { w: now.w + 2 * margin.w, h: margin.h + GAP }
  return withSpaceBeside(block, graph, host.id, side, space)
}

/** An annotation's position after its host has moved or resized, keeping its offset from the nearest edge. */
export function followHost(annotation: Rect, was: Rect, now: Rect): Point {
  const along = (axis: 'x' | 'y', extent: 'w' | 'h'): number => {
    const middle = annotation[axis] + annotation[extent] / 2 - was[axis]
    const share = Math.max(0, Math.min(1, middle / (was[extent] || 1)))
    return annotation[axis] + now[axis] - was[axis] + share * (now[extent] - was[extent])
  }
  return { x: along('x', 'w'), y: along('y', 'h') }
}

/** The arrows between one of these shapes and another, whether bound or only pointing at them. */
function arrowsAmong(
  { canvas: { outline } }: Job,
  entries: Entry[],
): { arrow: Arrow; from: TLShapeId; to: TLShapeId }[] {
  const chosen = new Set(entries.map(({ id }) => id))
  const near = new Set(entries.flatMap((entry) => outline.near(entry.page, grown(entry, REACH))))
  return [...near].filter(isArrow).flatMap((arrow) => {
    const { from, to } = likelyEnds(outline, arrow)
    // Arrows in a figure, such as a sequence diagram, have deliberate positions.
    const isFixed = arrow.style.locked || (arrow.diagram && !arrow.arrow.routing)
    return from && to && !isFixed && (chosen.has(from.id) || chosen.has(to.id))
      ? [{ arrow, from: from.id, to: to.id }]
      : []
  })
}
