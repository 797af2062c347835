import type { TLRichText } from '@tldraw/tlschema'
import { Parser } from 'htmlparser2'
import { marked } from 'marked'
import { plainTextOf, richTextFrom, type TextRun } from '../../shapes/rich-text.ts'

/** Mermaid's labels, which may be HTML or Markdown, as tldraw's rich text. */

const MARKS: Record<string, string> = {
  b: 'bold',
  strong: 'bold',
  i: 'italic',
  em: 'italic',
  u: 'underline',
  s: 'strike',
  del: 'strike',
  code: 'code',
  tt: 'code',
  kbd: 'code',
  mark: 'highlight',
}
const BLOCKS = ['p', 'div', 'li', 'tr', 'hr', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6']
const TAGS = [
  ...Object.keys(MARKS),
  ...BLOCKS,
  ...'br span font small big sub sup center a img ul ol table tbody td th pre'.split(' '),
]
/** Any other `<` is text, as in `List<String>`. */
const NOT_A_TAG = new RegExp(`<(?!/?(?:${TAGS.join('|')})(?:\\s[^<>]*)?/?>)`, 'gi')

/** An opening tag with no attribute that has a value, and the letter before it. */
const BARE_TAG = /<(?<=(\w?)<)(?!br\b)(\w+)(?=(?:\s[^<>=]*)?\/?>)/gi
/** HTML needs no closing tag for these. */
const NEEDS_NO_END = /^(hr|HR|img|IMG|li|LI|p|tr|td|th)$/

/** Escapes each `<` that is text. A tag that is never closed is a type, as in `Result<Table>` and `list<a>`. */
function withTypesEscaped(text: string): string {
  const ends = new Map(Array.from(text.matchAll(/<\/(\w+)/g), ({ 1: name, index }) => [name, index]))
  return text
    .replace(BARE_TAG, (tag, before: string, name: string, at: number) => {
      const isClosed = NEEDS_NO_END.test(name) || (ends.get(name) ?? 0) > at
      return !isClosed && (before || /^[A-Z]/.test(name)) ? `&lt;${name}` : tag
    })
    .replace(NOT_A_TAG, '&lt;')
}

/** Mermaid hides `#quot;` and `#35;` from its grammars behind these marks. */
const withEntities = (text: string): string =>
  text.replaceAll('ﬂ°°', '&#').replaceAll('ﬂ°', '&').replaceAll('¶ß', ';')

/** A Font Awesome icon within a label. */
const ICON = /\bfa[bklrs]?:fa-[\w-]+/

export const withoutIcon = (source = ''): { icon?: string; label: string } => ({
  icon: ICON.exec(source)?.[0],
  label: source.replace(ICON, ''),
})

export interface Label {
  text: string
  richText: TLRichText
}

/** The lines of a label, each as runs. What cannot be shown is named in `notes`. */
export function linesOf(source: string, isMarkdown: boolean, notes: Set<string>): TextRun[][] {
  let text = withTypesEscaped(withEntities(source).replaceAll('\\n', '\n'))
  text = text.replace(new RegExp(ICON, 'g'), () => (notes.add("only a node's first icon is drawn"), ''))
  if (/\$\$.+\$\$/.test(text)) notes.add('formulas are shown as their source')
  return linesOfHtml(isMarkdown ? marked.parseInline(text, { async: false, gfm: false }) : text, notes)
}

/** A label in inline Markdown, as `rich` gives it. */
export function labelOfMarkdown(markdown: string, notes: Set<string>): Label {
  const html = marked.parseInline(
    markdown.replace(/(`[^`]*`)|\\n/g, (_, code?: string) => code ?? '\n'),
    { async: false },
  )
  if (/\]\(/.test(markdown) && html.includes('<a ')) notes.add('a link is drawn as its text')
  return labelFrom(linesOfHtml(withTypesEscaped(html), notes))
}

export function linesOfHtml(text: string, notes: Set<string>): TextRun[][] {
  const lines: TextRun[][] = [[]]
  const open: (string | undefined)[] = []
  const endBlock = (name: string): void => {
    if (name === 'br' || (BLOCKS.includes(name) && lines.at(-1)!.some((run) => run.text.trim())))
      lines.push([])
  }
  new Parser({
    onopentag(name, { style = '' }) {
      if (name === 'img') notes.add('images in labels are not drawn')
      if (/color|font-size/.test(style) || name === 'font')
        notes.add('colours and sizes within a label are not drawn')
      open.push(
        MARKS[name] ??
          (/monospace/.test(style) ? 'code' : /bold/.test(style) || /^h\d/.test(name) ? 'bold' : undefined),
      )
      endBlock(name)
      if (name === 'li') lines.at(-1)!.push({ text: '• ', marks: [] })
    },
    onclosetag(name) {
      open.pop()
      if (name !== 'br') endBlock(name)
    },
    ontext(data) {
      const marks = [...new Set(open.filter((mark) => mark !== undefined))]
      for (const [i, part] of data.split('\n').entries()) {
        if (i > 0 && lines.at(-1)!.some((run) => run.text.trim())) lines.push([])
        const last = lines.at(-1)!.at(-1)
        if (last?.marks.join() === marks.join()) last.text += part
        else lines.at(-1)!.push({ text: part, marks })
      }
    },
  }).end(text)

  const tidy = lines.map(trimmed)
  return tidy.slice(0, tidy.findLastIndex((line) => line.length > 0) + 1 || 1)
}

/** Collapses and trims white space as HTML does. */
const trimmed = (runs: TextRun[]): TextRun[] =>
  runs
    .filter(
      (run, i) =>
        run.text.trim() ||
        (runs.slice(0, i).some((r) => r.text.trim()) && runs.slice(i).some((r) => r.text.trim())),
    )
    .map(({ text, marks }, i, kept) => {
      const spaced = text.replace(/[ \t]+/g, ' ')
      const started = i === 0 ? spaced.trimStart() : spaced
      return { text: i === kept.length - 1 ? started.trimEnd() : started, marks }
    })
    .filter(({ text }) => text)

export function labelFrom(lines: TextRun[][]): Label {
  const richText = richTextFrom(lines)
  return { text: plainTextOf(richText), richText }
}

export const labelOf = (source: string | undefined, isMarkdown: boolean, notes: Set<string>): Label =>
  labelFrom(linesOf(source ?? '', isMarkdown, notes))

export const withMark = (lines: TextRun[][], mark: string): TextRun[][] =>
  lines.map((runs) => runs.map(({ text, marks }) => ({ text, marks: [...new Set([...marks, mark])] })))
