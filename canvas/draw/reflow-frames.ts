import type { TLFrameShape, TLShape, TLShapeId, TLShapePartial } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import { detailsOf, metaWith } from '../../shapes/details.ts'
import { FORM_DEFINITIONS, formOf } from '../../shapes/geo/forms.ts'
import { ownSizeOf } from '../../shapes/layouts/leaf.ts'
import { placesByPosition, reordered } from '../../shapes/layouts/order.ts'
import { Reflow, tieOf } from '../../shapes/layouts/reflow.ts'
import { runsSideways } from '../layout/flow.ts'
import { arrangedIn, arranges, isArranged } from '../outline/arranged.ts'
import { endsOf, type Entry } from '../outline/entry.ts'
import { LEAST } from './fit-text.ts'
import { enclose, makeRoom } from './frames.ts'
import type { Job } from './job.ts'
import type { ArrowPlan } from './plan-arrows.ts'
import type { ShapePlan } from './plan-shapes.ts'

/** A draw's part in the frames that arrange their children. The layouts are in shapes/layouts/. */

/** Gives the children of such frames their order and their own sizes. They need no other placing. */
export function enterLayouts(job: Job, plans: ShapePlan[]): void {
  const { canvas } = job
  const { outline } = canvas
  const present = plans.filter(({ id }) => outline.get(id))
  const members = new Set(present.filter(({ id }) => isArranged(outline, canvas.entry(id))))
  for (const { input, field } of present.filter((plan) => plan.input.at !== undefined && !members.has(plan)))
    job.repairs.push(`${field}.at: ${input.id} is in no frame with a layout → left out`)
  const sized = present.filter((plan) => members.has(plan) || canvas.entry(plan.id).style.layout)
  canvas.put(
    sized.map((plan) => {
      const shape = withOwnSize(job, plan, canvas.shape(plan.id))
      return shape.parentId === plan.existing?.parent
        ? shape
        : { ...shape, meta: metaWith(shape, { cell: null }) }
    }),
  )

  for (const [parent, children] of Map.groupBy(members, ({ id }) => canvas.entry(id).parent as TLShapeId)) {
    canvas.records.open([parent])
    const frame = canvas.shape<TLFrameShape>(parent)
    const dropped = new Set(idsOf(children).filter((id) => job.pinned.has(id)))
    const places = placesByPosition(canvas.editor, frame, dropped)
    for (const [id, at] of placesBeside(job, parent, children)) places.set(id, at)
    for (const { id, input } of children) if (input.at !== undefined) places.set(id, input.at)
    if (places.size > 0) canvas.update(reordered(canvas.editor, frame, places))
  }
  for (const plan of members) {
    job.floating.delete(plan.id)
    job.pinned.delete(plan.id)
    plan.beside = undefined
  }
}

/** In a layout, `place` means just before or just after. */
function placesBeside(
  { canvas: { outline } }: Job,
  frame: TLShapeId,
  children: ShapePlan[],
): [TLShapeId, number][] {
  const members = arrangedIn(outline, frame)
  const waiting = children.filter(
    ({ id, beside }) => beside !== id && members.some((member) => member.id === beside),
  )
  const order = idsOf(members).filter((id) => !waiting.some((plan) => plan.id === id))
  const stepOf = ({ input }: ShapePlan): number => Number(['below', 'right'].includes(input.place!.side))
  for (const plan of waiting) {
    const index = order.indexOf(plan.beside!)
    order.splice(index < 0 ? order.length : index + stepOf(plan), 0, plan.id)
  }
  return waiting.map((plan) => {
    const cell = outline.get(plan.beside)!.style.at
    const isAcrossCells = plan.input.place!.side === 'left' || plan.input.place!.side === 'right'
    return [
      plan.id,
      cell === undefined
        ? order.indexOf(plan.id)
        : Math.max(0, Number(cell) + (isAcrossCells ? 2 * stepOf(plan) - 1 : 0)),
    ]
  })
}

/** A size that the call gives is the shape's own. Otherwise a frame fits its children, and a box's height its text. */
function withOwnSize({ canvas, direction }: Job, { input, existing }: ShapePlan, shape: TLShape): TLShape {
  if (shape.type !== 'geo' && shape.type !== 'frame') return shape
  const { w, h } = shape.props
  const { layout, stretched } = detailsOf(shape)
  const isFitted = shape.type === 'frame' && arranges(canvas.outline, shape.id)
  if (shape.type === 'frame' && !isFitted) return shape
  const own = ownSizeOf(shape, { w, h })
  const leastH = shape.type === 'geo' ? (FORM_DEFINITIONS[formOf(shape)!]?.least?.[1] ?? LEAST.h) : 0
  const isNewToIt = !existing || (isFitted && !existing.style.layout && !!input.layout)
  const from = {
    w: input.w ?? (isFitted && isNewToIt ? 0 : own.w),
    h: input.h ?? (isNewToIt ? Math.min(h, leastH) : Math.min(own.h, stretched?.from.h ?? Infinity)),
  }
  const isUpright = layout === 'lanes' && input.layout && direction ? !runsSideways(direction) : undefined
  return { ...shape, meta: metaWith(shape, { stretched: { from, to: { w, h } }, isUpright }) }
}

/** Makes each layout true that the call has touched so far. One that grows pushes its neighbours away. */
export function reflowFrames(job: Job, arrows: ArrowPlan[]): void {
  const { canvas } = job
  const { outline, editor } = canvas
  const entries = [...outline.earlier]
    .flatMap(([id, before]) => [before, outline.get(id)])
    .filter((entry) => !!entry)
  const ends = [...entries.flatMap(endsOf), ...arrows.flatMap(({ from, to }) => [from, to])].flatMap(
    (id) => outline.get(id) ?? [],
  )
  const around = new Set([...entries, ...ends].flatMap(({ id, parent }) => [id, parent]))
  const frames = new Set(
    [...around]
      .flatMap((id) => outline.get(id) ?? [])
      .flatMap((entry) => [entry, ...outline.ancestorsOf(entry)]),
  )
  const roots = [...frames].filter(
    (frame) => frame.style.layout && !frame.style.locked && !isArranged(outline, frame),
  )
  if (roots.length === 0) return
  const ties = arrows.flatMap(({ shape, from, to }) => (from && to ? tieOf(editor, shape, from, to) : []))
  const depthOf = (entry: Entry): number => outline.ancestorsOf(entry).length
  for (const { id } of roots.toSorted((a, b) => depthOf(b) - depthOf(a))) {
    const before = canvas.entry(id)
    canvas.records.open([id])
    const changes: TLShapePartial[] = new Reflow(editor, ties).changesTo(canvas.shape<TLFrameShape>(id))
    canvas.update(changes)
    if (changes.length > 0 && job.isPlaced(before)) enclose(job, [id, ...makeRoom(job, before)])
  }
}
