import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'

/** A diagram's text, prepared for Mermaid's parser. Line numbers are preserved. */
export interface MermaidSource {
  body: string
  lines: string[]
  /** The line that names its kind, and the number of that line. */
  start: string
  startLine: number
  title?: string
  hasConfig: boolean
  /** The name of the theme that its config asks for. */
  theme?: string
}

const FENCED = /^\s*(`{3,}|~{3,}) *mermaid *\r?\n([^]*)\n *\1\s*$/i

export function sourceOf(text: string): MermaidSource {
  if (text.length > LIMITS.mermaidLength)
    throw new Problem('too_large', `the limit is ${LIMITS.mermaidLength} characters.`)
  // Some of Mermaid's statements refuse a space after them, which nobody can see.
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const parts = withoutPreamble(lines.join('\n'))
  return {
    ...parts,
    // These two refuse blank lines after their first, so the lines go before it.
    body: parts.body.replace(/^(\s*)(kanban|ishikawa\S*)(\n+)\n/, '$1$3$2\n'),
    lines,
    start: parts.body.trim().split('\n')[0]!,
    startLine: /^\s*/.exec(parts.body)![0].split('\n').length,
  }
}

/**
 * A diagram's text for Mermaid's renderer: cleaned as for the check, but with its title and config. An
 * invisible word joiner breaks up `url(` and the like, so that CSS cannot fetch anything.
 */
export const drawnText = (text: string): string =>
  text
    .replace(FENCED, '$2')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .filter((line) => !/^\s*%%(?!\{)/.test(line))
    .join('\n')
    .replace(/^\n+/, '')
    .replace(/^( *(kanban|ishikawa\S*)\n)\n+/m, '$1')
    .replace(/\b(url|image-set)(?=\()|\bstyle(?=\s*=\s*["'])|\\(?=[\w\\ -]{1,60}\()(?=[a-z\d])/gi, '$&\u2060')

export const namesNoKind = ({ start, startLine }: MermaidSource, firstLine = 1): string =>
  start === ''
    ? 'it is empty. A diagram starts with its kind, such as flowchart or sequenceDiagram.'
    : `line ${firstLine + startLine - 1}, ${quote(start, 40)}, names no kind of diagram, as flowchart or sequenceDiagram would.`

const LOOSE_ARROW = /[-=.]{2}[->=](\|[^|]*\|)?[\s;]*$/

/** A parser's error, with the line that it is on. `firstLine` is the number of the text's first line in its file. */
export function faultIn(
  { body, lines }: MermaidSource,
  { message }: Error,
  isFlowchart = false,
  firstLine = 1,
): string {
  const [, reported, column] = /error on line (\d+|\?)(, column)?/i.exec(message) ?? []
  if (!reported) return clip(message, 300)
  const line = lineOf(body, Number(reported) || Infinity, isFlowchart)
  // A long list of the grammar's tokens tells nobody anything.
  const cause = (column ? undefined : /^Expecting .{1,80}$/m.exec(message)?.[0].replace(/.+/, ' $&.')) ?? ''
  const hint = !isFlowchart
    ? ''
    : LOOSE_ARROW.test(lines[line - 1]!)
      ? ' Its arrow leads to no node.'
      : ' A label with brackets or other marks needs double quotes.'
  return `syntax error on line ${firstLine + line - 1}: ${quote(lines[line - 1]!.trim(), 120)}.${cause}${hint}`
}

/**
 * Maps Mermaid's line number to `body`. Mermaid skips blank lines at the start, in a sankey, and after a
 * flowchart's brace.
 */
function lineOf(body: string, reported: number, isFlowchart: boolean): number {
  const isSankey = /^\s*sankey/.test(body)
  let last = ''
  const counted = body
    .trimEnd()
    .split('\n')
    .flatMap((line, i) => {
      last = line.trim() || last
      return line.trim() || (last && !isSankey && !(isFlowchart && last.endsWith('}'))) ? [i + 1] : []
    })
  // A diagram that is cut short fails on the line after its last.
  return counted[reported - 1] ?? counted.at(-1)!
}

/** Blanks out the fence, front matter, directives and comments. Mermaid would delete their lines, and misnumber errors. */
function withoutPreamble(source: string): Pick<MermaidSource, 'body' | 'title' | 'hasConfig' | 'theme'> {
  const blanked = (text: string): string => text.replace(/[^\n]/g, '')
  let front = ''
  const body = source
    .replace(FENCED, (whole, _fence, inner: string) => blanked(whole.slice(0, whole.indexOf(inner))) + inner)
    .replace(/^\s*--- *\n[^]*?\n *--- *$/m, (match, offset: number) =>
      offset === 0 ? blanked((front = match)) : match,
    )
    .replace(/%%\{[^]*?\}%%/g, blanked)
    .replace(/^[ \t]*%%.*/gm, '')
  const title = /^\s*title: *(["']?)(.*)\1 *$/m.exec(front)?.[2]
  const config = [front, ...(source.match(/%%\{[^]*?\}%%/g) ?? [])].join('\n')
  const theme = /\btheme["']? *: *["']?([\w-]+)/.exec(config)?.[1]
  return { body, title, theme, hasConfig: /^\s*config:/m.test(front) || source.includes('%%{') }
}
