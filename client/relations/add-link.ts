import { createShapeId, type Editor, toRichText } from 'tldraw'
import type { Place } from '../../protocol/operations/library.ts'
import { linkTo } from '../../protocol/wiki-links.ts'
import { freeSpotFor } from '../board/free-spot.ts'

const SIZE = { w: 300, h: 220 }

/** Adds a box with a `[[link]]` in it. As an ordinary shape it survives any export, and works in any tldraw. */
export function addLink(editor: Editor, { board: id, title }: Place): void {
  const { x, y } = freeSpotFor(editor, SIZE)
  const shape = createShapeId()
  const props = {
    ...SIZE,
    geo: 'rectangle',
    dash: 'solid',
    color: 'grey',
    size: 's',
    fill: 'semi',
    richText: toRichText(linkTo({ id, title })),
  } as const
  editor.setCurrentTool('select').markHistoryStoppingPoint('add link')
  editor.createShape({ id: shape, type: 'geo', x, y, props }).select(shape)
}
