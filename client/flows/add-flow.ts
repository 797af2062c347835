import { createShapeId, type Editor, toRichText } from 'tldraw'
import { BLOCK_LOOKS, FLOW_EXAMPLES } from '../../protocol/flows.ts'
import type { DrawInput } from '../../protocol/operations/draw.ts'
import { recordIdOf } from '../../protocol/shape-names.ts'
import { freeSpotFor } from '../board/free-spot.ts'
import { waitForShapes } from '../content/importer.ts'
import { showShapes } from '../panel/shape-chips.tsx'

export const BLOCKS = {
  do: { label: 'Instruction', text: 'Do: Sum it up', geo: 'rectangle' },
  if: { label: 'Condition', text: 'If: Is it good?', geo: 'diamond' },
  state: { label: 'State', text: 'State: 0', geo: 'oval' },
  image: { label: 'Image maker', text: 'Image: A poster of it', geo: 'rectangle' },
  model: { label: '3D model maker', text: 'Model: A low-poly version of it', geo: 'rectangle' },
} as const

export const EXAMPLES = { counter: 'Counter', solver: 'Solver' } as const

export function addBlock(editor: Editor, kind: keyof typeof BLOCKS): void {
  const { text, geo } = BLOCKS[kind]

  const id = createShapeId()
  const props = { geo, color: BLOCK_LOOKS[kind].color, w: 240, h: 120, richText: toRichText(text) }
  const { x, y } = freeSpotFor(editor, props)
  editor.setCurrentTool('select').markHistoryStoppingPoint('add block')
  editor.createShape({ id, type: 'geo', x, y, props }).select(id)
}

/** The server lays it out in a frame of its own, which is shown once it has arrived. */
export async function addExample(
  editor: Editor,
  name: keyof typeof EXAMPLES,
  draw: (input: DrawInput) => Promise<unknown>,
): Promise<void> {
  let n = 1
  while (editor.getShape(recordIdOf(`${name}${n}`))) n++
  const frame = `${name}${n}`
  const own = (id: string): string => `${frame}-${id}`
  const { shapes, arrows } = FLOW_EXAMPLES[name]
  const before = editor.store.query.ids('shape').get()
  await draw({
    page: editor.getCurrentPageId(),
    shapes: [
      { id: frame, type: 'frame', text: EXAMPLES[name] },
      ...shapes.map((shape) => ({ ...shape, id: own(shape.id), in: frame })),
    ],
    arrows: arrows.map((arrow) => ({ ...arrow, from: own(arrow.from), to: own(arrow.to) })),
  })
  await waitForShapes(editor, [frame], before)
  showShapes(editor, [recordIdOf(frame)], true)
}
