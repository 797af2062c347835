import { getArrowBindings, type TLArrowBinding, type TLArrowShape, type TLRecord } from 'tldraw'
import { bentPath } from '../../shapes/arrows/arrow-line.ts'
import { type Bends, detailsOf, metaWith } from '../../shapes/details.ts'
import { bottom, center, type Point, right } from '../../shapes/geometry.ts'
import type { Canvas } from '../editor/canvas.ts'
import type { Form, Route } from '../layout/link.ts'
import { anchorOf } from '../layout/routing/form-path.ts'
import type { Entry } from '../outline/entry.ts'
import { arrowBinding } from './arrow-binding.ts'
import { endOf } from './edges.ts'
import { parentForArrow } from './order-arrows.ts'
import type { ArrowPlan } from './plan-arrows.ts'

/** An arrow that has a shape at each end. */
export type WholePlan = ArrowPlan & Required<Pick<ArrowPlan, 'from' | 'to'>>

/** Where an arrow that goes by `bend` meets a shape: squarely if it can, and otherwise aimed at its centre. */
function facing(entry: Entry, bend: Point): Point {
  const { x, y } = center(entry)
  if (bend.y > entry.y && bend.y < bottom(entry)) return { x, y: bend.y }
  return { x: bend.x > entry.x && bend.x < right(entry) ? bend.x : x, y }
}

/** The path through the bends that the call gives an arrow, or that someone chose before, from shape to shape. */
export function chosenPathOf(
  canvas: Canvas,
  { shape, from, to, via, existing }: WholePlan,
): Point[] | undefined {
  if (via?.length) return [facing(canvas.entry(from), via[0]!), ...via, facing(canvas.entry(to), via.at(-1)!)]
  const { bends } = detailsOf(shape)
  if (via || !bends?.isChosen || existing?.arrow?.from !== from || existing.arrow.to !== to) return undefined
  return canvas.editor
    .getShapePageTransform(shape.id)
    .applyToPoints(bentPath(canvas.editor, canvas.shape(shape.id), bends))
}

/** The records of an arrow and its bindings. `chosen` overrides the router's own bends. */
export function arrowRecords(
  canvas: Canvas,
  plan: WholePlan,
  { form, path, label, bent }: Route,
  chosen: Point[] | undefined,
): TLRecord[] {
  const parentId = parentForArrow(canvas.outline, plan.from, plan.to)
  const parent = canvas.outline.get(parentId)
  const inParent = (point: Point): Point =>
    parent ? canvas.editor.getPointInShapeSpace(parent.id, point) : point
  const origin = inParent(path[0]!)
  const local = (point: Point): Point => ({
    x: inParent(point).x - origin.x,
    y: inParent(point).y - origin.y,
  })
  const points = chosen ?? bent?.points
  const anchorAt = (entry: Entry, { x, y }: Point): Point =>
    anchorOn(canvas, entry, { x: (x - entry.x) / (entry.w || 1), y: (y - entry.y) / (entry.h || 1) })
  const bends: Bends | undefined = points && {
    points: points.map(local),
    start: anchorAt(canvas.entry(plan.from), points[0]!),
    end: anchorAt(canvas.entry(plan.to), points.at(-1)!),
    label: chosen ? (detailsOf(plan.shape).bends?.label ?? 0.5) : bent!.label,
    isChosen: chosen !== undefined,
  }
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
      end: local(path.at(-1)!),
      kind: form.kind,
      bend: form.kind === 'arc' ? form.bend : 0,
      elbowMidPoint: form.kind === 'elbow' ? form.mid : 0.5,
      labelPosition: label?.position ?? 0.5,
    },
    meta: { routing: 'auto', ...metaWith(plan.shape, { bends: bends ?? null }) },
  }
  return [shape, ...bindingsFor(canvas, plan, form)]
}

export function bindingsFor(canvas: Canvas, plan: ArrowPlan, form?: Form): TLArrowBinding[] {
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
