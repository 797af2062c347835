import type { PLACE_SIDES } from '../../protocol/vocabulary.ts'
import { bottom, center, grown, type Point, right, shifted, surrounds } from '../../shapes/geometry.ts'
import { type PlacedGroup, GAP } from '../layout/graph.ts'
import type { BoardEdge } from './edges.ts'
import { lengthFor } from './find-spot.ts'
import { footprint, neighboursOf } from './frames.ts'
import type { Job } from './job.ts'
import type { ShapePlan } from './plan-shapes.ts'

export const SIDE_OF = { above: 'top', below: 'bottom', left: 'left', right: 'right' } as const

export const isAcross = (side: (typeof PLACE_SIDES)[number]): boolean => side === 'left' || side === 'right'

/** The gap between a shape and its `place` anchor. It is wider if one of `edges` joins the two. */
export function gapFor({ input, beside }: ShapePlan, edges: BoardEdge[] = []): number {
  const { side, gap } = input.place!
  const arrow = edges.find(({ from, to }) => from === beside || to === beside)
  return gap ?? (arrow ? lengthFor(arrow, isAcross(side)) : GAP)
}

/** The position centred on the requested side. If that is taken, the nearest free one there, with a note in the reply. */
export function spotBeside(
  job: Job,
  { input, beside, id }: ShapePlan,
  block: PlacedGroup,
  gap: number,
): Point {
  const { canvas } = job
  const { side } = input.place!
  const [entry, anchor] = [canvas.entry(id), canvas.entry(beside!)]
  // A shape that is not in the anchor's frame goes beside that frame.
  const outer = canvas.outline
    .ancestorsOf(anchor)
    .findLast((a) => a.type === 'frame' && !canvas.outline.isWithin(entry, a.id))
  const host = footprint(outer ?? anchor)
  const own = block.rects.get(id)!
  const centred = { x: center(anchor).x - center(own).x, y: center(anchor).y - center(own).y }
  const start = {
    w: block.w,
    h: block.h,
    ...centred,
    ...{
      right: { x: right(host) + gap },
      left: { x: host.x - gap - block.w },
      below: { y: bottom(host) + gap },
      above: { y: host.y - gap - block.h },
    }[side],
  }
  const blockersOf = (spot: typeof start): string[] =>
    neighboursOf(job, entry, grown(spot, Math.min(gap, GAP / 2) - 1))
      .filter((other) => other.id !== beside && !surrounds(other, anchor))
      .map(({ name }) => name)
  const [blocker] = blockersOf(start)
  if (!blocker) return start

  job.notes.push(
    `${entry.name}: ${blocker} has the place ${isAcross(side) ? `${side} of` : side} ${anchor.name}, so it is in the nearest free one`,
  )
  const outward = side === 'left' || side === 'above' ? -1 : 1
  for (let ring = 0; ; ring++) {
    for (const step of [0, 1, -1]) {
      const along = step * ((isAcross(side) ? block.h : block.w) + GAP)
      const away = outward * ring * GAP
      const spot = shifted(start, isAcross(side) ? { x: away, y: along } : { x: along, y: away })
      if (blockersOf(spot).length === 0) return spot
    }
  }
}
