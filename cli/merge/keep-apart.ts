import type { Shapes } from '../../protocol/changes.ts'
import { sortedBy, sum } from '../../protocol/lists.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import { contains, grown, overlaps, type Point, type Rect, shifted, union } from '../../shapes/geometry.ts'
import { ancestorsOf, boundsOf, numberAt, placeOnPage, waysOut } from './bounds.ts'
import { isLaidOut } from './merge-shape.ts'
import { parentOf, targetsOf, type Versions } from './merge-shapes.ts'

/** Both sides may have drawn in the same free place. */

/** In pixels: between shapes that were parted, and between such a shape and its frame. In a frame with a layout, both are `arranged`. */
const SPACE = { gap: 48, padding: 32, arranged: 16 }
/** Who gives way: a higher rank moves off a lower one. */
const RANK = { given: 0, laidOut: 1, grown: 2, ourNew: 3, theirNew: 4 }

interface Merge extends Versions<Shapes> {
  shapes: Shapes
  children: Map<string, string[]>
  /** The shapes that arrows join to each shape. */
  joined: Map<string, { other: string }[]>
  grownFrames: Set<string>
}

/** Moves the shapes that are new, or that the layout had placed, off those that they now hide. Frames grow to hold them. */
export function keepApart(shapes: Shapes, versions: Versions<Shapes>): void {
  const ends = [...shapes.values()].map(targetsOf).flatMap(([a, b]) =>
    a && b
      ? [
          { own: a, other: b },
          { own: b, other: a },
        ]
      : [],
  )
  const children = Map.groupBy(shapes.keys(), (id) => parentOf(shapes.get(id)!))
  const merge: Merge = {
    ...versions,
    shapes,
    children,
    joined: Map.groupBy(ends, ({ own }) => own),
    grownFrames: new Set(),
  }
  const depthOf = (parent: string): number =>
    shapes.has(parent) ? 1 + ancestorsOf(shapes, parent).length : 0
  for (const parent of sortedBy([...children.keys()], (each) => -depthOf(each)))
    growFrame(merge, parent, partChildren(merge, parent))
}

const frameAt = ({ shapes }: Merge, id: string): RecordFields | undefined =>
  shapes.get(id)?.get('type') === 'frame' ? shapes.get(id) : undefined
const solidsIn = ({ shapes, children }: Merge, parent: string): string[] =>
  children.get(parent)!.filter((id) => boundsOf(shapes.get(id)))
const insideOf = (frame: RecordFields): Rect => ({
  x: 0,
  y: 0,
  w: numberAt(frame, 'props.w'),
  h: numberAt(frame, 'props.h'),
})

/** The area that a frame must cover to hold these rectangles, in its own space. */
const areaHolding = (frame: RecordFields, rects: Rect[]): Rect =>
  union([
    insideOf(frame),
    ...rects.map((rect) => grown(rect, frame.get('meta.layout') ? SPACE.arranged : SPACE.padding)),
  ])

function rankOf({ base, ours, shapes, grownFrames }: Merge, id: string): number {
  if (!base.has(id)) return ours.has(id) ? RANK.ourNew : RANK.theirNew
  const isFree = isLaidOut(shapes.get(id)!) || shapes.get(parentOf(shapes.get(id)!))?.get('meta.layout')
  return !isFree ? RANK.given : grownFrames.has(id) ? RANK.grown : RANK.laidOut
}

const overlappedOnASide = ({ ours, theirs }: Merge, a: string, b: string): boolean =>
  [ours, theirs].some((side) => {
    const [one, other] = [boundsOf(side.get(a)), boundsOf(side.get(b))]
    return one && other && parentOf(side.get(a)!) === parentOf(side.get(b)!) && overlaps(one, other)
  })

/** Returns those that it moved. */
function partChildren(merge: Merge, parent: string): Set<string> {
  const boundsNow = (id: string): Rect => boundsOf(merge.shapes.get(id))!
  const moved = new Set<string>()
  const settled: [string, Rect][] = []
  for (const block of sortedBy(blocksIn(merge, parent), ([id]) => rankOf(merge, id!))) {
    const rects = block.map(boundsNow)
    const hides = (id: string, i: number): boolean =>
      settled.some(([other, rect]) => overlaps(rects[i]!, rect) && !overlappedOnASide(merge, id, other))
    const move =
      rankOf(merge, block[0]!) !== RANK.given &&
      block.some(hides) &&
      bestMove(
        merge,
        parent,
        block,
        settled.map(([, rect]) => rect),
      )
    for (const id of block) {
      if (move) moveBy(merge.shapes.get(id)!, move)
      if (move) moved.add(id)
      settled.push([id, boundsNow(id)])
    }
  }
  return moved
}

/** The new shapes of one side that arrows join move together. */
function blocksIn(merge: Merge, parent: string): string[][] {
  const ids = solidsIn(merge, parent)
  const blocks = new Map(ids.map((id) => [id, [id]]))
  const fresh = new Set(
    frameAt(merge, parent)?.get('meta.layout') ? [] : ids.filter((id) => rankOf(merge, id) >= RANK.ourNew),
  )
  const memberAt = (end: string): string | undefined =>
    [end, ...ancestorsOf(merge.shapes, end)].find((id) => fresh.has(id))
  for (const [end, others] of fresh.size > 1 ? merge.joined : []) {
    for (const { other } of others) {
      const [from, to] = [memberAt(end), memberAt(other)]
      if (!from || !to || rankOf(merge, from) !== rankOf(merge, to) || blocks.get(from) === blocks.get(to))
        continue
      const both = [...blocks.get(from)!, ...blocks.get(to)!]
      for (const id of both) blocks.set(id, both)
    }
  }
  return [...new Set(blocks.values())]
}

/** The shortest way out. If it can, it goes across the block's arrows, which then pass through nothing, and its frame grows over nothing. */
function bestMove(merge: Merge, parent: string, block: string[], obstacles: Rect[]): Point {
  const { shapes } = merge
  const whole = union(block.map((id) => boundsOf(shapes.get(id))!))
  const frame = frameAt(merge, parent)
  const layout = frame?.get('meta.layout')
  const reach = (axis: 'x' | 'y'): number =>
    sum(
      block.flatMap((id) =>
        (merge.joined.get(id) ?? []).map(({ other }) =>
          block.includes(other)
            ? 0
            : Math.abs(placeOnPage(shapes, other)[axis] - placeOnPage(shapes, id)[axis]) /
              whole[axis === 'x' ? 'w' : 'h'],
        ),
      ),
    )
  const alongArrows = reach('x') > reach('y') ? 'x' : reach('y') > 0 ? 'y' : undefined
  const neighbours = frame
    ? solidsIn(merge, parentOf(frame)).filter((id) => id !== parent && !overlappedOnASide(merge, id, parent))
    : []
  const coversNeighbour = (move: Point): boolean =>
    neighbours.some((id) =>
      overlaps(
        boundsOf(shapes.get(id))!,
        shifted(areaHolding(frame!, [shifted(whole, move)]), {
          x: numberAt(frame!, 'x'),
          y: numberAt(frame!, 'y'),
        }),
      ),
    )
  const faultsOf = (move: Point): number =>
    4 *
      Number(
        !!layout &&
          (move.x + move.y < 0 ||
            (layout === 'row' && move.y !== 0) ||
            (layout === 'column' && move.x !== 0)),
      ) +
    2 * Number(coversNeighbour(move)) +
    Number(!layout && !!alongArrows && move[alongArrows] !== 0)
  return sortedBy(waysOut(whole, obstacles, layout ? SPACE.arranged : SPACE.gap), faultsOf)[0]!
}

/** A frame clips its children. One that stuck out of it on its own side is left so. */
function growFrame(merge: Merge, id: string, moved: Set<string>): void {
  const frame = frameAt(merge, id)
  const sticksOut = (side: Shapes, child: string): boolean =>
    !!boundsOf(side.get(child)) &&
    parentOf(side.get(child)!) === id &&
    !contains(insideOf(side.get(id)!), boundsOf(side.get(child))!)
  const isNewlyOut = (child: string): boolean =>
    sticksOut(merge.shapes, child) &&
    (moved.has(child) || !(sticksOut(merge.ours, child) || sticksOut(merge.theirs, child)))
  const outside = frame ? solidsIn(merge, id).filter(isNewlyOut) : []
  if (outside.length === 0) return
  const area = areaHolding(
    frame!,
    outside.map((child) => boundsOf(merge.shapes.get(child))!),
  )
  const laidOut = frame!.get('meta.laidOut')
  frame!.set('props.w', area.w).set('props.h', area.h)
  if (Array.isArray(laidOut) && laidOut.length === 4)
    frame!.set('meta.laidOut', [...laidOut.slice(0, 2), Math.round(area.w), Math.round(area.h)])
  moveBy(frame!, area)
  for (const child of merge.children.get(id)!) moveBy(merge.shapes.get(child)!, { x: -area.x, y: -area.y })
  merge.grownFrames.add(id)
}

/** A shape that the layout had placed is still the layout's to revise. */
function moveBy(fields: RecordFields, move: Point): void {
  const wasLaidOut = isLaidOut(fields)
  const [x, y] = [numberAt(fields, 'x') + move.x, numberAt(fields, 'y') + move.y]
  fields.set('x', x).set('y', y)
  if (wasLaidOut)
    fields.set('meta.laidOut', [
      Math.round(x),
      Math.round(y),
      ...(fields.get('meta.laidOut') as number[]).slice(2),
    ])
}
