import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { clip, quote } from '../../protocol/wording.ts'
import type { Diagram, EarlierColors } from './diagram.ts'
import { flowchart } from './flowchart.ts'
import { gantt } from './gantt.ts'
import { labelOf } from './label.ts'
import { mindmap } from './mindmap.ts'
import { classDiagram, erDiagram } from './records.ts'
import { sequence } from './sequence.ts'
import { state } from './state.ts'

/** Mermaid's own parser. It is large, so only the studio has it. */
export interface MermaidParser {
  /** Mermaid's id for the kind of a diagram, if it knows it. */
  detect(text: string): string | undefined
  /** The diagram's database, which is Mermaid's until the next parse. */
  parse(text: string): Promise<{ getDiagramTitle?(): string }>
}

/** By Mermaid's id for each kind. */
const CONVERTERS: Record<string, (db: never, earlier: EarlierColors) => Diagram> = {
  flowchart,
  'flowchart-v2': flowchart,
  'flowchart-elk': flowchart,
  sequence,
  state,
  stateDiagram: state,
  class: classDiagram,
  classDiagram,
  er: erDiagram,
  mindmap,
  gantt,
}
const KINDS = 'flowchart, sequenceDiagram, stateDiagram, classDiagram, erDiagram, mindmap and gantt'

const refusal = (detail: string): Problem => new Problem('bad_mermaid', detail, 'mermaid')

/** `firstLine` is the number of the text's first line in the file that it came from. */
export async function convertMermaid(
  parser: MermaidParser,
  source: string,
  earlier: EarlierColors,
  firstLine = 1,
): Promise<Diagram> {
  if (source.length > LIMITS.mermaidLength)
    throw new Problem('too_large', `the limit is ${LIMITS.mermaidLength} characters.`, 'mermaid')
  // Some of Mermaid's statements refuse a space after them, which nobody can see.
  const lines = source.split(/\r\n?|\n/).map((line) => line.trimEnd())
  const { body, title, hasConfig } = withoutPreamble(lines.join('\n'))
  const skipped = /^\s*/.exec(body)![0].split('\n').length - 1
  const start = body.trim().split('\n')[0]!
  if (start === '') throw refusal(`it is empty. A diagram starts with its kind: ${KINDS} are drawn.`)
  const kind = parser.detect(body)
  const convert = kind === undefined ? undefined : CONVERTERS[kind]
  if (!convert) {
    const what = kind
      ? `${start.split(/\s/)[0]} diagrams are not drawn`
      : `line ${firstLine + skipped}, ${quote(start, 40)}, names no kind of diagram`
    throw refusal(`${what}. The kinds are ${KINDS}.`)
  }

  try {
    const db = await parser.parse(body)
    const diagram = convert(db as never, earlier)
    if (hasConfig) diagram.notes.add('themes and other config are not applied')
    return {
      ...diagram,
      title: labelOf(title ?? db.getDiagramTitle?.(), false, diagram.notes).text || undefined,
    }
  } catch (error) {
    if (error instanceof Problem) throw error
    const { message } = error as Error
    if (/Edge limit exceeded/.test(message))
      throw new Problem('too_large', `a diagram has ${LIMITS.batchShapes} arrows at most.`, 'mermaid')
    if (/setting '(style|interpolate)'/.test(message))
      throw refusal('a linkStyle names a link that is not there. Links are counted from 0.')
    const reported = /error on line (\d+)/i.exec(message)?.[1]
    if (!reported) throw refusal(clip(message, 300))
    const isFlowchart = convert === flowchart
    const line = lineOf(body, Number(reported), isFlowchart)
    // A long list of the grammar's tokens tells nobody anything.
    const cause = /^Expecting .{1,80}$/m.exec(message)?.[0].replace(/.+/, ' $&.') ?? ''
    const hint = isFlowchart ? ' A label with brackets or other marks needs double quotes.' : ''
    throw refusal(
      `syntax error on line ${firstLine + line - 1}: ${quote(lines[line - 1]!.trim(), 120)}.${cause}${hint}`,
    )
  }
}

/** The line of `body` that Mermaid means. It counts no blank lines at the start, nor in a flowchart after a brace. */
function lineOf(body: string, reported: number, isFlowchart: boolean): number {
  let last = ''
  const counted = body
    .trimEnd()
    .split('\n')
    .flatMap((line, i) => {
      last = line.trim() || last
      return line.trim() || (last && !(isFlowchart && last.endsWith('}'))) ? [i + 1] : []
    })
  // A diagram that is cut short fails on the line after its last.
  return counted[reported - 1] ?? counted.at(-1)!
}

/** Mermaid drops these too, but with their lines, and then numbers its errors wrongly. */
function withoutPreamble(source: string): { body: string; title?: string; hasConfig: boolean } {
  const blanked = (text: string): string => text.replace(/[^\n]/g, '')
  let front = ''
  const body = source
    .replace(
      /^\s*(`{3,}|~{3,}) *mermaid *\n([^]*)\n *\1\s*$/i,
      (whole, _fence, inner: string) => blanked(whole.slice(0, whole.indexOf(inner))) + inner,
    )
    .replace(/^\s*--- *\n[^]*?\n *--- *$/m, (match, offset: number) =>
      offset === 0 ? blanked((front = match)) : match,
    )
    .replace(/%%\{[^]*?\}%%/g, blanked)
    .replace(/^[ \t]*%%.*/gm, '')
  const title = /^\s*title: *(["']?)(.*)\1 *$/m.exec(front)?.[2]
  return { body, title, hasConfig: /^\s*config:/m.test(front) || source.includes('%%{') }
}
