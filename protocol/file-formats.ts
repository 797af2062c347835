import { LIMITS } from './limits.ts'

/** Tells which files are diagrams, for the server, a tab and the command alike. */

/** Files that have their own arrangement, which an import keeps. */
export const DRAWING_KINDS = ['excalidraw', 'drawio', 'canvas'] as const
export type DrawingKind = (typeof DRAWING_KINDS)[number]

/** Texts that say only what there is, and that we lay out. */
export type SourceFormat = 'dot' | 'sql' | 'compose' | 'kubernetes'

/** How much of a file's start `diagramKindOf` needs. */
export const HEAD_BYTES = 8192

/** The first that fits both the file's name and its start. */
const SIGNS: [kind: DrawingKind | 'tldr' | 'mermaid' | 'diagram', name: RegExp, head?: RegExp][] = [
  ['tldr', /\.tldr(\.json)?$/i],
  ['mermaid', /\.(mmd|mermaid)$/i],
  // A template for Word has the same ending.
  ['diagram', /\.(dot|gv)$/i, /^(?!\xd0\xcf)/],
  ['canvas', /\.canvas$/i],
  ['excalidraw', /\.(excalidraw(\.md|\.json)?)$/i],
  ['excalidraw', /\.md$/i, /^excalidraw-plugin:/m],
  ['excalidraw', /\.json$/i, /^\W*type"\s*:\s*"excalidraw["/]/],
  ['drawio', /\.(drawio|dio)$/i],
  ['drawio', /\.xml$/i, /<(mxfile|mxGraphModel)\b/],
  // One that was saved without its diagram is only an image.
  ['drawio', /\.(drawio|dio)\.svg$/i, /\scontent=["']/],
  ['drawio', /\.(drawio|dio)\.png$/i, /[tz]EXtmx|zTXtmx/],
  [
    'tldr',
    /\.json$/i,
    /^\W*(tldrawFileFormatVersion"|(document"\W+)?(store"\W+\w+:|schema"\W+schemaVersion"))/,
  ],
]

export function diagramKindOf(name: string, bytes: Uint8Array): (typeof SIGNS)[number][0] | undefined {
  // Without its zero bytes, UTF-16 reads as Latin-1 does.
  const head = String.fromCharCode(...bytes.subarray(0, HEAD_BYTES).filter(Boolean)).replace(
    /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/,
    '',
  )
  return SIGNS.find(([, ending, start]) => ending.test(name) && (start?.test(head) ?? true))?.[0]
}

export const isDrawingKind = (kind: string | undefined): kind is DrawingKind =>
  DRAWING_KINDS.includes(kind as DrawingKind)

const FENCED = /^(`{3,}|~{3,}) *mermaid\s*\n[^]*\n *\1$/i
const PREAMBLE = /^---\s*\n[^]*?\n *---|%%\{[^]*?\}%%|%%.*/g
/** The diagram's keyword must be alone on its line, so prose that starts with "graph" does not match. */
const KIND =
  /^((flowchart(-elk)?|graph)( +(T[BD]|BT|LR|RL)\b.*)?|(sequence|state|class|er|requirement)Diagram(-v2)?|mindmap|gantt|gitGraph( \w+)?:?|quadrantChart|journey|timeline|kanban|C4\w+|xychart|sankey|packet|pie(?=\s+["t])|\w+-beta|pie (title|showData).*)[ \t]*[;\r\n]\s*[^\s{]/
const ONE_LINE = /^(flowchart|graph) +(T[BD]|BT|LR|RL)[; ].*(--|==|-\.)/

export function looksLikeMermaid(text: string): boolean {
  const body = text.slice(0, 20_000).replace(PREAMBLE, '').trimStart()
  return FENCED.test(text) || KIND.test(body) || ONE_LINE.test(body)
}

export const looksLikeDot = (text: string): boolean =>
  /^\s*(strict\s+)?(digraph|graph)\s*("[^"]*"|[\p{L}\w.]+)?\s*\{/iu.test(
    text
      .slice(0, 4000)
      .replace(/^[ \t]*(\/\/|#).*|\/\*[^]*?\*\//gm, '')
      .replace(/\s+/g, ' '),
  )

/** The name of the diagram that a file of the project is drawn as. It has the whole path, so that no two files share one. */
export const diagramNameOf = (path: string): string =>
  path
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .slice(-LIMITS.nameLength)
    .replace(/^[-_]+/, '')
    .toWellFormed() || 'd'

/** What `kind=diagram` reads a text as. */
export function sourceFormatOf(name: string, text: string): SourceFormat | undefined {
  const isYaml = !/\.sql$/i.test(name)
  if (/\.(dot|gv)$/i.test(name) || looksLikeDot(text)) return 'dot'
  if (isYaml && /^[ \t-]*"?apiVersion"? ?:/m.test(text) && /^[ \t-]*"?kind"? ?:/m.test(text))
    return 'kubernetes'
  if (isYaml && (/^"?services"? *:/m.test(text) || /compose[^/]*\.ya?ml$/i.test(name))) return 'compose'
  return /(^|;|\*\/)[ \t]*create\s+(\w+\s+){0,2}table\b/im.test(text) ? 'sql' : undefined
}

const UNREAD: [format: string, name: RegExp][] = [
  ['D2', /\.d2$/i],
  ['PlantUML', /\.(puml|plantuml|pu|iuml|wsd)$/i],
  ['Visio', /\.(vsd[xm]?|vdx)$/i],
  ['Gliffy', /\.gliffy$/i],
  ['OmniGraffle', /\.graffle$/i],
  ['BPMN', /\.bpmn$/i],
]

/** The name of a diagram format that we know of, and do not read. */
export const unreadFormatOf = (name: string): string | undefined =>
  UNREAD.find(([, ending]) => ending.test(name))?.[0]

export function noteOnUnread(name: string): string[] {
  const format = unreadFormatOf(name)
  return format
    ? [`Drawroom does not read ${format}, so the file is a card. An agent can draw it from there`]
    : []
}
