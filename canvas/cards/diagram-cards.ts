import { sourceOf } from '../../cards/mermaid/source.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { withNames } from '../draw/draw-diagram.ts'
import { diagramsIn, type DiagramSource, type DrawRequest } from '../draw/draw.ts'
import type { Outline } from '../outline/outline.ts'

/** The kinds that canvas/mermaid draws as shapes. Mermaid itself knows a kind by how its text starts. */
const NATIVE =
  /^(flowchart|graph|sequenceDiagram|stateDiagram|classDiagram|erDiagram|mindmap|gantt|architecture|kanban|swimlane)/

export interface DiagramCards {
  request: DrawRequest
  /** The diagrams that became cards, keyed by the input field that now holds each. */
  cards: Map<string, DiagramSource & { name: string }>
}

/**
 * Rewrites a call so that each Mermaid diagram that cannot become shapes becomes a card. The card replaces
 * any shapes drawn earlier under the same diagram name.
 */
export function withDiagramCards(request: DrawRequest, outline: Outline): DiagramCards {
  const { mermaid, diagram, shapes = [], remove = [], ...input } = request.input
  const sources = diagramsIn(request)
  if (sources.some(({ text }) => text.length > LIMITS.mermaidLength))
    throw new Problem('too_large', `the limit is ${LIMITS.mermaidLength} characters.`, 'mermaid')
  const { native = [], other = [] } = Object.groupBy(sources, ({ text, graph }) =>
    graph || NATIVE.test(sourceOf(text).start) ? 'native' : 'other',
  )
  const cards: DiagramCards['cards'] = new Map()
  if (other.length === 0) return { request, cards }

  const all = withNames(outline, [...other, ...native])
  const added = all.slice(0, other.length).map(({ text, firstLine, name }, i) => {
    cards.set(`shapes[${shapes.length + i}].text`, { text, name, firstLine })
    return {
      id: name,
      type: 'mermaid',
      text: text.replace(/^\s*(`{3,}|~{3,}) *mermaid *(\r?\n[^]*)\n *\1\s*$/i, '$2'),
    } as const
  })
  const named = all.slice(other.length)
  const replaced = outline.all().filter((entry) => added.some(({ id }) => id === entry.diagram))
  return {
    cards,
    request: {
      ...request,
      input: {
        ...input,
        shapes: [...shapes, ...added],
        remove: [...remove, ...replaced.map(({ name }) => name)],
      },
      diagrams: named.length > 0 ? named : undefined,
    },
  }
}

/** Rewrites an error about such a card so that it names the `mermaid` field and the line in the source file. */
export function blamingDiagram(error: unknown, { cards }: DiagramCards): unknown {
  const source = error instanceof Problem && cards.get(error.field ?? '')
  if (!source) return error
  const detail = error.message
    .replace(/^\S+ /, '')
    .replace(/(?<=line )\d+/, (line) => String(Number(line) + (source.firstLine ?? 1) - 1))
  return new Problem(error.code, detail, 'mermaid')
}
