import type { TLShapeId } from 'tldraw'
import { some } from '../../protocol/wording.ts'
import {
  area,
  center,
  grown,
  holdsPoint,
  overlaps,
  type Point,
  rectOf,
  surrounds,
  union,
} from '../geometry.ts'
import { flatten, type Node } from '../layout/graph.ts'
import { type Arrow, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import { blockFor, nodeOf, setDown } from './blocks.ts'
import { type BoardEdge, edgeOf } from './edges.ts'
import { isFree, spotApart } from './find-spot.ts'
import { enclose, footprint, takesRoom } from './frames.ts'
import type { Job } from './job.ts'

/** How far from a shape a note, a word or a pen mark may be and still be about it. */
const REACH = 32

const inReadingOrder = (entries: Entry[]): Entry[] => entries.toSorted((a, b) => a.y - b.y || a.x - b.x)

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
    const block = await blockFor(job, nodes, edges, undefined, afresh ? undefined : was)
    const riders = [...sketch.riders].map(([rider, host]) => ({
      rider,
      host,
      offset: { x: rider.x - host.x, y: rider.y - host.y },
    }))

    const moving = [...ids, ...riders.map(({ rider }) => rider.id), ...arrows.map(({ arrow }) => arrow.id)]
    for (const id of moving) job.floating.add(id)
    const member = canvas.entry(ids[0]!)
    setDown(
      job,
      block,
      isFree(job, member, { ...corner, w: block.w, h: block.h }, 1) ? corner : spotApart(job, member, block),
    )
    canvas.moveTo(
      riders.map(({ rider, host, offset }): [TLShapeId, Point] => [
        rider.id,
        { x: canvas.entry(host.id).x + offset.x, y: canvas.entry(host.id).y + offset.y },
      ]),
    )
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

/** The arrows that join one of these shapes to another shape, attached or only seeming to be. */
function arrowsAmong(
  { canvas: { outline } }: Job,
  entries: Entry[],
): { arrow: Arrow; from: TLShapeId; to: TLShapeId }[] {
  const chosen = new Set(entries.map(({ id }) => id))
  const near = new Set(entries.flatMap((entry) => outline.near(entry.page, grown(entry, 2 * REACH))))
  return [...near].filter(isArrow).flatMap((arrow) => {
    const { from, to } = likelyEnds(outline, arrow)
    // A figure's arrows are where they are on purpose.
    const isFixed = arrow.style.locked || (arrow.diagram && !arrow.arrow.routing)
    return from && to && !isFixed && (chosen.has(from.id) || chosen.has(to.id))
      ? [{ arrow, from: from.id, to: to.id }]
      : []
  })
}

/** Reads what belongs with what, where a person drew it so without frames or groups. */
class Sketch {
  /** Words, notes and marks, each with the shape that it goes along with. */
  readonly riders = new Map<Entry, Entry>()

  constructor(
    private readonly job: Job,
    private readonly joined: Set<string>,
  ) {}

  nodesOf(siblings: Entry[]): Node[] {
    const entries = siblings.filter(({ arrow, style }) => !arrow && !style.locked)
    const bySize = entries.toSorted((a, b) => area(a) - area(b))
    // A box drawn round shapes that have arrows serves as their frame.
    const backdropOf = (entry: Entry): Entry | undefined =>
      bySize.find(
        (other) =>
          other.style.fill !== undefined &&
          isSolid(other) &&
          surrounds(other, entry) &&
          entries.some((each) => this.joined.has(each.id) && surrounds(other, each)),
      )
    const within = Map.groupBy(entries, backdropOf)
    const build = (backdrop: Entry | undefined): Node[] => {
      const members = within.get(backdrop) ?? []
      for (const entry of members.filter(
        ({ id }) => !this.joined.has(id) && !within.has(this.job.canvas.entry(id)),
      )) {
        const host = this.hostOf(entry, members) ?? (takesRoom(entry) ? undefined : backdrop)
        if (host) this.riders.set(entry, host)
      }
      return inReadingOrder(members.filter((entry) => takesRoom(entry) && !this.riders.has(entry))).map(
        (entry) => {
          const node = nodeOf(this.job, entry, () => [])
          const children = within.has(entry) ? build(entry) : this.contentsOf(entry)
          const title = node.title ?? { w: 0, h: 0 }
          const ridden = [...this.riders].filter(([, host]) => host === entry).map(([rider]) => rider)
          return children.length > 0
            ? { ...node, w: title.w, h: 0, hull: undefined, title, children }
            : { ...node, margin: marginFor(entry, ridden) }
        },
      )
    }
    return build(undefined)
  }

  /** A figure, such as a sequence diagram, moves whole. */
  private contentsOf({ id, type }: Entry): Node[] {
    const children = type === 'frame' ? this.job.canvas.outline.childrenOf(id) : []
    const isFigure = children.some(
      (child) => child.diagram && (child.arrow ? !child.arrow.routing : child.type === 'line'),
    )
    return isFigure ? [] : this.nodesOf(children)
  }

  private hostOf(entry: Entry, members: Entry[]): Entry | undefined {
    const isMark = !takesRoom(entry) || entry.type === 'text' || entry.type === 'note'
    const isHost = (other: Entry): boolean =>
      takesRoom(other) &&
      other !== entry &&
      (this.joined.has(other.id) || !['text', 'note'].includes(other.type))
    const candidates = members
      .filter(isHost)
      .filter((other) => surrounds(other, entry) || (isMark && overlaps(grown(other, REACH), entry)))
    const host = candidates.find((other) => holdsPoint(other, center(entry))) ?? candidates[0]
    return host && (this.riders.get(host) ?? host)
  }
}

/** How far a shape's riders stick out of it. */
function marginFor(entry: Entry, riders: Entry[]): Node['margin'] {
  const all = union([entry, ...riders])
  return {
    w: Math.max(entry.x - all.x, all.x + all.w - entry.x - entry.w),
    h: Math.max(entry.y - all.y, all.y + all.h - entry.y - entry.h),
  }
}
