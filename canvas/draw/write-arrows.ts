import { isEqual } from '@tldraw/utils'
import {
  getArrowBindings,
  type TLArrowBinding,
  type TLArrowShape,
  type TLRecord,
  type TLShapeId,
} from 'tldraw'
import type { Canvas } from '../editor/canvas.ts'
import { center, contains, grown, pathHits, overlaps, type Point, union } from '../../shapes/geometry.ts'
import { flowOf } from '../layout/flow.ts'
import { anchorOf } from '../layout/routing/form-path.ts'
import { type Form, type Link, type Route, SIDE_TOWARDS } from '../layout/link.ts'
import { routeLinks } from '../layout/routing/route-links.ts'
import { type Arrow, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { arrowBinding } from './arrow-binding.ts'
import { edgeOf, endOf, obstaclesIn, flowAround } from './edges.ts'
import { footprint } from './frames.ts'
import type { Job } from './job.ts'
import type { ArrowPlan } from './plan-arrows.ts'
import { parentForArrow } from './order-arrows.ts'

/** How far beyond its two shapes an arrow looks for what is in its way. */
const REACH = 240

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
  const whole = plans.filter((plan): plan is Required<ArrowPlan> => !!plan.from && !!plan.to)
  const halves = plans.filter(({ from, to }) => !from || !to)
  canvas.put(halves.flatMap((plan) => [plan.shape, ...bindingsFor(canvas, plan)]))
  for (const [page, onPage] of Map.groupBy(whole, ({ from }) => canvas.entry(from).page))
    route(job, page, onPage)
}

function needsRoute(canvas: Canvas, { shape, from, to, existing }: ArrowPlan): boolean {
  if (!existing || existing.arrow!.from !== from || existing.arrow!.to !== to) return true
  const now = canvas.shape<TLArrowShape>(shape.id)
  if (now.meta.routing !== shape.meta.routing) return true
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
      (before && ['x', 'y', 'w', 'h', 'type'].every((key) => before[key as 'x'] === now[key as 'x']))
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
  [a.type, b.type, ...[b.x - a.x, b.y - a.y, a.w, a.h, b.w, b.h].map(Math.round)].join()

function route(job: Job, page: Entry['page'], plans: Required<ArrowPlan>[]): void {
  const { canvas } = job
  const ends = new Map(plans.flatMap(({ from, to }) => [from, to]).map((id) => [id, endOf(canvas.entry(id))]))
  const links = plans.map(({ shape, from, to }): Link => ({
    ...edgeOf(canvas, shape, from, to),
    from: ends.get(from)!,
    to: ends.get(to)!,
  }))
  const areas = links.map(({ from, to }) => grown(union([from, to]), REACH))
  const ids = new Set(links.map(({ id }) => id))
  const obstacles = obstaclesIn(job, page, areas.length > 20 ? [union(areas)] : areas, ({ id }) =>
    ids.has(id),
  )
  const flow =
    job.direction ??
    (links.length < 4 ? flowAround(job, page, union(areas)) : undefined) ??
    flowOf(links.map(({ from, to }) => [from, to])) ??
    'down'
  const routes = routeLinks(obstacles, links, SIDE_TOWARDS[flow])
  canvas.put(plans.flatMap((plan) => routed(canvas, plan, routes.get(plan.shape.id)!)))
}

function routed(canvas: Canvas, plan: Required<ArrowPlan>, { form, path, label }: Route): TLRecord[] {
  const parentId = parentForArrow(canvas.outline, plan.from, plan.to)
  const parent = canvas.outline.get(parentId)
  const origin = parent ? canvas.editor.getPointInShapeSpace(parent.id, path[0]!) : path[0]!
  const last = path.at(-1)!
  const shape: TLArrowShape = {
    ...plan.shape,
    parentId,
    x: origin.x,
    y: origin.y,
    rotation: 0,
    props: {
      ...plan.shape.props,
      // tldraw falls back to these points if a binding is removed.
      start: { x: 0, y: 0 },
      end: { x: last.x - path[0]!.x, y: last.y - path[0]!.y },
      kind: form.kind,
      bend: form.kind === 'arc' ? form.bend : 0,
      elbowMidPoint: form.kind === 'elbow' ? form.mid : 0.5,
      labelPosition: label?.position ?? 0.5,
    },
    meta: { routing: 'auto', ...plan.shape.meta },
  }
  return [shape, ...bindingsFor(canvas, plan, form)]
}

function bindingsFor(canvas: Canvas, plan: ArrowPlan, form?: Form): TLArrowBinding[] {
  const { id } = plan.shape
  const known = plan.existing && getArrowBindings(canvas.editor, canvas.shape(id))
  return (['from', 'to'] as const).flatMap((end) => {
    const terminal = end === 'from' ? 'start' : 'end'
    const toId = plan[end]
    if (!toId) return []
    const entry = canvas.entry(toId)
    const exact = form?.kind === 'arc' ? form.ends?.[end === 'from' ? 0 : 1] : undefined
    const inBounds =
      form?.kind === 'elbow'
        ? anchorOf(endOf(entry), form[end])
        : exact && { x: (exact.x - entry.x) / entry.w, y: (exact.y - entry.y) / entry.h }
    const anchor = inBounds && anchorOn(canvas, entry, inBounds)
    const binding = arrowBinding(id, toId, {
      terminal,
      normalizedAnchor: anchor ?? { x: 0.5, y: 0.5 },
      isPrecise: !!anchor,
      isExact: !!exact,
      snap: form?.kind === 'elbow' ? 'edge' : 'none',
    })
    return [{ ...binding, id: known?.[terminal]?.id ?? binding.id }]
  })
}

/** Converts an anchor from the shape's page bounds to its own, possibly rotated, space. */
function anchorOn(canvas: Canvas, entry: Entry, anchor: Point): Point {
  const { id } = entry
  if (!entry.style.rotation) return anchor
  const { bounds } = canvas.editor.getShapeGeometry(id)
  const middle = center(entry)
  const onPage = { x: middle.x + (anchor.x - 0.5) * entry.w, y: middle.y + (anchor.y - 0.5) * entry.h }
  const local = canvas.editor.getPointInShapeSpace(id, onPage)
  return { x: (local.x - bounds.x) / (bounds.w || 1), y: (local.y - bounds.y) / (bounds.h || 1) }
}
