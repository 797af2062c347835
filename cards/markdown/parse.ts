import MarkdownIt, { type Token } from 'markdown-it'
import { withLinksShown } from '../../protocol/wiki-links.ts'
import {
  type Align,
  box,
  type CardBlock,
  columnsOf,
  cutNote,
  type ListItem,
  type Span,
  text as textBlock,
  type TextSize,
  type Tone,
  widthsOf,
} from '../blocks.ts'
import { highlight, languageOf } from '../code/highlight.ts'
import { linesOf } from '../code/lines.ts'

/** GitHub's Markdown as blocks. HTML is parsed only to be shown as the text that it is. */
const parser = MarkdownIt({ html: true, linkify: true, maxNesting: 20 })
/** Comments and links' definitions would hide a part of a message from the person who answers it. */
const messageParser = MarkdownIt({ linkify: true, maxNesting: 20 }).disable('reference')
for (const { linkify } of [parser, messageParser]) linkify.set({ fuzzyLink: false, fuzzyEmail: false })

/** No more of a text than this is parsed. */
const MOST_CHARACTERS = 200_000
/** Source lines to parse for each line shown. Blank lines and hard-wrapped paragraphs make the source longer. */
const LINES_PER_SHOWN = 4
const FRONT_MATTER = /^---\n(?=[\w-]+:)([^]*?)\n---(?=\n|$)/
const COMMENT = /^<!--[^]*-->\s*$/
const TASK = /^\[([ xX])]( +|$)/
const SIZES: Record<string, TextSize> = { h1: 'h1', h2: 'h2' }
const MARKS: Record<string, keyof Span> = { strong: 'bold', em: 'italic', s: 'strike' }
const ALIGNS: Record<string, Align> = { 'text-align:center': 'center', 'text-align:right': 'end' }

const ALERT = /^\[!(note|tip|important|warning|caution)] *(\n|$)/i
const ALERTS: Record<string, [title: string, tone: Tone]> = {
  note: ['Note', 'blue'],
  tip: ['Tip', 'green'],
  important: ['Important', 'violet'],
  warning: ['Warning', 'orange'],
  caution: ['Caution', 'red'],
}

// Moves the kind of an alert from its first line to its quote's `info`.
for (const { core } of [parser, messageParser])
  core.ruler.after('block', 'alerts', (state) => {
    const emptied = new Set<Token>()
    for (const [i, quote] of state.tokens.entries()) {
      if (quote.type !== 'blockquote_open' || state.tokens[i + 1]?.type !== 'paragraph_open') continue
      const inline = state.tokens[i + 2]!
      quote.info = ALERT.exec(inline.content)?.[1]!.toLowerCase() ?? ''
      inline.content = inline.content.replace(ALERT, '')
      if (!inline.content) for (const token of state.tokens.slice(i + 1, i + 4)) emptied.add(token)
    }
    state.tokens = state.tokens.filter((token) => !emptied.has(token))
  })

interface Node {
  token: Token
  children: Node[]
}

function treeOf(tokens: Token[]): Node[] {
  const open: Node[][] = [[]]
  for (const token of tokens) {
    if (token.nesting < 0) open.pop()
    else {
      const node: Node = { token, children: token.type === 'inline' ? treeOf(token.children ?? []) : [] }
      open.at(-1)!.push(node)
      if (token.nesting > 0) open.push(node.children)
    }
  }
  return open[0]!
}

const hrefOf = (address: unknown): string | undefined =>
  /^(https?|mailto):/i.test(String(address)) ? String(address) : undefined

function spansOf(nodes: Node[], style: Omit<Span, 'text'> = {}, depth = 0): Span[] {
  return nodes.flatMap(({ token, children }): Span[] => {
    const { type, tag, content } = token
    switch (type) {
      case 'softbreak':
        return [{ ...style, text: ' ' }]
      case 'hardbreak':
        return [{ text: '\n' }]
      case 'code_inline':
        return [{ ...style, text: content, code: true }]
      case 'html_inline':
        return /^<br\s*\/?>$/i.test(content)
          ? [{ text: '\n' }]
          : COMMENT.test(content)
            ? []
            : [{ ...style, text: content }]
      // Images become links, since loading one would tell its site who has the board open.
      case 'image':
        return [{ href: hrefOf(token.attrGet('src')), ...style, text: `[image${content && `: ${content}`}]` }]
      case 'link_open':
        return spansOf(children, { ...style, href: hrefOf(token.attrGet('href')) }, depth + 1)
      default:
        if (type === 'text')
          return withLinksShown(content).map(({ text, isLink }) => ({
            ...style,
            text,
            ...(isLink && { tone: 'blue' }),
          }))
        // Emphasis nests without limit.
        return depth > 50
          ? [{ text: '…' }]
          : spansOf(children, MARKS[tag] ? { ...style, [MARKS[tag]]: true } : style, depth + 1)
    }
  })
}

const plain = (spans: Span[]): string => spans.map(({ text }) => text).join('')

function itemOf({ token, children }: Node, bullet: string, last: number): ListItem {
  const inline = children[0]?.token.type === 'paragraph_open' ? children[0].children[0]! : undefined
  const task = TASK.exec(inline?.token.content ?? '')
  const blocks = blocksOf(children, last)
  const first = blocks[0]?.type === 'text' ? blocks[0].spans[0] : undefined
  if (!task || !first || !TASK.test(first.text))
    return { marker: token.info ? `${token.info}.` : bullet, blocks }
  first.text = first.text.replace(TASK, '')
  return { marker: task[1] !== ' ', line: inline!.token.map![0], blocks }
}

function tableOf({ children: [head, body] }: Node, last: number): CardBlock {
  const cellsOf = ({ children }: Node): Span[][] => children.map((cell) => spansOf(cell.children))
  const headings = head!.children[0]!
  const rows = within(body?.children ?? [], last).map(cellsOf)
  const widths = widthsOf(
    [cellsOf(headings), ...rows].map((row) => row.map(plain)),
    headings.children.length,
  )
  const aligns = headings.children.map(({ token }) => ALIGNS[String(token.attrGet('style'))] ?? 'start')
  return { type: 'table', columns: columnsOf(widths, aligns), head: cellsOf(headings), rows }
}

const within = (nodes: Node[], last: number): Node[] =>
  nodes.filter(({ token }) => (token.map?.[0] ?? 0) < last)

function blocksOf(nodes: Node[], last: number): CardBlock[] {
  return within(nodes, last).flatMap((node): CardBlock[] => {
    const { token, children } = node
    switch (token.type) {
      case 'heading_open':
        return [{ type: 'text', size: SIZES[token.tag] ?? 'h3', spans: spansOf(children) }]
      case 'bullet_list_open':
      case 'ordered_list_open': {
        const start = Number(token.attrGet('start') ?? 1)
        const items = within(children, last).map((item) => itemOf(item, '•', last))
        return [
          {
            type: 'list',
            items: items.map((item, i) =>
              /\d/.test(String(item.marker)) ? { ...item, marker: `${start + i}.` } : item,
            ),
          },
        ]
      }
      case 'blockquote_open': {
        const [title, tone] = ALERTS[token.info] ?? []
        const lead = title ? [textBlock(title, { bold: true, tone })] : []
        return [box('quote', [...lead, ...blocksOf(children, last)], tone)]
      }
      case 'table_open':
        return [tableOf(node, last)]
      case 'hr':
        return [{ type: 'rule' }]
      case 'fence':
      case 'code_block':
      case 'html_block': {
        if (token.type === 'html_block' && COMMENT.test(token.content)) return []
        const language = token.type === 'html_block' ? 'html' : languageOf(token.info.trim().split(/\s/)[0])
        const lines = highlight(linesOf(token.content).slice(0, last - token.map![0]), language)
        return [box('filled', [{ type: 'code', lines: lines.map((spans) => ({ spans })) }])]
      }
      default:
        return [{ type: 'text', spans: spansOf(children) }]
    }
  })
}

/** Front matter is shown as the YAML that it is. The fence has as many lines, so tasks keep their numbers. */
const parse = (text: string): Node[] =>
  treeOf(parser.parse(text.slice(0, MOST_CHARACTERS).replace(FRONT_MATTER, '~~~~yaml\n$1\n~~~~'), {}))

/** Converts enough of a text to fill `shown` lines of a card. */
export function markdownBlocks(text: string, shown: number): CardBlock[] {
  const last = shown * LINES_PER_SHOWN
  const parsed = text.slice(0, MOST_CHARACTERS).split('\n', last).join('\n').length
  return [
    ...blocksOf(parse(text), last),
    ...(text.slice(parsed).trim() ? cutNote(parsed, text.length, 'characters') : []),
  ]
}

/** Converts a whole chat message, keeping its line breaks. */
export function messageBlocks(text: string): CardBlock[] {
  const tokens = messageParser.parse(text, {})
  for (const token of tokens.flatMap(({ children }) => children ?? []))
    if (token.type === 'softbreak') token.type = 'hardbreak'
  return blocksOf(treeOf(tokens), Infinity)
}

/** What a summary is made from. */
export function surveyOf(text: string): { headings: string[]; opening: string; tasks: boolean[] } {
  const all = (nodes: Node[]): Node[] =>
    nodes.flatMap((node) => (node.token.type === 'inline' ? [] : [node, ...all(node.children)]))
  const nodes = all(parse(text))
  const ofType = (type: string): Node[] => nodes.filter(({ token }) => token.type === type)
  return {
    headings: ofType('heading_open')
      .slice(0, 20)
      .map(({ children }) => plain(spansOf(children))),
    opening: plain(spansOf(ofType('paragraph_open')[0]?.children ?? [])),
    tasks: ofType('list_item_open').flatMap(({ children }) => {
      const mark = TASK.exec(children[0]?.children[0]?.token.content ?? '')?.[1]
      return mark ? mark !== ' ' : []
    }),
  }
}

export function withTask(text: string, line: number, isDone: boolean): string {
  const lines = text.split('\n')
  return lines.with(line, lines[line]!.replace(/\[[ xX]]/, isDone ? '[x]' : '[ ]')).join('\n')
}
