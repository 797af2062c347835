import { CARDS } from '../../protocol/cards.ts'
import { box, note, text } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import { sizeOfFile } from '../file/card.ts'
import type { Kind } from '../kind.ts'

export const kind: Kind = {
  isFlush: true,
  needsBrowser: () => true,
  read: ({ options }) => ({ summary: `${sizeOfFile(options)} .glb`, h: CARDS.model.h }),
  blocks: (_content, setting) =>
    capturedOr(setting, () => [
      box('plain', [text('3D model', { bold: true }), note('It has a picture once a person has seen it.')]),
    ]),
}
