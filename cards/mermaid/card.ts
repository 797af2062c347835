import { CARDS } from '../../protocol/cards.ts'
import { Problem } from '../../protocol/problem.ts'
import { count } from '../../protocol/wording.ts'
import { note } from '../blocks.ts'
import { capturedOr } from '../captured.ts'
import { listing } from '../code/listing.ts'
import type { Kind } from '../kind.ts'
import { fitted } from './fit.ts'
import { faultIn, namesNoKind, sourceOf } from './source.ts'

interface Nodes {
  getVertices(): Map<string, { img?: string }>
}

export const kind: Kind = {
  isFlush: true,
  async read({ text }) {
    const source = sourceOf(text)
    const { default: mermaid } = await import('mermaid')
    try {
      await mermaid.parse(source.body)
    } catch (error) {
      const isUnknown = (error as Error).name === 'UnknownDiagramError'
      throw new Problem('bad_mermaid', isUnknown ? namesNoKind(source) : faultIn(source, error as Error))
    }
    if (source.start.startsWith('swimlane')) {
      const db = (await mermaid.mermaidAPI.getDiagramFromText(source.body)).db as Nodes
      // Mermaid would have every tab that shows the card fetch it.
      if ([...db.getVertices().values()].some(({ img }) => img))
        throw new Problem('bad_mermaid', 'a node has an "img", and a diagram loads no images.')
    }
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
          {
            type: 'box',
            look: 'filled',
            blocks: [note('A browser draws this diagram. It has a picture once a person has seen it.')],
          },
          ...listing(text, undefined, setting.lines),
        ]),
}
