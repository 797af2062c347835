import type { TLShapeId } from '@tldraw/tlschema'
import type { TLShape } from 'tldraw'
import { pathOf } from '../../../../protocol/client.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { FlowsDeps } from './deps.ts'
import type { ShapeBlock } from './program.ts'
import type { Job, StoredFlowRun } from './runs.ts'

/** A Model block's job goes to an agent, which makes a `.glb` file and puts it on the board as a card. */

/** The card that the arrow out of the block leads to, or else one of the block's own. */
export function modelInstruction(
  { info, shapes }: FlowsDeps,
  { origin }: StoredFlowRun,
  block: ShapeBlock,
  next: ShapeBlock[],
): string {
  const id =
    next.find(({ type }) => type === 'model')?.id ?? `${block.id.slice(0, LIMITS.idLength - 6)}-model`
  const frame = next.find(({ type }) => type === 'frame')
  const where = shapes.idOf(id) ? {} : frame ? { in: frame.id } : { place: { side: 'below', of: block.id } }
  return [
    `Make it as one .glb file, with its textures inside and no compression. Draw it as ${JSON.stringify({ id, type: 'model', src: 'data:model/gltf-binary;base64,…', ...where })},`,
    `or POST the file to ${origin}${pathOf('import', { board: info.summary().id, name: 'model.glb', id })}.`,
    `Then reply to this message, with "shapes": [${quote(id)}].`,
  ].join(' ')
}

/** The name of the model card that an answer names, or else of the one that its agent has put up since the job began. */
export function modelMadeFor(
  { sql, shapes, records }: FlowsDeps,
  { clock }: Job,
  by: string,
  named: string[],
): string | undefined {
  const changed = sql.values<TLShapeId>(
    'SELECT id FROM shapes WHERE changed_clock > ? AND changer = ? ORDER BY changed_clock DESC',
    clock,
    by,
  )
  const id = [...named.flatMap((name) => shapes.idOf(name) ?? []), ...changed].find(
    (each) => (records.get(each) as TLShape | undefined)?.type === 'model',
  )
  return id && shapes.nameOf(id)
}
