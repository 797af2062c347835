import { LIMITS } from '../../protocol/limits.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import {
  type ArrowSpec,
  type Diagram,
  type EarlierColors,
  type Figure,
  type Graph,
  isFigure,
  type ShapeSpec,
} from '../mermaid/diagram.ts'
import { type Entry, isArrow, isSolid } from '../outline/entry.ts'
import type { Outline } from '../outline/outline.ts'
import type { Job } from './job.ts'
import { partName } from './part-name.ts'
import { defaultArrowId } from './plan-arrows.ts'
import { writeFigure } from './write-figure.ts'

/** The shapes and arrows of a call, to which a diagram adds its own. */
export interface Batch extends Omit<DrawInput, 'shapes' | 'arrows'> {
  shapes?: ShapeSpec[]
  arrows?: ArrowSpec[]
}

/** A name that no diagram on the board has. */
export function newDiagramName(outline: Outline, stem?: string, alsoTaken: string[] = []): string {
  const alike = outline.all().filter(({ name }) => name.startsWith(stem ?? 'd'))
  const taken = new Set([...alsoTaken, ...alike.map(({ name }) => name.split('.')[0])])
  if (stem && !taken.has(stem)) return stem
  let n = stem ? 2 : 1
  while (taken.has(`${stem ?? 'd'}${n}`)) n++
  return `${stem ?? 'd'}${n}`
}

/** Gives a new name to each diagram that has none. */
export function withNames<Source extends { name?: string; stem?: string }>(
  outline: Outline,
  sources: Source[],
): (Source & { name: string })[] {
  const names: string[] = []
  return sources.map((source) => {
    const name = source.name ?? newDiagramName(outline, source.stem, names)
    names.push(name)
    return { ...source, name }
  })
}

export const colorsOf =
  (outline: Outline, diagram: string): EarlierColors =>
  (id) =>
    outline.named(partName(diagram, id))?.style.color?.toString()

/**
 * Converts a diagram to a batch to draw. Call `finish` once its shapes are placed. Shapes that an earlier
 * version of the diagram made, and that this one lacks, are removed.
 */
export function batchFor(job: Job, name: string, diagram: Diagram): { batch: Batch; finish(): void } {
  const { outline } = job.canvas
  const earlier = outline
    .all()
    .filter((entry) => entry.diagram === name || (entry.name === name && entry.type === 'mermaid'))
  const size = (isFigure(diagram) ? diagram.parts : diagram.shapes).length + diagram.arrows.length
  if (size === 0) throw new Problem('bad_mermaid', 'the diagram has nothing in it.', 'mermaid')
  if (size > LIMITS.batchShapes)
    throw new Problem(
      'too_large',
      `${size} shapes and arrows; the limit is ${LIMITS.batchShapes}.`,
      'mermaid',
    )
  job.notes.push(...[...diagram.notes].map((note) => `${name}: ${note}`))

  const batch = isFigure(diagram) ? figureBatch(name, diagram) : graphBatch(job, name, diagram, earlier)
  for (const spec of [...batch.shapes!, ...batch.arrows!])
    spec.extras = { ...spec.extras, diagram: name, gave: settleOptional(job, spec) }

  const kept = new Set([
    ...[...batch.shapes!, ...batch.arrows!.filter(({ extras }) => !extras?.isHidden)].map(({ id }) => id),

    ...(isFigure(diagram) ? [...diagram.parts, ...diagram.arrows].map(({ id }) => partName(name, id)) : []),
  ])
  // A shape cannot change between a frame and anything else, so such a one is removed and drawn again.
  const frames = new Set(batch.shapes!.filter(({ type }) => type === 'frame').map(({ id }) => id))
  const gone = earlier.filter(
    (entry) => !kept.has(entry.name) || frames.has(entry.name) !== (entry.type === 'frame'),
  )
  // Shapes that a person put into one of the diagram's frames survive the frame's removal.
  const addedByPeople = gone
    .flatMap(({ id }) => outline.childrenOf(id))
    .filter((child) => child.diagram !== name && !isArrow(child))
  for (const added of addedByPeople) job.canvas.reparent([added.id], added.page)
  batch.remove = gone.map((entry) => entry.name)
  return {
    batch,
    finish: () => void (isFigure(diagram) && writeFigure(job, name, diagram)),
  }
}

const OPTIONAL = ['icon', 'sub', 'link', 'headText', 'tailText'] as const

/** Makes a spec remove only those optional fields that its diagram gave before, and not what someone added. Returns those that it gives. */
function settleOptional(
  { canvas }: Job,
  spec: Pick<ShapeSpec & ArrowSpec, (typeof OPTIONAL)[number]> & { id?: string },
): string[] {
  const earlier = canvas.outline.named(spec.id!)
  const gave = earlier && canvas.shape(earlier.id).meta.gave
  for (const field of OPTIONAL) spec[field] ||= Array.isArray(gave) && gave.includes(field) ? '' : undefined
  return OPTIONAL.filter((field) => spec[field])
}

/** Only a figure's frame is placed like other shapes. Its parts are then written into it. */
const figureBatch = (name: string, { title = NO_TITLE, w, h }: Figure): Batch => ({
  shapes: [{ id: name, type: 'frame', text: title, color: 'black', w, h }],
  arrows: [],
})

function graphBatch(job: Job, name: string, graph: Graph, earlier: Entry[]): Batch {
  const { outline } = job.canvas
  const idOf = (id: string): string => partName(name, id)
  // A titled diagram gets a frame around it. If a person moved the diagram into a frame, it stays there.
  const isTitled = (graph.title ?? graph.layout) !== undefined
  const homeOf = (id: string): string | undefined =>
    isTitled ? name : outline.get(outline.named(id)?.parent)?.diagram === name ? '' : undefined
  const shapes = graph.shapes.map((shape): ShapeSpec => ({
    ...shape,
    id: idOf(shape.id),
    in: shape.in ? idOf(shape.in) : homeOf(idOf(shape.id)),
  }))
  // If the author coloured some nodes, frames stay black so as not to suggest a meaning.
  if (shapes.some(({ color, text, size }) => color && text && !size))
    for (const shape of shapes) if (shape.type === 'frame') shape.color ??= 'black'
  if (isTitled)
    shapes.unshift({
      id: name,
      type: 'frame',
      text: graph.title,
      layout: graph.layout,
      ...(graph.title && { color: 'black' }),
    })

  const seen = new Map<string, number>()
  const arrows = graph.arrows.map((arrow): ArrowSpec => {
    const [from, to] = [idOf(arrow.from!), idOf(arrow.to!)]
    const first = (arrow.extras?.isHidden ? 'hidden ' : '') + defaultArrowId(from, to)
    seen.set(first, (seen.get(first) ?? 0) + 1)
    return { ...arrow, from, to, id: seen.get(first) === 1 ? first : `${first}#${seen.get(first)}` }
  })

  const stays = earlier.some((entry) => isSolid(entry) && shapes.some(({ id }) => id === entry.name))
  const wasFlowing = earlier.find((entry) => entry.flow)?.flow
  const turns =
    stays &&
    !graph.layout &&
    graph.direction !== undefined &&
    wasFlowing !== undefined &&
    wasFlowing !== graph.direction
  for (const shape of shapes) shape.extras = { ...shape.extras, diagramFlow: graph.direction }
  const roots = shapes.filter((shape) => !shape.in).map(({ id }) => id)
  return { shapes, arrows, direction: graph.direction, arrange: turns ? [{ op: 'tidy', ids: roots }] : [] }
}
