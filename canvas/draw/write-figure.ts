import { getIndices } from '@tldraw/utils'
import type { TLArrowBinding, TLRecord, TLShape, TLShapeId } from 'tldraw'
import type { Figure } from '../mermaid/diagram.ts'
import { DEFAULT_STYLES } from '../outline/default-styles.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { enclose, makeRoom } from './frames.ts'
import type { Job } from './job.ts'
import { partName } from './part-name.ts'
import { styleProps } from './shape-props.ts'
import { bindingIdOf } from './write-arrows.ts'

/** Writes a figure's parts into its frame, which has its place by now. */
export function writeFigure(job: Job, diagram: string, figure: Figure): void {
  const { canvas } = job
  const { outline, editor } = canvas
  const frame = outline.named(diagram)!
  const idOf = (id: string): TLShapeId => recordIdOf(partName(diagram, id))
  const all = [...figure.parts, ...figure.arrows].map(({ id }) => idOf(id))
  canvas.records.open([frame.id, ...all.filter((id) => outline.get(id))])
  for (const id of all) job.named.add(id)

  // Keep the z-indexes if they are in order, so that redrawing the same figure changes nothing.
  const known = figure.parts.map(({ id }) => outline.get(idOf(id))?.z)
  const isInOrder = known.every((z, i) => z !== undefined && z > (known[i - 1] ?? ''))
  const indexes = getIndices(figure.parts.length)
  const shapeOf = (id: string, type: TLShape['type'], place: object, props: object): TLShape =>
    editor.store.schema.types.shape.create({
      id: idOf(id),
      type,
      parentId: frame.id,
      index: outline.get(idOf(id))?.z ?? indexes[0]!,
      ...place,
      props: { ...editor.getShapeUtil(type).getDefaultProps(), ...props },
      meta: { diagram },
    } as never) as TLShape

  const parts = figure.parts.map(({ id, type, x, y, props }, i) =>
    shapeOf(id, type, { x, y, ...(!isInOrder && { index: indexes[i] }) }, props),
  )
  const arrows = figure.arrows.flatMap(({ id, from, to, props }): TLRecord[] => [
    shapeOf(id, 'arrow', {}, { ...styleProps('arrow', DEFAULT_STYLES.arrow), ...props }),
    ...(
      [
        ['start', from],
        ['end', to],
      ] as const
    ).map(([terminal, { id: part, x, y, standsOff }]): TLArrowBinding => ({
      id: bindingIdOf(idOf(id), terminal),
      typeName: 'binding',
      type: 'arrow',
      fromId: idOf(id),
      toId: idOf(part),
      props: { terminal, normalizedAnchor: { x, y }, isPrecise: true, isExact: !standsOff, snap: 'none' },
      meta: {},
    })),
  ])
  canvas.put([...parts, ...arrows])

  const before = outline.earlier.get(frame.id)
  if (before) enclose(job, [frame.id, ...makeRoom(job, before)])
}
