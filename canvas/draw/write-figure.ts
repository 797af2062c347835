import { getIndices } from '@tldraw/utils'
import type { TLRecord, TLShape, TLShapeId } from 'tldraw'
import { metaWith, type Details } from '../../shapes/details.ts'
import type { Figure, FigureEnd } from '../mermaid/diagram.ts'
import { DEFAULT_STYLES } from '../outline/default-styles.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { arrowBinding } from './arrow-binding.ts'
import { enclose, makeRoom } from './frames.ts'
import type { Job } from './job.ts'
import { partName } from './part-name.ts'
import { styleProps } from './shape-props.ts'

/** Writes a figure's parts into its frame, which has its place by now. */
export function writeFigure(job: Job, diagram: string, figure: Figure): void {
  const { canvas } = job
  const { outline } = canvas
  const frame = outline.named(diagram)!
  const idOf = (id: string): TLShapeId => recordIdOf(partName(diagram, id))
  const all = [...figure.parts, ...figure.arrows].map(({ id }) => idOf(id))
  canvas.records.open([frame.id, ...all.filter((id) => outline.get(id))])
  for (const id of all) job.named.add(id)

  // Keep the z-indexes if they are in order, so that redrawing the same figure changes nothing.
  const known = figure.parts.map(({ id }) => outline.get(idOf(id))?.z)
  const isInOrder = known.every((z, i) => z !== undefined && z > (known[i - 1] ?? ''))
  const indexes = getIndices(figure.parts.length)
  const shapeOf = (
    id: string,
    type: TLShape['type'],
    place: object,
    props: object,
    details: Details = {},
  ): TLShape =>
    canvas.newShape({
      id: idOf(id),
      type,
      parentId: frame.id,
      index: outline.get(idOf(id))?.z ?? indexes[0]!,
      ...place,
      props,
      meta: metaWith({ meta: { diagram } }, details),
    })

  const bindingOf = (
    arrow: string,
    terminal: 'start' | 'end',
    { id, x, y, standsOff }: FigureEnd,
  ): TLRecord =>
    arrowBinding(idOf(arrow), idOf(id), {
      terminal,
      normalizedAnchor: { x, y },
      isPrecise: true,
      isExact: !standsOff,
      snap: 'none',
    })
  const parts = figure.parts.map(({ id, type, x, y, props, details }, i) =>
    shapeOf(id, type, { x, y, ...(!isInOrder && { index: indexes[i] }) }, props, details),
  )
  const arrows = figure.arrows.flatMap(({ id, from, to, props, details }): TLRecord[] => [
    shapeOf(
      id,
      'arrow',
      {},
      { ...styleProps('arrow', DEFAULT_STYLES.arrow), ...props },
      { isSmooth: true, ...details },
    ),
    bindingOf(id, 'start', from),
    bindingOf(id, 'end', to),
  ])
  canvas.put([...parts, ...arrows])

  const before = outline.earlier.get(frame.id)
  if (before) enclose(job, [frame.id, ...makeRoom(job, before)])
}
