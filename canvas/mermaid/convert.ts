import { faultIn, namesNoKind, sourceOf } from '../../cards/mermaid/source.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { architecture } from './architecture.ts'
import type { Diagram, EarlierColors } from './diagram.ts'
import { flowchart, swimlanes } from './flowchart.ts'
import { gantt } from './gantt.ts'
import { kanban } from './kanban.ts'
import { labelOf } from './label.ts'
import { mindmap } from './mindmap.ts'
import { classDiagram, erDiagram } from './records.ts'
import { sequence } from './sequence.ts'
import { state } from './state.ts'

/** Mermaid's own parser. It is large, so only the studio has it. */
export interface MermaidParser {
  /** Mermaid's id for the kind of a diagram, if it knows it. */
  detect(text: string): string | undefined
  /** Returns the diagram's database, which is valid only until the next parse. */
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
  architecture,
  kanban,
  swimlane: swimlanes,
}

const refusal = (detail: string): Problem => new Problem('bad_mermaid', detail, 'mermaid')

/**
 * Converts Mermaid text to shapes and arrows. `firstLine` is where the text starts in its file, for errors.
 *
 * @example
 * const diagram = await convertMermaid(parser, 'flowchart LR; api --> db', () => undefined)
 * if (!isFigure(diagram)) diagram.shapes.map(({ id }) => id) // ['api', 'db']
 */
export async function convertMermaid(
  parser: MermaidParser,
  text: string,
  earlier: EarlierColors,
  firstLine = 1,
): Promise<Diagram> {
  const source = sourceOf(text)
  const convert = CONVERTERS[parser.detect(source.body) ?? '']
  if (!convert) throw refusal(namesNoKind(source, firstLine))

  try {
    const db = await parser.parse(source.body)
    const diagram = convert(db as never, earlier)
    if (source.hasConfig) diagram.notes.add('themes and other config are not applied')
    return {
      ...diagram,
      title: labelOf(source.title ?? db.getDiagramTitle?.(), false, diagram.notes).text || undefined,
    }
  } catch (error) {
    if (error instanceof Problem) throw error
    const { message } = error as Error
    if (/Edge limit exceeded/.test(message))
      throw new Problem('too_large', `a diagram has ${LIMITS.batchShapes} arrows at most.`, 'mermaid')
    if (/setting '(style|interpolate)'/.test(message))
      throw refusal('a linkStyle names a link that is not there. Links are counted from 0.')
    throw refusal(faultIn(source, error as Error, convert === flowchart, firstLine))
  }
}
