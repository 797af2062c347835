import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote, words } from '../../protocol/wording.ts'
import type { TextRun } from '../../shapes/rich-text.ts'
import { runsOf } from '../../shapes/words.tsx'
import type { Graph, ShapeSpec } from './diagram.ts'
import { withGenerics } from './generics.ts'
import { arrowOf, frameOf, type GraphDb, type GraphNode, labelOfItem, noteOf, shapeOf } from './graph-data.ts'
import { labelFrom, labelOf, linesOf, withMark } from './label.ts'
import { DIRECTIONS } from './styles.ts'

/** Class and ER diagrams: entities with rows. */

interface Member {
  /** The whole member as HTML. The other fields are its parts, as written. */
  text: string
  visibility: string
  id: string
  parameters?: string
  returnType?: string
  classifier?: string
}

type ClassNode = GraphNode & { text?: string; annotations?: string[]; members?: Member[]; methods?: Member[] }
type Attribute = { type: string; name: string; keys: string[]; comment?: string }
type EntityNode = GraphNode & { alias?: string; attributes?: Attribute[] }

/** UML underlines a static member, and sets an abstract one in italics. */
const CLASSIFIER_MARKS: Record<string, string> = { $: 'underline', '*': 'italic' }

const entityOf = (node: GraphNode, title: TextRun[][], rows: TextRun[][]): ShapeSpec => {
  if (rows.length > LIMITS.rows)
    throw new Problem(
      'too_large',
      `${quote(node.id)} has ${rows.length} rows; the limit is ${LIMITS.rows}.`,
      'mermaid',
    )
  const spec = shapeOf(node, labelFrom(title))
  return { ...spec, type: 'entity', extras: { ...spec.extras, rows } }
}

function htmlOf({ text, visibility, id, parameters, returnType }: Member): string {
  const call =
    parameters === undefined
      ? ''
      : `(${parameters})${returnType ? `: ${returnType.replace(/^\s*:\s*/, '')}` : ''}`
  const written = withGenerics(id + call)
  // Mermaid escapes the visibility for Markdown, which we do not apply to code.
  return written === undefined ? text.replace(/^\\/, '') : visibility + written.replaceAll('<', '&lt;')
}

export function classDiagram(db: GraphDb<ClassNode>): Graph {
  const notes = new Set<string>()
  const { nodes, edges } = db.getData()
  const membersOf = (members: Member[] = []): TextRun[][] =>
    members.flatMap(({ classifier, ...member }) => {
      const lines = linesOf(htmlOf(member), false, notes)
      const mark = CLASSIFIER_MARKS[classifier ?? '']
      return mark ? withMark(lines, mark) : lines
    })
  const shapeFor = (node: ClassNode): ShapeSpec => {
    if (node.isGroup) return frameOf(node, notes)
    if (node.shape === 'note') return noteOf(node, notes)
    if (node.shape !== 'classBox')
      return {
        ...shapeOf(node, labelOfItem(node, notes)),
        type: 'rectangle',
        size: 's',
        dash: 'none',
        fill: 'none',
      }
    const name = linesOf(node.text ?? node.label ?? node.id, false, notes)
    const sub = (node.annotations ?? []).map((annotation) => `«${annotation}»`).join(' ')
    return { ...entityOf(node, name, membersOf([...(node.members ?? []), ...(node.methods ?? [])])), sub }
  }
  const noteIds = new Set(nodes.flatMap(({ id, shape }) => (shape === 'note' ? id : [])))
  const arrows = edges.map((edge) => arrowOf(edge, labelOf(edge.label, true, notes), noteIds.has(edge.start)))
  return {
    shapes: nodes.map(shapeFor),
    arrows,
    direction: DIRECTIONS[db.getDirection() ?? ''] ?? 'down',
    notes,
  }
}

export function erDiagram(db: GraphDb<EntityNode>): Graph {
  const notes = new Set<string>()
  const { nodes, edges } = db.getData()
  // Mermaid's ids hold the entity's position in the text.
  const names = new Map(nodes.map(({ id, label }) => [id, label ?? id]))
  const shapes = nodes.map((node) => {
    const rows = (node.attributes ?? []).map(({ name, type, keys, comment }) =>
      runsOf(
        words(
          name,
          withGenerics(type) ?? type,
          ...keys,
          comment && `"${labelOf(comment, false, notes).text}"`,
        ),
      ),
    )
    return entityOf(
      { ...node, id: names.get(node.id)! },
      linesOf(node.alias || node.label || '', true, notes),
      rows,
    )
  })
  const arrows = edges.map((edge) =>
    arrowOf(
      { ...edge, start: names.get(edge.start)!, end: names.get(edge.end)! },
      labelOfItem({ label: edge.label }, notes),
    ),
  )
  // Mermaid reports TB when no direction is given, so TB leaves the choice to the layout.
  const direction = db.getDirection()
  return { shapes, arrows, direction: direction === 'TB' ? undefined : DIRECTIONS[direction ?? ''], notes }
}
