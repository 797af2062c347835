import { CARDS } from '../../protocol/cards.ts'
import { count } from '../../protocol/wording.ts'
import { banner } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import { listing } from '../code/listing.ts'
import type { Kind } from '../kind.ts'
import { fitted } from './fit.ts'
import { sourceOf } from './source.ts'

export const kind: Kind = {
  isFlush: true,
  needsBrowser: (_content, { drawn }) => !drawn,
  async read({ text }) {
    const source = sourceOf(text)
    await (await import('./check.ts')).check(text, source)
    const lines = source.lines.filter(Boolean).length
    const title = source.title ?? /^\s*(?:pie\s+(?:showData\s+)?)?title\s+"?(.+?)"?$/m.exec(source.body)?.[1]
    return {
      title,
      summary: `${source.start.split(/[\s:]/)[0]}, ${count(lines, 'line')}`,
      h: CARDS.mermaid.h,
    }
  },
  blocks: ({ text }, setting) =>
    setting.drawn
      ? [fitted(setting.drawn, setting.room)]
      : capturedOr(setting, () => [
          banner('A browser draws this diagram. It has a picture once a person has seen it.'),
          ...listing(text, undefined, setting.lines),
        ]),
}
