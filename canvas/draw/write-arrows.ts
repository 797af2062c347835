import { isEqual } from '@tldraw/utils'
import { type TLArrowShape, type TLShapeId } from 'tldraw'
import type { Canvas } from '../editor/canvas.ts'
import { contains, grown, pathHits, overlaps, union } from '../../shapes/geometry.ts'
import { flowOf } from '../layout/flow.ts'
import { FRAME_PADDING } from '../layout/graph.ts'
import { type Link, SIDE_TOWARDS } from '../layout/link.ts'
import { bendLinks, replaceLabels } from '../layout/routing/bend-links.ts'
import { areaAround } from '../layout/routing/bent-path.ts'
import { routeLinks, routeOnTrial } from '../layout/routing/route-links.ts'
import { shareTrunks } from '../layout/routing/share-trunks.ts'
import { type Arrow, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { arrowRecords, bindingsFor, chosenPathOf, type WholePlan } from './arrow-records.ts'
import { edgeOf, endOf, obstaclesIn, flowAround } from './edges.ts'
import { footprint, takesRoom } from './frames.ts'
import type { Job } from './job.ts'
import type { ArrowPlan } from './plan-arrows.ts'

/** How far beyond its two shapes an arrow looks for what is in its way. */
const REACH = 240
const MANY_ARROWS = 60

/** Writes and routes the call's arrows, and reroutes those that its other changes invalidated. */
export function writeArrows(job: Job, planned: ArrowPlan[]): void {
  const { canvas } = job
  const toRoute = new Map<TLShapeId, ArrowPlan>()
  const restyled: TLArrowShape[] = []
  for (const plan of planned.filter(({ isHidden }) => !isHidden)) {
    const { id } = plan.shape
    job.named.add(id)
    // The arrow may have moved with its shapes since it was planned.
    const shape = plan.existing
      ? { ...canvas.shape<TLArrowShape>(id), props: plan.shape.props, meta: plan.shape.meta }
      : plan.shape
    if (needsRoute(canvas, { ...plan, shape })) toRoute.set(id, { ...plan, shape })
    else restyled.push(shape)
  }
  canvas.put(restyled)
  const stale = arrowsWithStaleRoutes(job).map(({ id, arrow }) => [id, arrow] as const)
  for (const [id, { from, to }] of [...job.unrouted, ...stale]) {
    if (!toRoute.has(id)) toRoute.set(id, { shape: canvas.shape(id), from, to, existing: canvas.entry(id) })
  }
  job.unrouted.clear()

  const plans = [...toRoute.values()]
  canvas.records.load(plans.flatMap(({ from, to }) => [from, to].filter((end) => end !== undefined)))
  const whole = plans.filter((plan): plan is WholePlan => !!plan.from && !!plan.to)
  const halves = plans.filter(({ from, to }) => !from || !to)
  canvas.put(halves.flatMap((plan) => [plan.shape, ...bindingsFor(canvas, plan)]))
  for (const [page, onPage] of Map.groupBy(whole, ({ from }) => canvas.entry(from).page))
    route(job, page, onPage)
}

function needsRoute(canvas: Canvas, { shape, from, to, via, existing }: ArrowPlan): boolean {
  if (via || !existing || existing.arrow!.from !== from || existing.arrow!.to !== to) return true
  const now = canvas.shape<TLArrowShape>(shape.id)
  if (['routing', 'fromAt', 'toAt'].some((field) => now.meta[field] !== shape.meta[field])) return true
  const changesSize = (['richText', 'size', 'font'] as const).some(
    (prop) => !isEqual(now.props[prop], shape.props[prop]),
  )
  return changesSize && shape.meta.routing !== undefined
}

/**
 * Server-routed arrows whose ends moved relative to each other, or that a shape now covers. Hand-drawn ones
 * are left alone.
 */
function arrowsWithStaleRoutes(job: Job): Arrow[] {
  const { outline } = job.canvas
  const stale = new Set<Arrow>()
  const earlier = (entry: Entry): Entry => outline.earlier.get(entry.id) ?? entry
  for (const [id, before] of outline.earlier) {
    const now = outline.get(id)
    if (
      !now ||
      isArrow(now) ||
      (before &&
        (['x', 'y', 'w', 'h', 'type', 'rows'] as const).every((key) => isEqual(before[key], now[key])))
    )
      continue
    for (const arrow of outline.arrowsOf(id)) {
      const [from, to] = [outline.get(arrow.arrow.from), outline.get(arrow.arrow.to)]
      if (from && to && pairKey(from, to) !== pairKey(earlier(from), earlier(to))) stale.add(arrow)
    }
    const obstacle = now.title ?? (isSolid(now) ? grown(now, 6) : undefined)
    if (!obstacle) continue
    for (const arrow of outline.near(now.page, footprint(now)).filter(isArrow)) {
      const { from, to, path, label } = arrow.arrow
      const isOwn = [from, to].some(
        (end) => end && (end === id || (isSolid(now) && contains(now, job.canvas.entry(end)))),
      )
      if (!isOwn && (pathHits(path, obstacle) || (label && overlaps(label, obstacle)))) stale.add(arrow)
    }
  }
  return [...stale].filter(({ arrow, style }) => arrow.routing && arrow.from && arrow.to && !style.locked)
}

/** Equal for two pairs of shapes that differ only by having moved together. */
const pairKey = (a: Entry, b: Entry): string =>
  [a.type, b.type, a.rows, b.rows, ...[b.x - a.x, b.y - a.y, a.w, a.h, b.w, b.h].map(Math.round)].join()

function route(job: Job, page: Entry['page'], plans: WholePlan[]): void {
  const { canvas } = job
  const ends = new Map(plans.flatMap(({ from, to }) => [from, to]).map((id) => [id, endOf(canvas.entry(id))]))
  const links = plans.map(({ shape, from, to }): Link => ({
    ...edgeOf(canvas, shape, from, to),
    from: ends.get(from)!,
    to: ends.get(to)!,
  }))
  const spans = links.map(({ from, to }) => union([from, to]))
  const areas = spans.map((span) => grown(span, REACH))
  const reaches = (spans.length > 20 ? [union(spans)] : spans).map((span) =>
    grown(areaAround(span, job.near(page, span).filter(takesRoom)), REACH),
  )
  const ids = new Set(links.map(({ id }) => id))
  for (const { shape } of plans) job.laidOut.add(shape.id)
  const obstacles = obstaclesIn(job, page, reaches, ({ id }) => ids.has(id))
  if (links.length > MANY_ARROWS) {
    // Going round the outside would often cross least, and would make the picture larger still.
    const holders = [...ends.keys()].flatMap((id) => [
      canvas.entry(id),
      ...canvas.outline.ancestorsOf(canvas.entry(id)),
    ])
    obstacles.addFrame('picture', grown(union(holders.map(footprint)), FRAME_PADDING))
  }
  const flow =
    job.direction ??
    (links.length < 4 ? flowAround(job, page, union(areas)) : undefined) ??
    flowOf(links.map(({ from, to }) => [from, to])) ??
    'down'
  const side = SIDE_TOWARDS[flow]

  // An arrow with chosen bends still gets a route, for stock tldraw to draw.
  const chosen = plans.map((plan) => chosenPathOf(canvas, plan))
  const standIns = links.map((link, i) => chosen[i] && routeOnTrial(obstacles, link, side))
  for (const [i, path] of chosen.entries()) if (path) obstacles.addArrow(links[i]!.id, path)
  const free = links.filter((_, i) => !chosen[i])
  const routes = routeLinks(obstacles, free, side)
  const joined = shareTrunks(obstacles, free, routes, side)
  const single = free.filter((link) => !joined.has(link))
  bendLinks(obstacles, single, routes, side)
  replaceLabels(obstacles, single, routes)
  canvas.put(
    plans.flatMap((plan, i) =>
      arrowRecords(canvas, plan, standIns[i] ?? routes.get(plan.shape.id)!, chosen[i]),
    ),
  )
}
