import { clip } from '../../protocol/wording.ts'
import { box, type CardBlock } from '../blocks.ts'
import type { Kind } from '../kind.ts'
import { markdownBlocks } from '../markdown/parse.ts'
import type { Options } from '../record.ts'
import { STATES, statusOf } from './states.ts'

const percentOf = ({ progress }: Options): number | undefined =>
  typeof progress === 'number' ? Math.round(Math.min(100, Math.max(0, progress))) : undefined

export const kind: Kind = {
  read({ text, options }) {
    const percent = percentOf(options)
    return {
      summary: `${statusOf(options)}${percent === undefined ? '' : ` ${percent}%`}${text && `: ${clip(text, 100)}`}`,
    }
  },
  blocks({ text, options }, { lines }) {
    const { label, tone } = STATES[statusOf(options)]
    const percent = percentOf(options)
    const state: CardBlock[] = [
      {
        type: 'text',
        size: 'h2',
        spans: [
          { text: label, tone },
          { text: percent === undefined ? '' : `  ${percent}%`, tone: 'quiet' },
        ],
      },
      ...(percent === undefined ? [] : [{ type: 'bar', value: percent / 100, tone } as const]),
    ]
    return [box('filled', state, tone), ...markdownBlocks(text, lines)]
  },
}
