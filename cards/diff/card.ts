import type { CardComment } from '../../protocol/operations/cards.ts'
import { count, some } from '../../protocol/wording.ts'
import { box, type CardBlock, type CodeLine, cutNote, note, type Span } from '../blocks.ts'
import { highlight, languageOf } from '../code/highlight.ts'
import { widthFor } from '../code/listing.ts'
import { indexOfLine, lineOfDiff, linesOfCard } from '../commented-lines.ts'
import type { Kind } from '../kind.ts'
import { type DiffFile, type DiffLine, parseDiff, recount } from './parse.ts'

const TINTS = { '+': 'green', '-': 'red', ' ': undefined } as const

const linesIn = (files: DiffFile[]): DiffLine[] => files.flatMap(({ hunks }) => hunks.flat())
const digitsOf = (files: DiffFile[]): number =>
  String(linesIn(files).reduce((most, line) => Math.max(most, line.old ?? 0, line.new ?? 0), 0)).length

const said = (by: string, words: string): CardBlock => ({
  type: 'text',
  size: 'small',
  spans: [{ text: `${by}  `, bold: true }, { text: words }],
})

const threadOf = ({ thread, by, text, replies }: CardComment, ...lead: CardBlock[]): CardBlock => ({
  type: 'box',
  look: 'filled',
  tone: 'blue',
  key: thread,
  blocks: [...lead, said(by, text), ...replies.map((reply) => said(reply.by, reply.text))],
})

function headingOf({ name, fate, added, removed }: DiffFile): CardBlock {
  const spans: Span[] = [
    { text: name || 'Changes', bold: true },
    { text: fate ? `  ${fate}` : '', tone: 'quiet' },
    { text: `  +${added}`, tone: 'green' },
    { text: ` −${removed}`, tone: 'red' },
  ]
  return box('filled', [{ type: 'text', size: 'small', spans }])
}

export const kind: Kind = {
  isFlush: true,
  read({ text: given }) {
    const { text, recounted } = recount(given)
    const files = parseDiff(text)
    const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0)
    const names = some(files.map(({ name }) => name).filter(Boolean), 4)
    if (files.length === 0) return { summary: '' }
    return {
      text,
      summary: `${count(files.length, 'file')}, +${total('added')} -${total('removed')}${names && `: ${names}`}`,
      w: Math.max(
        520,
        widthFor(
          linesIn(files).map(({ code }) => code),
          2 * digitsOf(files) + 3,
        ),
      ),
      repairs:
        recounted.length > 0
          ? [
              `the counts of the hunks on line ${some(recounted.map(String), 5)} were wrong or missing → counted again`,
            ]
          : [],
    }
  },

  blocks({ text }, { lines: most, comments = [] }) {
    const files = parseDiff(text)
    if (files.length === 0) return [box('plain', [note('Empty. It takes what git diff prints.')])]
    const digits = digitsOf(files)
    const blocks: CardBlock[] = []
    const addLine = (line: CodeLine): void => {
      const last = blocks.at(-1)
      if (last?.type === 'code') last.lines.push(line)
      else blocks.push({ type: 'code', lines: [line] })
    }
    const all = comments.length > 0 ? linesOfCard('diff', text) : []
    const byLine = Map.groupBy(comments, (comment) => indexOfLine(all, comment))

    let shown = 0
    for (const file of files.slice(0, most)) {
      if (shown >= most) break
      blocks.push(headingOf(file))
      for (const [h, hunk] of file.hunks.entries()) {
        const lines = hunk.slice(0, most - shown)
        if (h > 0 && lines.length > 0)
          addLine({
            spans: [{ text: '···', tone: 'quiet' }],
            gutter: ' '.repeat(2 * digits + 3),
            tint: 'quiet',
          })
        const coloured = highlight(
          lines.map(({ code }) => code),
          languageOf(file.name),
        )
        for (const [i, line] of lines.entries()) {
          const numbers = [line.old, line.new].map((n) => String(n ?? '').padStart(digits)).join(' ')
          addLine({
            spans: coloured[i]!,
            gutter: `${numbers} ${line.sign}`,
            tint: TINTS[line.sign],
            key: JSON.stringify(lineOfDiff(file.name, line)),
          })
          blocks.push(...(byLine.get(shown + i) ?? []).map((comment) => threadOf(comment)))
        }
        shown += lines.length
      }
    }
    return [
      ...blocks,
      ...cutNote(shown, linesIn(files).length, 'lines'),
      ...(byLine.get(-1) ?? []).map((comment) =>
        threadOf(comment, note(`On ${comment.path} line ${comment.line}, which has since changed`)),
      ),
    ]
  },
}
