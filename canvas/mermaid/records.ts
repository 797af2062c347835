import type { TextRun } from '../../shapes/rich-text.ts'
import type { ArrowSpec, Graph, ShapeSpec } from './diagram.ts'
import { withGenerics } from './generics.ts'
import { arrowOf, frameOf, type GraphDb, type GraphNode, labelOfItem, noteOf, shapeOf } from './graph-data.ts'
import { labelFrom, linesOf, withMark } from './label.ts'
import { DIRECTIONS } from './styles.ts'

/** Class and ER diagrams: boxes that list what is in them. */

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

/** A class or entity as a single shape, so that it is edited as one, with lines between its compartments. */
function boxOf(node: GraphNode, compartments: TextRun[][][]): ShapeSpec {
  const lines: TextRun[][] = []
  const rules: number[] = []
  for (const compartment of compartments.filter((each) => each.length > 0)) {
    if (lines.length > 0) rules.push(lines.push([]) - 1)
    lines.push(...compartment)
  }
  const spec = shapeOf(node, labelFrom(lines))
  const isList = rules.length > 0
  const props = { ...spec.extras!.props, verticalAlign: isList ? 'start' : 'middle' }
  return {
    ...spec,
    type: 'rectangle',
    size: 's',
    align: isList ? 'start' : 'middle',
    extras: { ...spec.extras, props, rules },
  }
}

function htmlOf({ text, visibility, id, parameters, returnType }: Member): string {
  const call = parameters === undefined ? '' : `(${parameters})${returnType ? ` : ${returnType}` : ''}`
  const written = withGenerics(id + call)
  // Mermaid escapes the visibility for Markdown, which we do not apply to code.
  return written === undefined ? text.replace(/^\\/, '') : visibility + written.replaceAll('<', '&lt;')
}

/** In these diagrams an arrowhead's shape carries meaning, and a thin arrow's head is too small to read. */
const withLargeHeads = (arrow: ArrowSpec): ArrowSpec => ({
  ...arrow,
  size: 'l',
  extras: { ...arrow.extras, props: { ...arrow.extras!.props, scale: 0.75 } },
})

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
    const annotations = withMark(
      (node.annotations ?? []).map((name) => [{ text: `«${name}»`, marks: [] }]),
      'italic',
    )
    const name = withMark(linesOf(node.text ?? node.label ?? node.id, false, notes), 'bold')
    return boxOf(node, [[...annotations, ...name], membersOf(node.members), membersOf(node.methods)])
  }
  const arrows = edges.map((edge) => {
    const [from, to] = [edge.startLabelRight, edge.endLabelLeft].map((end) =>
      end === 'none' ? '' : (end ?? ''),
    )
    if (from || to)
      notes.add('a tldraw arrow has one label, so multiplicities are its last line, as "from : to"')
    const lines = [
      ...(edge.label ? linesOf(edge.label, true, notes) : []),
      ...(from || to ? [[{ text: `${from} : ${to}`.trim(), marks: [] }]] : []),
    ]
    const isNote = nodes.some(({ id, shape }) => shape === 'note' && id === edge.start)
    const arrow = arrowOf(edge, labelFrom(lines.length > 0 ? lines : [[]]), isNote)
    return isNote ? arrow : withLargeHeads(arrow)
  })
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
    const rows = (node.attributes ?? []).map(({ name, type, keys, comment = '' }) => [
      name,
      withGenerics(type) ?? type,
      keys.join(','),
      comment,
    ])
    const widths = [0, 1, 2, 3].map((column) => Math.max(0, ...rows.map((row) => row[column]!.length)))
    // In a fixed-width font, padding makes columns.
    const table = rows.map((row) => {
      const cells = row.flatMap((cell, column) => (widths[column] ? [cell.padEnd(widths[column])] : []))
      return [{ text: cells.join('  ').trimEnd(), marks: ['code'] }]
    })
    const name = withMark(linesOf(node.alias || node.label || '', true, notes), 'bold')
    return boxOf({ ...node, id: names.get(node.id)! }, [name, table])
  })
  if (edges.length > 0)
    notes.add(
      "tldraw has no crow's feet: a bar is one, a ring is zero or one, and a fan is many, filled if at least one",
    )
  const arrows = edges.map((edge) =>
    withLargeHeads(
      arrowOf(
        { ...edge, start: names.get(edge.start)!, end: names.get(edge.end)! },
        labelOfItem({ label: edge.label }, notes),
      ),
    ),
  )
  // Mermaid reports TB when no direction is given, so TB leaves the choice to the layout.
  const direction = db.getDirection()
  return { shapes, arrows, direction: direction === 'TB' ? undefined : DIRECTIONS[direction ?? ''], notes }
}
