import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { type Rect, shifted, type Size, union } from '../../../shapes/geometry.ts'
import { runsSideways } from '../flow.ts'
import { extraLengthOf, flatten, paddingOf, type Node, type PlacedGroup } from '../graph.ts'
import { hasHub } from './hubs.ts'
import type { Edge } from '../link.ts'
import { MAX_LABEL_EMS } from '../../../shapes/arrows/label-width.ts'

/** Runs ELK. It is large, so only the studio has it. */
export type LayoutEngine = (graph: ElkNode) => Promise<ElkNode>

/** The options that differ between ELK runs on one graph. */
export interface Variant {
  direction: Direction

  /** Scales every gap. */
  room: number
}

/** ELK's gaps, in pixels. Labels take a layer of their own, so the gaps between layers are then smaller. */
const SPACING = {
  nodes: { horizontal: 48, vertical: 56 },
  edgeToNode: 28,
  edges: 20,
  layers: { plain: 76, labelled: 46, labelledCompact: 36 },
  edgeToLayer: { plain: 34, labelled: 16 },
  edgesBetweenLayers: { plain: 16, labelled: 12, atHub: 22 },
}
/** Past this many nodes, ELK is run with less care so that it stays quick. */
const LARGE_GRAPH = 40
/** In pixels: the width at which a label on a horizontal arrow wraps, and the space added to its size. */
const LABEL = { wrapWidth: 170, padding: 10 }

/** The space to reserve for an edge's label. */
export function roomForLabel({ label }: Edge, isHorizontalFlow: boolean): Size {
  if (!label) return { w: 0, h: 0 }
  const w = Math.min(
    label.w,
    isHorizontalFlow ? Math.max(LABEL.wrapWidth, label.longestWord) : MAX_LABEL_EMS * label.fontSize,
  )
  return { w: Math.ceil(w) + LABEL.padding, h: label.heightAt(w) + LABEL.padding }
}

/** ELK's layered (Sugiyama) layout. Its routes are discarded, but they reserve the room for ours. */
export async function layered(
  engine: LayoutEngine,
  nodes: Node[],
  edges: Edge[],
  variant: Variant,
): Promise<PlacedGroup> {
  const isHorizontalFlow = runsSideways(variant.direction)
  const all = flatten(nodes)
  const keys = new Map(all.map(({ id }, i) => [id, `n${i}`]))
  const inside = new Map(
    all.map((node) => [node.id, new Set(flatten(node.children ?? []).map(({ id }) => id))]),
  )
  const flowing = edges.filter(
    ({ from, to }) => from !== to && !inside.get(from)!.has(to) && !inside.get(to)!.has(from),
  )
  const hasLabels = flowing.some((edge) => edge.label ?? extraLengthOf(edge))
  const isLarge = all.length > LARGE_GRAPH
  const isBusy = hasHub(flowing)
  const gap = (pixels: number): string => String(Math.round(pixels * variant.room))

  // ELK takes spacing from each container, not from the root.
  const options = {
    'elk.spacing.nodeNode': gap(isHorizontalFlow ? SPACING.nodes.horizontal : SPACING.nodes.vertical),
    'elk.spacing.edgeNode': gap(SPACING.edgeToNode),
    'elk.spacing.edgeEdge': gap(SPACING.edges),
    'elk.spacing.edgeLabel': '2',
    'elk.layered.spacing.nodeNodeBetweenLayers': gap(
      SPACING.layers[hasLabels ? (isHorizontalFlow || isLarge ? 'labelled' : 'labelledCompact') : 'plain'],
    ),
    'elk.layered.spacing.edgeNodeBetweenLayers': gap(SPACING.edgeToLayer[hasLabels ? 'labelled' : 'plain']),
    'elk.layered.spacing.edgeEdgeBetweenLayers': gap(
      SPACING.edgesBetweenLayers[isBusy ? 'atHub' : hasLabels ? 'labelled' : 'plain'],
    ),
    'elk.layered.nodePlacement.strategy': 'BRANDES_KOEPF',
    'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
    // With one shared port a side, ELK centres shapes on each other, but leaves no lanes for a hub's arrows.
    'elk.layered.mergeEdges': String(!isBusy),
    'elk.layered.mergeHierarchyEdges': 'false',
    'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
    'elk.layered.thoroughness': '2',
  }
  const toElk = (node: Node): ElkNode => {
    const id = keys.get(node.id)!
    if (!node.children) return { id, width: node.w, height: node.h + (node.title?.h ?? 0) }
    const pad = paddingOf(node)
    const least = isHorizontalFlow ? [node.w, node.h] : [node.h, node.w]
    return {
      id,
      children: node.children.map(toElk),
      layoutOptions: {
        ...options,
        'elk.padding': `[top=${pad + (node.title?.h ?? 0)},left=${pad},bottom=${pad},right=${pad}]`,
        'elk.nodeSize.constraints': 'MINIMUM_SIZE',
        // ELK applies a container's minimum size before it rotates the graph to its direction.
        'elk.nodeSize.minimum': `(${least.join(',')})`,
      },
    }
  }
  const result = await engine({
    id: 'root',
    children: nodes.map(toElk),
    edges: flowing.map((edge, i): ElkExtendedEdge => {
      const { w, h } = roomForLabel(edge, isHorizontalFlow)
      const extra = extraLengthOf(edge)
      const label = {
        text: '-',
        width: (w || 1) + (isHorizontalFlow ? extra : 0),
        height: (h || 1) + (isHorizontalFlow ? 0 : extra),
        layoutOptions: { 'elk.edgeLabels.inline': 'true' },
      }
      return {
        id: `e${i}`,
        sources: [keys.get(edge.from)!],
        targets: [keys.get(edge.to)!],
        labels: hasLabels && (edge.label || isBusy || !isLarge) ? [label] : [],
      }
    }),
    layoutOptions: {
      ...options,
      'elk.algorithm': 'layered',
      'elk.direction': variant.direction.toUpperCase(),
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
    },
  })

  const rects = new Map<string, Rect>()
  const read = (
    { id, x = 0, y = 0, width = 0, height = 0, children }: ElkNode,
    dx: number,
    dy: number,
  ): void => {
    const node = all[Number(id.slice(1))]!
    const title = node.title?.h ?? 0
    const size = children ? { w: Math.round(width), h: Math.round(height - title) } : { w: node.w, h: node.h }
    rects.set(node.id, { x: Math.round(dx + x), y: Math.round(dy + y + title), ...size })
    for (const child of children ?? []) read(child, dx + x, dy + y)
  }
  for (const child of result.children ?? []) read(child, 0, 0)
  return blockOf(nodes, rects)
}

/** Moves rectangles so that together, with their frames' titles, they start at 0,0. */
export function blockOf(nodes: Node[], rects: Map<string, Rect>): PlacedGroup {
  const { x, y, w, h } = union(
    nodes.flatMap(({ id, title }) => [
      rects.get(id)!,
      shifted(rects.get(id)!, { x: 0, y: -(title?.h ?? 0) }),
    ]),
  )
  return { w, h, rects: new Map([...rects].map(([id, rect]) => [id, shifted(rect, { x: -x, y: -y })])) }
}
