import { Vec, type VecModel } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { clip } from '../../protocol/wording.ts'
import { type Extent, FreeRoom, spiralFrom } from './free-room.ts'

type Graph = Output<'graph'>
type Node = Graph['nodes'][number]
type Edge = Graph['edges'][number]

/** The width of a label, in the graph's own units. */
export type Measure = (text: string) => number

const RADIUS = { board: 13, card: 7 }
/** From the bottom of a node's circle to its label's baseline. */
export const BASELINE = 15
const LINE = { above: 15, below: 6 }
const GAP = 8
/** Where along its edge a label may go, best first. */
const ALONG = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]

export const radiusOf = (id: string): number => (id.includes('#') ? RADIUS.card : RADIUS.board)
export const nodeLabel = ({ shape, label, title }: Node): string => clip(shape ? label || shape : title, 22)
export const edgeLabel = ({ kind, changed }: Edge): string =>
  [kind, changed && 'changed'].filter(Boolean).join(', ')

/** A node's circle, and its label under it. */
export const extentOf = (node: Node, measure: Measure): Extent => ({
  w: Math.max(2 * radiusOf(node.id), measure(nodeLabel(node))) + GAP,
  above: radiusOf(node.id) + 2,
  below: radiusOf(node.id) + BASELINE + LINE.below,
})

/** Where each of these edges' labels has its baseline: on its line where that is free, and otherwise near it. */
export function placeEdgeLabels(
  nodes: Node[],
  edges: Edge[],
  spots: Map<string, VecModel>,
  measure: Measure,
): Map<Edge, VecModel> {
  const room = new FreeRoom()
  for (const node of nodes) room.take(extentOf(node, measure), [spots.get(node.id)!])
  return new Map(
    edges.filter(edgeLabel).map((edge) => {
      const along = ALONG.map((share) =>
        Vec.Lrp(spots.get(edge.from)!, spots.get(edge.to)!, share).addXY(0, 4),
      )
      const extent = { w: measure(edgeLabel(edge)) + GAP, ...LINE }
      return [edge, room.take(extent, along) ?? room.take(extent, spiralFrom(along[0]!))!]
    }),
  )
}

/** Measures in the boldest of the graph's fonts, with some to spare in case that has not loaded yet. */
export function measureIn(view: HTMLElement): Measure {
  const context = document.createElement('canvas').getContext('2d')!
  context.font = `600 13px ${getComputedStyle(view).fontFamily}`
  return (text) => 1.06 * context.measureText(text).width
}
