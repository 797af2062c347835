import type { TLShapeId } from 'tldraw'
import { isArranged } from '../outline/arranged.ts'
import type { Entry } from '../outline/entry.ts'
import type { BoardEdge } from './edges.ts'
import type { Job } from './job.ts'
import { placeShapes } from './place-shapes.ts'
import type { ArrowPlan } from './plan-arrows.ts'
import type { ShapePlan } from './plan-shapes.ts'
import { reflowFrames } from './reflow-frames.ts'

/** What is in a layout goes first, since its frame can be placed only when its size is known. */
export async function placeAll(
  job: Job,
  plans: ShapePlan[],
  edges: BoardEdge[],
  arrows: ArrowPlan[],
): Promise<void> {
  const { inner = [], outer = [] } = Object.groupBy(plans, ({ id }) =>
    layoutAround(job, id) ? 'inner' : 'outer',
  )
  const free = inner.filter(({ id }) => !isArranged(job.canvas.outline, job.canvas.entry(id)))
  const outside = (id: TLShapeId): TLShapeId => {
    const frame = layoutAround(job, id)
    return frame && !job.isPlaced(frame) ? frame.id : id
  }
  if (free.length > 0) {
    reflowFrames(job, arrows)
    const parentOf = (id: TLShapeId): string => job.canvas.entry(id).parent
    const isWithin = ({ from, to }: BoardEdge): boolean =>
      [from, to].every((end) => !isArranged(job.canvas.outline, job.canvas.entry(end))) &&
      parentOf(from) === parentOf(to)
    await placeShapes(job, free, edges.filter(isWithin))
  }
  reflowFrames(job, arrows)
  const lifted = edges.flatMap((edge) => {
    const [from, to] = [outside(edge.from), outside(edge.to)]
    if (from === edge.from && to === edge.to) return edge
    return from === to ? [] : { ...edge, from, to, rows: undefined }
  })
  await placeShapes(job, outer, lifted)
}

/** The outermost frame whose layout a shape is in, at any depth. */
const layoutAround = ({ canvas: { outline } }: Job, id: TLShapeId): Entry | undefined =>
  outline.get(id) && outline.ancestorsOf(outline.get(id)!).findLast(({ style }) => style.layout)
