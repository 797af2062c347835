import { CARDS } from '../../protocol/cards.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, count } from '../../protocol/wording.ts'
import { box, type CardBlock, note, text } from '../blocks.ts'
import { parseSpec } from '../spec.ts'
import type { Kind, Setting } from '../kind.ts'
import { roomIn } from '../look.ts'
import type { Content } from '../record.ts'
import { type Binding, bindData } from './bind.ts'
import { checkSpec } from './check.ts'
import { drawToFit } from './fit.ts'
import { withNamesMarked, withoutMarks } from './reserved-names.ts'
import { recordIn, type Spec } from './spec.ts'
import { describe } from './summary.ts'

const { w, h } = CARDS.chart

function prepare(source: string, feed?: string): Binding & { spec: Spec; title?: string } {
  const written = parseSpec(source)
  checkSpec(written)
  const title = recordIn(written.title).text ?? written.title
  const spec = withNamesMarked(written) as Spec
  return { spec, title: typeof title === 'string' ? title : undefined, ...bindData(spec, feed) }
}

async function chartBlock(content: Content, { room, theme, feed }: Setting): Promise<CardBlock> {
  const { spec, title, labels, isWaiting } = prepare(content.text, feed)
  if (isWaiting)
    return note(
      feed === undefined
        ? 'No data yet. Draw an arrow from a table to this chart.'
        : 'The table that feeds this chart is empty.',
    )
  // The card's header has it already.
  if (title === content.title && !recordIn(spec.title).subtitle) delete spec.title
  const picture = await drawToFit(spec, labels, room, theme)
  const scale = Math.min(1, room.w / picture.w, room.h / picture.h)
  const alt = typeof spec.description === 'string' ? spec.description : `Chart: ${describe(spec)}`
  return {
    type: 'svg',
    markup: withoutMarks(picture.markup),
    alt: withoutMarks(alt),
    w: picture.w * scale,
    h: picture.h * scale,
  }
}

export const kind: Kind = {
  async read(content) {
    if (!content.text.trim()) return { summary: 'empty', w, h }
    const { spec, title, labels, rows, isWaiting } = prepare(content.text)
    const { warnings } = await drawToFit(spec, labels, roomIn({ w, h }), 'light')
    const data = isWaiting ? ', fed by an arrow from a table' : rows > 0 ? `, ${count(rows, 'row')}` : ''
    return {
      summary: withoutMarks(describe(spec)) + data,
      title,
      w,
      h,
      repairs: warnings.slice(0, 5).map((warning) => `Vega-Lite: ${clip(warning, 200)}`),
    }
  },

  async blocks(content, setting) {
    if (!content.text.trim()) return [note('No chart yet. Edit this card and write a Vega-Lite spec.')]
    try {
      return [await chartBlock(content, setting)]
    } catch (error) {
      // A valid spec can still fail on its table's data. Show the error until the table is fixed.
      if (!(error instanceof Problem)) throw error
      return [box('filled', [text(error.message, {}, 'small')], 'red')]
    }
  },
}
