import type { ArrowInput } from '../../protocol/operations/draw.ts'
import { type ArrowSpec, NO_TITLE, type ShapeSpec } from './diagram.ts'
import { type Label, labelOf } from './label.ts'
import { DIRECTIONS, lookOf } from './styles.ts'

/** The `getData` result of Mermaid's flowchart, state, class and ER databases, with conversions shared by all four. */

export interface GraphDb<Node = GraphNode> {
  getData(): { nodes: Node[]; edges: GraphEdge[] }
  getDirection(): string | undefined
}

export interface GraphNode {
  id: string
  label?: string
  labelType?: string
  shape?: string
  parentId?: string
  isGroup?: boolean
  dir?: string
  link?: string
  cssStyles?: string[]
  cssCompiledStyles?: string[]
  styles?: string[]
}

export interface GraphEdge {
  start: string
  end: string
  label?: string
  labelType?: string
  pattern?: string
  thickness?: string
  arrowTypeStart?: string
  arrowTypeEnd?: string
  style?: string[] | string
  cssCompiledStyles?: string[]
  startLabelRight?: string
  endLabelLeft?: string
}

type Head = NonNullable<ArrowInput['head']>

const HEADS: Record<string, Head> = {
  arrow_point: 'arrow',
  arrow_barb: 'arrow',
  arrow_circle: 'dot',
  arrow_cross: 'bar',
  extension: 'triangle',
  composition: 'diamond',
  aggregation: 'diamond',
  dependency: 'arrow',
  lollipop: 'dot',
  only_one: 'bar',
  zero_or_one: 'dot',
  one_or_more: 'inverted',
  zero_or_more: 'inverted',
  md_parent: 'diamond',
}
/** tldraw fills both heads of an arrow or neither. */
const FILLED = new Set(['arrow_circle', 'composition', 'one_or_more'])

export const labelOfItem = (
  { label, labelType }: { label?: string; labelType?: string },
  notes: Set<string>,
): Label => labelOf(label, labelType === 'markdown', notes)

/** A node's parent, style and label. The caller adds its type. */
export function shapeOf(node: GraphNode, { text, richText }: Label): ShapeSpec {
  const { color, dash } = lookOf(node.cssCompiledStyles, node.cssStyles, node.styles)
  const url = /^https?:$/.test(URL.parse(node.link ?? '')?.protocol ?? '') ? node.link! : ''
  return {
    id: node.id,
    in: node.parentId ?? '',
    text,
    color,
    dash: dash ?? 'solid',
    extras: { richText, props: { url } },
  }
}

export function frameOf(node: GraphNode, notes: Set<string>): ShapeSpec {
  const { color } = lookOf(node.cssCompiledStyles, node.cssStyles)
  const text = labelOfItem(node, notes).text || NO_TITLE
  return {
    id: node.id,
    type: 'frame',
    in: node.parentId ?? '',
    text,
    color,
    extras: { flow: DIRECTIONS[node.dir ?? ''] },
  }
}

export function arrowOf(edge: GraphEdge, { text, richText }: Label, isAside = false): ArrowSpec {
  const { color = 'black', dash, isThick } = lookOf(edge.cssCompiledStyles, edge.style)
  const isFilled = FILLED.has(edge.arrowTypeStart ?? '') || FILLED.has(edge.arrowTypeEnd ?? '')
  return {
    from: edge.start,
    to: edge.end,
    text,
    color,
    dash: edge.pattern === 'dotted' || edge.pattern === 'dashed' ? 'dashed' : (dash ?? 'solid'),
    size: isThick || edge.thickness === 'thick' ? 'm' : 's',
    head: HEADS[edge.arrowTypeEnd ?? ''] ?? 'none',
    tail: HEADS[edge.arrowTypeStart ?? ''] ?? 'none',
    extras: {
      richText,
      props: { fill: isFilled ? 'fill' : 'none' },
      isHidden: edge.thickness === 'invisible',
      isAside,
    },
  }
}

/** A shape that is only a point: a start, an end or a junction. */
export const dotOf = (node: GraphNode, size: number, isFilled: boolean): ShapeSpec => ({
  id: node.id,
  type: 'ellipse',
  in: node.parentId ?? '',
  text: '',
  w: size,
  h: size,
  color: 'black',
  fill: isFilled ? 'fill' : 'semi',
  size: isFilled ? 's' : 'xl',
})

/** A fork or a join, which lies across the flow. */
export const barOf = (node: GraphNode, direction: string | undefined): ShapeSpec => ({
  ...dotOf(node, 12, true),
  type: 'rectangle',
  ...(direction === 'LR' || direction === 'RL' ? { h: 120 } : { w: 120 }),
})

export const noteOf = (node: GraphNode, notes: Set<string>): ShapeSpec => ({
  ...shapeOf({ ...node, cssStyles: [], cssCompiledStyles: [] }, labelOfItem(node, notes)),
  type: 'rectangle',
  color: 'yellow',
  size: 's',
})
