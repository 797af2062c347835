import { CARDS } from '../../protocol/cards.ts'
import { count } from '../../protocol/wording.ts'
import { box, note, text } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import type { Kind } from '../kind.ts'
import { compile } from './compile.ts'

export const kind: Kind = {
  isFlush: true,
  needsBrowser: () => true,
  read({ text: source }) {
    const libraries = compile(source).imports.filter((name) => !name.startsWith('react'))
    const lines = count(source.trimEnd().split('\n').length, 'line')
    return {
      summary: `React, ${lines}${libraries.length > 0 ? `, with ${libraries.join(' and ')}` : ''}`,
      h: CARDS.app.h,
    }
  },
  blocks: (_content, setting) =>
    capturedOr(setting, () => [
      box('plain', [
        text('Live app', { bold: true }),
        note('It runs in a browser, and has a picture once a person has seen it.'),
      ]),
    ]),
}
