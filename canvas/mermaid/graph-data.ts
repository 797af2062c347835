import { LIMITS } from '../../protocol/limits.ts'
import { normalLink } from '../../protocol/links.ts'
import type { Head } from '../../protocol/vocabulary.ts'
import { clip } from '../../protocol/wording.ts'
import { NO_TITLE } from '../../shapes/layouts/members.ts'
import { type ArrowSpec, type ShapeSpec } from './diagram.ts'
import { labelOf, withoutIcon, type Label } from './label.ts'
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

const HEADS: Record<string, Head> = {
  arrow_point: 'arrow',
  arrow_barb: 'arrow',
  arrow_circle: 'dot',
  arrow_cross: 'cross',
  extension: 'hollow-triangle',
  composition: 'diamond',
  aggregation: 'hollow-diamond',
  dependency: 'arrow',
  lollipop: 'dot',
  only_one: 'one',
  zero_or_one: 'zero-one',
  one_or_more: 'one-many',
  zero_or_more: 'zero-many',
  md_parent: 'diamond',
}
/** An arrow has one fill, for both of its stock heads. */
const FILLED = new Set(['arrow_circle', 'composition'])

export const labelOfItem = (
  { label, labelType }: { label?: string; labelType?: string },
  notes: Set<string>,
): Label => labelOf(label, labelType === 'markdown', notes)

/** A node's parent, style and label. The caller adds its type. */
export function shapeOf(node: GraphNode, { text, richText }: Label): ShapeSpec {
  const { color, dash } = lookOf(node.cssCompiledStyles, node.cssStyles, node.styles)

  return {
    id: node.id,
    in: node.parentId ?? '',
    text,

    color,
    dash: dash ?? 'solid',
    link: normalLink(node.link ?? ''),
    extras: { richText },
  }
}

export function frameOf(node: GraphNode, notes: Set<string>): ShapeSpec {
  const { color } = lookOf(node.cssCompiledStyles, node.cssStyles)
  const { icon, label } = withoutIcon(node.label)
  const text = labelOfItem({ ...node, label }, notes).text || NO_TITLE
  return {
    icon,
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
    headText: clip(labelOf(edge.endLabelLeft, false, new Set()).text, LIMITS.endText),
    tailText: clip(labelOf(edge.startLabelRight, false, new Set()).text, LIMITS.endText),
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
