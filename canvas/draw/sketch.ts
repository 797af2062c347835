import { sortedBy } from '../../protocol/lists.ts'
import {
  area,
  center,
  gaps,
  holdsPoint,
  type Rect,
  type Size,
  surrounds,
  union,
} from '../../shapes/geometry.ts'
import { GAP, type Node } from '../layout/graph.ts'
import { type Entry, isSolid } from '../outline/entry.ts'
import { nodeOf } from './layout-nodes.ts'
import { takesRoom } from './frames.ts'
import type { Job } from './job.ts'

/** How many pixels from a shape an annotation may be and still belong to it. `words` covers the gap that `place` uses. */
const REACH = { mark: 32, words: GAP + 8, note: 3 * GAP }

const apart = (a: Rect, b: Rect): number => Math.max(gaps(a, b).x, gaps(a, b).y)

/** Distance, plus a penalty for being off centre, which decides between two equally near shapes. */
const remoteness = (a: Rect, b: Rect): number =>
  apart(a, b) + Math.min(Math.abs(center(a).x - center(b).x), Math.abs(center(a).y - center(b).y)) / 4

const inReadingOrder = (entries: Entry[]): Entry[] => entries.toSorted((a, b) => a.y - b.y || a.x - b.x)

/** Infers grouping from position, in a drawing that a person made without frames or groups. */
export class Sketch {
  /** Maps each annotation (a text, note or pen mark) to the shape that it should move with. */
  readonly annotations = new Map<Entry, Entry>()

  constructor(
    private readonly job: Job,
    private readonly joined: Set<string>,
  ) {}

  nodesOf(siblings: Entry[]): Node[] {
    const entries = siblings.filter(({ arrow, style }) => !arrow && !style.locked)
    const bySize = sortedBy(entries, area)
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
        ({ id }) =>
          ![{ id }, ...this.job.canvas.outline.descendantsOf(id)].some((each) => this.joined.has(each.id)) &&
          !within.has(this.job.canvas.entry(id)),
      )) {
        const host = this.hostOf(entry, members) ?? (takesRoom(entry) ? undefined : backdrop)
        if (host) this.annotations.set(entry, host)
      }
      return inReadingOrder(members.filter((entry) => takesRoom(entry) && !this.annotations.has(entry))).map(
        (entry) => {
          const node = nodeOf(this.job, entry, () => [])
          const children = within.has(entry) ? build(entry) : this.contentsOf(entry)
          const title = node.title ?? { w: 0, h: 0 }
          const attached = [...this.annotations]
            .filter(([, host]) => host === entry)
            .map(([annotation]) => annotation)
          return children.length > 0
            ? { ...node, w: title.w, h: 0, hull: undefined, title, children }
            : { ...node, margin: marginFor(entry, attached) }
        },
      )
    }
    return build(undefined)
  }

  /** A figure, such as a sequence diagram, moves whole. So does a frame with a layout of its own. */
  private contentsOf({ id, type, style }: Entry): Node[] {
    const children = type === 'frame' && !style.layout ? this.job.canvas.outline.childrenOf(id) : []
    const isFigure = children.some(
      (child) => child.diagram && (child.arrow ? !child.arrow.routing : child.type === 'line'),
    )
    return isFigure ? [] : this.nodesOf(children)
  }

  private hostOf(entry: Entry, members: Entry[]): Entry | undefined {
    const reach = this.reachOf(entry, members)
    const isHost = (other: Entry): boolean =>
      takesRoom(other) &&
      other !== entry &&
      (this.joined.has(other.id) || !['text', 'note'].includes(other.type))
    const candidates = members
      .filter(isHost)
      .filter((other) => surrounds(other, entry) || apart(other, entry) < reach)
    const host =
      candidates.find((other) => holdsPoint(other, center(entry))) ??
      sortedBy(candidates, (other) => remoteness(other, entry))[0]
    return host && (this.annotations.get(host) ?? host)
  }

  private reachOf(entry: Entry, members: Entry[]): number {
    if (!takesRoom(entry)) return REACH.mark
    if (entry.type === 'text')
      return ['l', 'xl'].includes(String(entry.style.size)) ? REACH.mark : REACH.words
    if (entry.type !== 'note') return 0
    // A note that is nearer to other notes belongs with those.
    const others = members.filter((other) => other.type === 'note' && other !== entry)
    return Math.max(REACH.words, Math.min(REACH.note, ...others.map((other) => apart(other, entry))))
  }
}

/** How far a shape's annotations extend beyond it. */
export function marginFor(entry: Entry, annotations: Entry[]): Size {
  const all = union([entry, ...annotations])
  return {
    w: Math.max(entry.x - all.x, all.x + all.w - entry.x - entry.w),
    h: Math.max(entry.y - all.y, all.y + all.h - entry.y - entry.h),
  }
}
