import type { TLShapeId } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import { Canvas } from '../editor/canvas.ts'
import type { Source } from '../editor/source.ts'
import { WorkingSet } from '../editor/working-set.ts'
import type { LayoutEngine } from '../layout/placing/layered.ts'
import { convertMermaid, type MermaidParser } from '../mermaid/convert.ts'
import type { Graph, ShapeSpec } from '../mermaid/diagram.ts'
import { isArranged } from '../outline/arranged.ts'
import type { Outline } from '../outline/outline.ts'
import type { Changes } from '../schema.ts'
import { type FontLoader, withFonts } from '../text/fonts.ts'
import { arrange } from './arrange.ts'
import { dissolveGroups } from './dissolve-groups.ts'
import { type Batch, batchFor, colorsOf, newDiagramName } from './draw-diagram.ts'
import { edgeOf, edgesAt, withParentFirst, type BoardEdge } from './edges.ts'
import { enclose, makeRoom } from './frames.ts'
import { type Images, Job } from './job.ts'
import { LayoutInputs } from './layout-inputs.ts'
import { markLaidOut } from './mark-laid-out.ts'
import { joinFrames, sinkBackdrops } from './membership.ts'
import { noteOtherPages, pageFor } from './pages.ts'
import { placeAll } from './place-all.ts'
import { type ArrowPlan, defaultArrowId, planArrows } from './plan-arrows.ts'
import { planShapes, refuseIfRemoved, type ShapePlan } from './plan-shapes.ts'
import { enterLayouts, reflowFrames } from './reflow-frames.ts'
import { releaseEnds, removeShapes } from './remove-shapes.ts'
import { type DrawReport, reportOf } from './report.ts'
import { orderArrows } from './order-arrows.ts'
import { revise } from './revise.ts'
import { tidyGuardFor } from './tidy-guard.ts'
import { writeArrows } from './write-arrows.ts'
import { writeShapes } from './write-shapes.ts'

export interface DrawRequest {
  input: DrawInput
  images: Images
  /** The diagrams of an imported file, in place of `input.mermaid`. */
  diagrams?: DiagramSource[]
  /** The frame for new shapes that are given no place. */
  home?: string
  /** Shapes that the call does not name move only to make room. */
  isStill?: boolean
}

export interface DiagramSource {
  /** Mermaid. It is empty if another format has been read as `graph`. */
  text: string
  graph?: Graph
  name?: string
  /** The prefix for a generated name, if `name` is not given. */
  stem?: string
  /** The line of its file on which the diagram starts. */
  firstLine?: number
}

export const diagramsIn = ({ input, diagrams }: Pick<DrawRequest, 'input' | 'diagrams'>): DiagramSource[] =>
  diagrams ?? (input.mermaid === undefined ? [] : [{ text: input.mermaid, name: input.diagram }])

export interface Drawn {
  changes: Changes
  /** The shapes that the call named, changed or not. */
  named: TLShapeId[]
  report: DrawReport
  hasRevised: boolean
}

/**
 * Computes the changes that a `draw` makes, without committing them. The source is only read. The outline is
 * changed, so the caller must `settle` it after a commit or `revert` it otherwise.
 *
 * @example
 * const input = { shapes: [{ id: 'api', text: 'API' }] }
 * const { changes, report } = await draw({ input, images: {} }, { source, outline }, tools)
 */
export function draw(
  { input, images, diagrams, home, isStill = false }: DrawRequest,
  board: { source: Source; outline: Outline },
  tools: { fonts: FontLoader; engine: LayoutEngine; mermaid(): Promise<MermaidParser> },
): Promise<Drawn> {
  const size = (input.shapes?.length ?? 0) + (input.arrows?.length ?? 0)
  if (size > LIMITS.batchShapes) {
    throw new Problem(
      'too_large',
      `${size} shapes and arrows; the limit is ${LIMITS.batchShapes} a call. Send several.`,
    )
  }
  if (input.diagram !== undefined && input.mermaid === undefined && !diagrams) {
    throw new Problem('bad_input', 'missing. "diagram" names the diagram that it holds.', 'mermaid')
  }
  const sources = diagramsIn({ input, diagrams })
  return withFonts(tools.fonts, (checkFonts) => {
    board.outline.revert()
    return WorkingSet.over(board.source, async (records) => {
      // No handles are needed: the call names every new shape, and the outline has the names of the others.
      const canvas = new Canvas(records, board.outline, (id) => id)
      const job = new Job(canvas, pageFor(canvas, input), (graph) => (checkFonts(), tools.engine(graph)))
      const names: string[] = []
      const isWorse = tidyGuardFor(board.outline, input)
      const housed = (batch: Batch): Batch =>
        home && input.page === undefined ? withHome(job, batch, home) : batch
      for (const { text, graph, stem, name = newDiagramName(board.outline, stem), firstLine } of sources) {
        const { batch, finish } = batchFor(
          job,
          name,
          graph ??
            (await convertMermaid(await tools.mermaid(), text, colorsOf(board.outline, name), firstLine)),
        )
        await run(job, housed({ ...batch, direction: input.direction ?? batch.direction }), images, isStill)
        finish()
        names.push(name)
      }
      const plans = await run(job, housed(input), images, isStill)
      orderArrows(job)
      markLaidOut(job)
      const isKept = isWorse?.()
      if (isKept) {
        board.outline.revert()
        job.pushed.clear()
        job.notes.push('tidy found no better arrangement, so nothing moved')
      }
      const changes: Changes = isKept ? new Map() : records.changes()
      return {
        changes,
        named: [...job.named],
        hasRevised: job.hasRevised,
        report: { ...reportOf(job, plans, changes), ...(names.length > 0 && { diagrams: names }) },
      }
    })
  })
}

function withHome({ canvas, notes }: Job, batch: Batch, home: string): Batch {
  const strays = batch.shapes?.filter(
    ({ id, in: container, x, y, place }) =>
      !canvas.outline.named(id) && (container ?? x ?? y ?? place) === undefined,
  )
  if (!strays?.length) return batch
  notes.push(`new shapes went in ${quote(home)}, the frame of your task`)
  return {
    ...batch,
    shapes: batch.shapes!.map((shape) => (strays.includes(shape) ? { ...shape, in: home } : shape)),
  }
}

async function run(job: Job, input: Batch, images: Images, isStill: boolean): Promise<ShapePlan[]> {
  job.direction = input.direction
  const { arrows = [] } = input
  const { shapes, remove: headings } = new LayoutInputs(job.canvas.outline, input.shapes ?? [])
  const remove = [...(input.remove ?? []), ...headings]
  // An id that is both removed and drawn is replaced. Other removals wait until their contents have been
  // moved out.
  const drawn = new Set([
    ...shapes.map(({ id }) => id),
    ...arrows.map(({ id, from = '', to = '' }) => id ?? defaultArrowId(from, to)),
  ])
  if (remove.length > 0) releaseEnds(job, arrows)
  const { replaced = [], gone = [] } = Object.groupBy(remove, (name) =>
    drawn.has(name) ? 'replaced' : 'gone',
  )
  removeShapes(job, replaced)
  const plans = planShapes(job, besideEnds(job, shapes, arrows))
  writeShapes(job, plans, images)
  removeShapes(job, gone)
  dissolveGroups(job)
  refuseIfRemoved(job, plans)
  if (input.page !== undefined) noteOtherPages(job, plans)

  const arrowPlans = planArrows(job, arrows)
  const edges = edgesOf(job, arrowPlans)
  joinFrames(job, plans)
  enterLayouts(job, plans)
  makeRoomForContent(job, plans)
  const planned = new Set(edges.map(({ id }) => id))
  const moving = plans.filter(
    ({ existing, beside, parent }) => existing && (beside ?? parent !== existing.parent),
  )
  const standing = edgesAt(job.canvas, idsOf(moving))
  await placeAll(job, plans, [...edges, ...standing.filter(({ id }) => !planned.has(id))], arrowPlans)
  if (!isStill && !input.arrange?.length) await revise(job, edges)
  sinkBackdrops(job, plans)
  for (const [i, arrangement] of (input.arrange ?? []).entries())
    await arrange(job, arrangement, `arrange[${i}]`, edges)
  if (input.arrange ?? job.hasRevised) reflowFrames(job, arrowPlans)
  writeArrows(job, arrowPlans)
  return plans
}

/** New arrows are routed last, so a `place` that refers to one is redirected to the shape at its start. */
function besideEnds(
  { canvas, repairs }: Job,
  shapes: ShapeSpec[],
  arrows: NonNullable<Batch['arrows']>,
): ShapeSpec[] {
  const starts = new Map(arrows.map(({ id, from = '', to = '' }) => [id ?? defaultArrowId(from, to), from]))
  return shapes.map((shape, i) => {
    const { place } = shape
    const start = place && !canvas.outline.named(place.of) && starts.get(place.of)
    if (!start) return shape
    repairs.push(
      `shapes[${i}].place.of: ${quote(place.of)} is not drawn yet → ${quote(start)}, where it starts`,
    )
    return { ...shape, place: { ...place, of: start } }
  })
}

/** A card that has grown with its text, or a shape with its rows, icon or second line, pushes away what it would cover. */
function makeRoomForContent(job: Job, plans: ShapePlan[]): void {
  for (const { id, existing, input } of plans) {
    const now = job.canvas.entry(id)
    const followsContent = now.card ?? now.rows ?? now.sub ?? now.style.icon
    const hasGrown = existing && (now.h > existing.h || (!now.card && now.w > existing.w))
    if (
      followsContent &&
      !isArranged(job.canvas.outline, now) &&
      now.type !== 'frame' &&
      hasGrown &&
      input.h === undefined &&
      !job.pinned.has(id)
    )
      enclose(job, makeRoom(job, existing))
  }
}

const edgesOf = ({ canvas }: Job, plans: ArrowPlan[]): BoardEdge[] =>
  plans.flatMap(({ shape, from, to, isHidden, isAside }) =>
    from && to ? [{ ...withParentFirst(edgeOf(canvas, shape, from, to), shape), isHidden, isAside }] : [],
  )
