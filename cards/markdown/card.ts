import { clip, count } from '../../protocol/wording.ts'
import { note } from '../blocks.ts'
import { linesOf } from '../code/lines.ts'
import { widthForTables, withTablesFitted } from '../fit-tables.ts'
import type { Kind } from '../kind.ts'
import { markdownBlocks, surveyOf } from './parse.ts'

const MEASURED_LINES = 250

export const kind: Kind = {
  read({ text }) {
    if (!text.trim()) return { summary: '' }
    const { headings, opening, tasks } = surveyOf(text)
    const done =
      tasks.length > 0 ? `, ${tasks.filter(Boolean).length} of ${count(tasks.length, 'task')} done` : ''
    return {
      summary: `${count(linesOf(text).length, 'line')}${done}: ${clip(headings.join('; ') || opening, 100)}`,
      leastW: widthForTables(markdownBlocks(text, MEASURED_LINES)),
    }
  },
  blocks: ({ text }, { lines, room }) =>
    text.trim() ? withTablesFitted(markdownBlocks(text, lines), room.w) : [note('Empty. It takes Markdown.')],
}
