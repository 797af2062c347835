import type { TLShapeId } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import { leadsTowards } from '../layout/flow.ts'
import { SIDE_TOWARDS } from '../layout/link.ts'
import { COST } from '../layout/routing/costs.ts'
import { gaps, grown, union } from '../../shapes/geometry.ts'
import { routeOnTrial } from '../layout/routing/route-links.ts'
import { isArranged } from '../outline/arranged.ts'
import { endsOf, type Entry, isSolid } from '../outline/entry.ts'
import { type BoardEdge, endOf, flowAround, obstaclesIn } from './edges.ts'
import { joinedTo, takesRoom } from './frames.ts'
import type { Job } from './job.ts'
import { choiceOf } from './mark-laid-out.ts'
import { reviseDiagram } from './revise-diagram.ts'

/** In pixels: the longest way between two shapes that reads as a step. */
const SHORT = 320
/** A shape that grows by no more pixels than this leaves its arrows room enough. */
const GROWTH = 24

/**
 * Lets the shapes that the layout once placed shift for a change, which has already been fitted in around them.
 * A shape that someone placed stays where it is. `planned` are the call's arrows, which are not on the board yet.
 */
export async function revise(job: Job, planned: BoardEdge[]): Promise<void> {
  const { outline } = job.canvas
  const added = planned.filter(({ id, from, to }) => {
    const earlier = outline.get(id)?.arrow
    return earlier?.from !== from || earlier.to !== to
  })
  const gone = [...outline.earlier].flatMap(([id, before]) =>
    before && outline.get(id)?.parent !== before.parent ? before : [],
  )
  const lost = new Set([
    ...gone.filter(({ id }) => !outline.get(id)).flatMap(endsOf),
    ...gone.filter(takesRoom).map(({ parent }) => parent as TLShapeId),
  ])
  // A shape that has changed its frame is as free as a new one, and one that has grown may crowd its arrows.
  const rehomed = idsOf(gone.filter(({ id, arrow }) => !arrow && outline.get(id)))
  const grownIds = [...job.named].filter((id) => {
    const [before, now] = [outline.earlier.get(id), outline.get(id)]
    return (
      before &&
      now &&
      isSolid(now) &&
      outline.arrowsOf(id).length > 0 &&
      Math.max(now.w - before.w, now.h - before.h) > GROWTH
    )
  })
  const seeds = new Set([
    ...rehomed,
    ...grownIds,
    ...added.filter((edge) => !fitsIn(job, edge)).flatMap(({ from, to }) => [from, to]),
    ...lost,
  ])
  const done = new Set<TLShapeId>()
  for (const seed of seeds) {
    const entry = outline.get(seed)
    const root = entry && !job.isNew(seed) && rootOf(job, entry)
    if (!root || done.has(root.id)) continue
    const roots = joinedTo(job, root, planned)
    for (const { id } of roots) done.add(id)
    await reviseDiagram(job, roots, planned, new Set([...idsOf(added), ...rehomed]), lost)
  }
}

/** Whether a new arrow is short, and has a clear way along the flow as things are. One between new shapes has just been laid out. */
function fitsIn(job: Job, edge: BoardEdge): boolean {
  if (job.isNew(edge.from) && job.isNew(edge.to)) return true
  const [from, to] = [job.canvas.entry(edge.from), job.canvas.entry(edge.to)]
  const around = grown(union([from, to]), SHORT)
  const flow = job.direction ?? flowAround(job, from.page, around) ?? 'down'
  const gap = gaps(from, to)
  if (gap.x + gap.y > SHORT + (edge.label?.w ?? 0) || !leadsTowards(from, to, flow)) return false
  const link = { ...edge, from: endOf(from), to: endOf(to) }
  const obstacles = obstaclesIn(job, from.page, [around], ({ id }) => id === edge.id)
  return routeOnTrial(obstacles, link, SIDE_TOWARDS[flow]).obstacleCost < COST.crossing / 2
}

/** The outermost shape that can make way for this one: itself, or a frame that the layout has fitted around it. */
function rootOf(job: Job, entry: Entry): Entry | undefined {
  const { outline } = job.canvas
  const parent = outline.get(entry.parent)
  if (isArranged(outline, entry) || parent?.type === 'group') return undefined
  return parent && choiceOf(job, parent) === 'size' ? rootOf(job, parent) : entry
}
