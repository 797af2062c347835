import type { TLShapeId } from 'tldraw'
import { idsOf, sortedBy, sum } from '../../protocol/lists.ts'
import {
  center,
  distance,
  grown,
  overlaps,
  type Point,
  type Rect,
  rectOf,
  shifted,
  union,
} from '../../shapes/geometry.ts'
import { edgesWithin, flatten, GAP, type Node, type PlacedGroup } from '../layout/graph.ts'
import { revisedLayout } from '../layout/placing/revised-layout.ts'
import { type Entry } from '../outline/entry.ts'
import { type BoardEdge, edgesAt } from './edges.ts'
import { enclose, footprint, makeRoom, neighboursOf, takesRoom } from './frames.ts'
import type { Job } from './job.ts'
import { applyLayout, layoutFor, nodeOf } from './layout-nodes.ts'
import { choiceOf } from './mark-laid-out.ts'
import { Sketch } from './sketch.ts'
import { followHost } from './tidy.ts'

/** A larger diagram has its changes fitted in around it. */
const MOST_SHAPES = 120

/** Lays out `roots`, which arrows join, close to where they are. `added` are free to move, and `lost` have lost an arrow or a child. */
export async function reviseDiagram(
  job: Job,
  roots: Entry[],
  planned: BoardEdge[],
  added: Set<string>,
  lost: Set<string>,
): Promise<void> {
  const { canvas } = job
  const { outline } = canvas
  const all = roots.flatMap((root) => [root, ...outline.descendantsOf(root.id)]).filter(takesRoom)
  if (all.length > MOST_SHAPES || all.some(({ style }) => style.locked ?? style.rotation)) return
  const isPlanned = new Set(idsOf(planned))
  const arrows = [...edgesAt(canvas, idsOf(all)).filter(({ id }) => !isPlanned.has(id)), ...planned]
  const joined = new Set(arrows.flatMap(({ from, to }) => [from, to]))

  // A note or a mark beside a shape moves with it. So does all of a frame that no arrow enters and that has not changed.
  const bounds = union(roots.map(footprint))
  const sketch = new Sketch(job, joined)
  const beside = neighboursOf(job, roots[0]!, grown(bounds, 3 * GAP)).filter(
    ({ id, type }) => !outline.arrowsOf(id).length && ['note', 'text'].includes(type) && !joined.has(id),
  )
  const marks = job
    .near(roots[0]!.page, bounds)
    .filter((entry) => !takesRoom(entry) && !entry.arrow && entry.parent === roots[0]!.parent)
  const isOpen = (frame: Entry): boolean =>
    choiceOf(job, frame) === 'size' &&
    [frame, ...outline.descendantsOf(frame.id)].some(
      ({ id }) => lost.has(id) || (id !== frame.id && joined.has(id)),
    )
  const closing = (node: Node): Node => {
    const entry = canvas.entry(node.id as TLShapeId)
    if (!node.children) return node
    return entry.type !== 'frame' || isOpen(entry)
      ? { ...node, children: node.children.map(closing) }
      : nodeOf(job, entry, () => [])
  }
  const nodes = sketch
    .nodesOf([...roots, ...beside, ...marks])
    .filter(({ id }) => roots.some((root) => root.id === id))
    .map(closing)
  const ids = new Set(idsOf(flatten(nodes)))
  const entries = [...ids].map((id) => canvas.entry(id as TLShapeId))
  const given = entries.filter((entry) => !choiceOf(job, entry))
  const old = entries.filter(({ id }) => !job.isNew(id))
  if (old.every((entry) => given.includes(entry))) return

  const standIn = (id: TLShapeId): string =>
    ids.has(id) ? id : (outline.ancestorsOf(canvas.entry(id)).find((each) => ids.has(each.id))?.id ?? id)
  const edges = edgesWithin(
    nodes,
    arrows.flatMap((edge) => {
      const [from, to] = [standIn(edge.from), standIn(edge.to)]
      return from === to && edge.from !== edge.to ? [] : { ...edge, from, to }
    }),
  )
  const now = new Map(entries.map((entry) => [entry.id as string, rectOf(entry)]))
  const block =
    edges.length === 0
      ? await layoutFor(job, nodes, [], undefined, now)
      : revisedLayout(nodes, edges, {
          now,
          added: new Set([...added, ...entries.filter((entry) => !old.includes(entry)).map(({ id }) => id)]),
          direction: job.direction,
        })
  const corner = block && cornerFor(job, block, old, given, bounds)
  if (!corner) return

  applyLayout(
    job,
    { ...block, rects: new Map([...block.rects].filter(([id]) => !given.some((entry) => entry.id === id))) },
    corner,
  )
  // Those that were given a place keep it, though their frames have moved.
  canvas.moveTo(given.map((entry) => [entry.id, entry]))
  const annotations = [...sketch.annotations].filter(([, host]) => ids.has(host.id))
  canvas.moveTo(annotations.map(([note, host]) => [note.id, followHost(note, host, canvas.entry(host.id))]))
  const moved = [...entries, ...annotations.map(([note]) => note)]
  for (const entry of moved) if (distance(entry, canvas.entry(entry.id)) >= 1) job.pushed.add(entry.id)
  const whole = { now: { ...corner, w: block.w, h: block.h }, ids: new Set<string>(idsOf(moved)) }
  enclose(job, [...idsOf(roots), ...makeRoom(job, { ...roots[0]!, ...bounds, title: undefined }, whole)])
  for (const { id, from, to } of arrows)
    if (outline.get(id)?.laidOut && !isPlanned.has(id)) job.unrouted.set(id, { from, to })
  job.hasRevised = true
}

/** Where a revised layout goes: so that the shapes that were given a place have it, and the others move least. */
function cornerFor(
  job: Job,
  block: PlacedGroup,
  old: Entry[],
  given: Entry[],
  bounds: Rect,
): Point | undefined {
  const keeping = (entry: Entry): Point => {
    const { x, y } = block.rects.get(entry.id)!
    return { x: entry.x - x, y: entry.y - y }
  }
  const moveOf = (entry: Entry, corner: Point): number =>
    distance(center(entry), center(shifted(block.rects.get(entry.id)!, corner)))
  const [member] = old.filter((entry) => !block.rects.has(entry.parent))
  if (!member) return undefined
  // What lies beside the diagram can be pushed away, but not what lies among its shapes.
  const among = neighboursOf(job, member, bounds).filter(
    ({ id }) => !block.rects.has(id) && !['note', 'text'].includes(job.canvas.entry(id).type),
  )
  const isClear = (corner: Point): boolean =>
    among.every(
      (other) =>
        ![...block.rects.values()].some((rect) =>
          overlaps(grown(shifted(rect, corner), GAP / 2), footprint(other)),
        ),
    )
  const corners =
    given.length > 0
      ? [keeping(given[0]!)]
      : old
          .filter(({ type }) => type !== 'frame' || !old.some(({ parent }) => block.rects.has(parent)))
          .map(keeping)
  return sortedBy(
    corners.filter((corner) => given.every((entry) => moveOf(entry, corner) < 1) && isClear(corner)),
    (corner) => sum(old.map((entry) => moveOf(entry, corner))) + distance(corner, bounds),
  ).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }))[0]
}
