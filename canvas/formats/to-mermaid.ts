import { count } from '../../protocol/wording.ts'
import { NO_TITLE } from '../mermaid/diagram.ts'
import { flowOf } from '../layout/flow.ts'
import { type Arrow, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import type { Outline } from '../outline/outline.ts'
import { uniqueIds } from '../unique-ids.ts'

const BRACKETS: Record<string, [string, string]> = {
  oval: ['([', '])'],
  ellipse: ['((', '))'],
  diamond: ['{', '}'],
  hexagon: ['{{', '}}'],
  rhombus: ['[/', '/]'],
  'rhombus-2': ['[\\', '\\]'],
  trapezoid: ['[/', '\\]'],
}
/** tldraw's tint and outline for each colour. */
const STYLES: Record<string, string> = {
  grey: 'fill:#eceef0,stroke:#a4a4a4',
  blue: 'fill:#dce1f8,stroke:#4465e9',
  'light-blue': 'fill:#ddeffa,stroke:#4ba1f1',
  violet: 'fill:#ecdcf2,stroke:#ae3ec9',
  'light-violet': 'fill:#f5eafa,stroke:#e085f4',
  green: 'fill:#d3e9e3,stroke:#099268',
  'light-green': 'fill:#dbf0e0,stroke:#4cb05e',
  yellow: 'fill:#f9f4d6,stroke:#f1ac4b',
  orange: 'fill:#f8e2d4,stroke:#e16919',
  red: 'fill:#f4dadb,stroke:#e03131',
  'light-red': 'fill:#f4dadb,stroke:#f87777',
}
const FLOWS = { down: 'TD', right: 'LR', up: 'BT', left: 'RL' }
const KEYWORDS =
  /^(end|graph|flowchart|subgraph|style|class|classDef|click|call|href|default|direction|linkStyle|interpolate|accTitle|accDescr|[ox]$|_|\d)/i

/**
 * Mermaid's own escapes, for every mark that its grammar, HTML or Markdown would read, and for
 * "direction TB", which acts even within quotes.
 */
const labelOf = (text: string): string =>
  `"${
    text
      .replaceAll(NO_TITLE, '')
      .replace(
        /[#"<>&`|\\$%*¶ﬂ]|(?<=\bfa[bklrs]?):|(?<=direction)[^\S\n]|[^\P{Cc}\n]/gu,
        (mark) => `#${mark.codePointAt(0)};`,
      )
      .replaceAll('\n', '<br>')
      // On a line with the word "style", Mermaid takes a colon and a later # for a colour.
      .replace(/:(?=\S*#)/g, '#58;') || ' '
  }"`

/** Writes shapes and their arrows as a Mermaid flowchart, with a comment that lists what was left out. */
export function toMermaid(outline: Outline, entries: Entry[]): string {
  const nodes = entries
    .filter((entry) => isSolid(entry) || entry.type === 'frame')
    .toSorted((a, b) => a.y - b.y || a.x - b.x)
  const ids = mermaidIdsOf(nodes)
  const links = entries.filter(isArrow).flatMap((arrow) => {
    const { from, to } = likelyEnds(outline, arrow)
    return from && to && ids.has(from) && ids.has(to) ? [{ arrow, from, to }] : []
  })
  const byFrame = Map.groupBy(nodes, (node) =>
    outline.ancestorsOf(node).find((ancestor) => ids.has(ancestor) && ancestor.type === 'frame'),
  )
  const linesOf = (frame: Entry | undefined, indent: string): string[] =>
    (byFrame.get(frame) ?? []).flatMap((node) => {
      const [open, close] = BRACKETS[node.type] ?? ['[', ']']
      if (node.type !== 'frame')
        return `${indent}${ids.get(node)}${open}${labelOf(node.card ? node.card.title || node.name : node.text)}${close}`
      return [
        `${indent}subgraph ${ids.get(node)}[${labelOf(node.text)}]`,
        ...linesOf(node, `${indent}  `),
        `${indent}end`,
      ]
    })
  const colored = Map.groupBy(
    nodes.filter(({ type, style }) => type !== 'frame' && STYLES[String(style.color)]),
    ({ style }) => String(style.color),
  )
  const written = new Set<Entry>([...nodes, ...links.map(({ arrow }) => arrow)])
  const omitted = Map.groupBy(
    entries.filter((entry) => !written.has(entry) && entry.type !== 'group'),
    ({ type }) => type,
  )

  return [
    `flowchart ${FLOWS[flowOf(links.map(({ from, to }) => [from, to])) ?? 'down']}`,
    ...linesOf(undefined, '  '),
    ...links.map(({ arrow, from, to }) => `  ${linkOf(arrow, ids.get(from)!, ids.get(to)!)}`),
    ...[...colored].flatMap(([color, shapes]) => {
      const name = color.replace('-', '_')
      return [
        `  classDef ${name} ${STYLES[color]}`,
        `  class ${shapes.map((shape) => ids.get(shape)).join(',')} ${name}`,
      ]
    }),
    ...(omitted.size > 0
      ? [`  %% Left out: ${[...omitted].map(([type, all]) => count(all.length, type)).join(', ')}`]
      : []),
    '',
  ].join('\n')
}

/** A Mermaid id for each node: its own, without the diagram's prefix and with invalid characters replaced. */
function mermaidIdsOf(nodes: Entry[]): Map<Entry, string> {
  const unique = uniqueIds([], '_')
  return new Map(
    nodes.map((node) => {
      const own =
        node.diagram && node.name !== node.diagram ? node.name.slice(node.diagram.length + 1) : node.name
      const plain = own.replace(/\W/g, '_')
      return [node, unique(KEYWORDS.test(plain) ? `n_${plain}` : plain)]
    }),
  )
}

/** Mermaid has no arrow with only a tail, so that one is turned round. */
function linkOf({ text, style }: Arrow, from: string, to: string): string {
  const isTurned = style.head === 'none' && style.tail !== 'none'
  const head = isTurned ? style.tail : style.head
  const end = head === 'none' ? '' : head === 'dot' ? 'o' : head === 'bar' ? 'x' : '>'
  const start = !isTurned && style.tail !== 'none' ? end.replace('>', '<') : ''
  const line = style.dash === 'dashed' || style.dash === 'dotted' ? '-.-' : end ? '--' : '---'
  return `${isTurned ? to : from} ${start}${line}${end}${text && `|${labelOf(text)}|`} ${isTurned ? from : to}`
}
