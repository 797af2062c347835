import { hrefOf } from '../../protocol/links.ts'
import { DIRECTIONS } from '../../protocol/vocabulary.ts'
import { count } from '../../protocol/wording.ts'
import { flowOf } from '../layout/flow.ts'
import { type Arrow, type Entry, isArrow, isSolid } from '../outline/entry.ts'
import { likelyEnds } from '../outline/likely-ends.ts'
import type { Outline } from '../outline/outline.ts'
import { uniqueIds } from '../unique-ids.ts'
import { escaped, quoted, type MermaidLink } from './mermaid-text.ts'
import { entityLines } from './to-mermaid-entities.ts'

const BRACKETS: Record<string, [string, string]> = {
  oval: ['([', '])'],
  pill: ['([', '])'],
  cylinder: ['[(', ')]'],
  ellipse: ['((', '))'],
  diamond: ['{', '}'],
  hexagon: ['{{', '}}'],
  rhombus: ['[/', '/]'],
  'rhombus-2': ['[\\', '\\]'],
  trapezoid: ['[/', '\\]'],
}
/** The shapes that Mermaid has only by name, and the frames that it can put round an icon. */
const NAMED: Record<string, string> = { queue: 'h-cyl', document: 'doc', browser: 'win-pane' }
const ICON_FORMS: Record<string, string> = {
  icon: '',
  rectangle: 'square',
  pill: 'rounded',
  ellipse: 'circle',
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

function nodeOf(id: string, { type, name, card, text, sub, rows = [], style }: Entry): string {
  const main = escaped(card ? card.title || name : [text, ...rows].join('\n'))
  const label = `"${main + (sub ? `<br><small>${escaped(sub)}</small>` : '') || ' '}"`
  const form = ICON_FORMS[type]
  const fields =
    style.icon && form !== undefined
      ? `icon: "${String(style.icon).replace('/', ':')}"${form && `, form: "${form}"`}`
      : NAMED[type] && `shape: ${NAMED[type]}`
  const [open, close] = BRACKETS[type] ?? ['[', ']']
  return `${id}${open}${label}${close}${fields ? `@{ ${fields} }` : ''}`
}

/**
 * Writes shapes and their arrows as Mermaid, with a comment that lists what was left out. It is a flowchart,
 * unless all that its arrows join are entities.
 */
export function toMermaid(outline: Outline, entries: Entry[], repository?: string): string {
  const all = entries
    .filter((entry) => (isSolid(entry) && entry.type !== 'legend') || entry.type === 'frame')
    .toSorted((a, b) => a.y - b.y || a.x - b.x)
  const entities = all.filter(({ type }) => type === 'entity')
  const isAside = ({ type }: Entry): boolean => ['frame', 'note', 'text'].includes(type)
  const isSchema = entities.length > 0 && all.every((entry) => entry.type === 'entity' || isAside(entry))
  const nodes = isSchema ? entities : all
  const ids = mermaidIdsOf(nodes)
  const links = entries.filter(isArrow).flatMap((arrow) => {
    const { from, to } = likelyEnds(outline, arrow)
    return from && to && ids.has(from) && ids.has(to) ? [{ arrow, from, to }] : []
  })
  const written = new Set<Entry>([...nodes, ...links.map(({ arrow }) => arrow)])
  const omitted = Map.groupBy(
    entries.filter((entry) => !written.has(entry) && entry.type !== 'group'),
    ({ type }) => type,
  )
  const counts = [...omitted].map(([type, each]) => count(each.length, type))
  const icons = nodes.filter(({ type, style }) => style.icon && ICON_FORMS[type] === undefined).length
  const leftOut = [...counts, ...(icons > 0 ? [count(icons, 'icon')] : [])].join(', ')
  const lines = isSchema ? entityLines(ids, nodes, links) : flowchartLines(outline, ids, nodes, links)
  const clicks = [...written].flatMap((entry) =>
    clickOf(entry, isSchema ? undefined : ids.get(entry), repository),
  )
  return [...lines, ...clicks, ...(leftOut ? [`  %% Left out: ${leftOut}`] : []), ''].join('\n')
}

/** Only a flowchart's nodes can be clicked, so any other link is a comment. */
function clickOf(
  { name, type, style: { link } }: Entry,
  id: string | undefined,
  repository?: string,
): string[] {
  if (!link) return []
  const address = (hrefOf(String(link), repository) ?? String(link)).replace(
    /["<>]|%(?=%)/g,
    encodeURIComponent,
  )
  return [
    id && type !== 'frame'
      ? `  click ${id} "${address}"`
      : `  %% ${name.replaceAll('%', '')} links to ${address}`,
  ]
}

function flowchartLines(
  outline: Outline,
  ids: Map<Entry, string>,
  nodes: Entry[],
  links: MermaidLink[],
): string[] {
  const byFrame = Map.groupBy(nodes, (node) =>
    outline.ancestorsOf(node).find((ancestor) => ids.has(ancestor) && ancestor.type === 'frame'),
  )
  const linesOf = (frame: Entry | undefined, indent: string): string[] =>
    (byFrame.get(frame) ?? []).flatMap((node) => {
      if (node.type !== 'frame') return indent + nodeOf(ids.get(node)!, node)
      return [
        `${indent}subgraph ${ids.get(node)}[${quoted(node.text)}]`,
        ...linesOf(node, `${indent}  `),
        `${indent}end`,
      ]
    })
  const colored = Map.groupBy(
    nodes.filter(({ type, style }) => type !== 'frame' && STYLES[String(style.color)]),
    ({ style }) => String(style.color),
  )
  return [
    `flowchart ${FLOWS[DIRECTIONS.find((direction) => nodes.every(({ flow, type }) => flow === direction || type === 'frame')) ?? flowOf(links.map(({ from, to }) => [from, to])) ?? 'down']}`,
    ...linesOf(undefined, '  '),
    ...links.map(({ arrow, from, to }) => `  ${linkOf(arrow, ids.get(from)!, ids.get(to)!)}`),
    ...[...colored].flatMap(([color, shapes]) => {
      const name = color.replace('-', '_')
      return [
        `  classDef ${name} ${STYLES[color]}`,
        `  class ${shapes.map((shape) => ids.get(shape)).join(',')} ${name}`,
      ]
    }),
  ]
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
  const end = head === 'none' ? '' : head === 'dot' ? 'o' : head === 'bar' || head === 'cross' ? 'x' : '>'
  const start = !isTurned && style.tail !== 'none' ? end.replace('>', '<') : ''
  const line = style.dash === 'dashed' || style.dash === 'dotted' ? '-.-' : end ? '--' : '---'
  return `${isTurned ? to : from} ${start}${line}${end}${text && `|${quoted(text)}|`} ${isTurned ? from : to}`
}
