import type { ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { type Rect, shifted, type Size, union } from '../../geometry.ts'
import { type PlacedGroup, flatten, type Node, paddingOf } from '../graph.ts'
import { hasHub } from './hubs.ts'
import type { Edge } from '../link.ts'
import { MAX_LABEL_EMS } from '../routing/place-label.ts'

/** Runs ELK. It is large, so only the studio has it. */
export type LayoutEngine = (graph: ElkNode) => Promise<ElkNode>

/** One way of asking ELK. */
export interface Variant {
  direction: Direction
  placement: 'NETWORK_SIMPLEX' | 'BRANDES_KOEPF'
  /** Scales every gap. */
  room: number
  seed: number
}

/** The size that a label is given room for. Along a horizontal arrow a long one wraps. */
export function roomForLabel({ label }: Edge, isHorizontalFlow: boolean): Size {
  if (!label) return { w: 0, h: 0 }
  const w = Math.min(
    label.w,
    isHorizontalFlow ? Math.max(170, label.longestWord) : MAX_LABEL_EMS * label.fontSize,
  )
  return { w: Math.ceil(w) + 10, h: label.heightAt(w) + 10 }
}

/** Sets connected nodes in layers. ELK's own routes are not kept, but they reserve the room for ours. */
export async function layered(
  engine: LayoutEngine,
  nodes: Node[],
  edges: Edge[],
  variant: Variant,
): Promise<PlacedGroup> {
  const isHorizontalFlow = variant.direction === 'right' || variant.direction === 'left'
  const all = flatten(nodes)
  const keys = new Map(all.map(({ id }, i) => [id, `n${i}`]))
  const inside = new Map(
    all.map((node) => [node.id, new Set(flatten(node.children ?? []).map(({ id }) => id))]),
  )
  const flowing = edges.filter(
    ({ from, to }) => from !== to && !inside.get(from)!.has(to) && !inside.get(to)!.has(from),
  )
  const hasLabels = flowing.some(({ label }) => label)
  const isBusy = hasHub(flowing)
  const gap = (pixels: number): string => String(Math.round(pixels * variant.room))

  // ELK takes spacing from each container, not from the root.
  const options = {
    'elk.spacing.nodeNode': gap(isHorizontalFlow ? 48 : 56),
    'elk.spacing.edgeNode': gap(28),
    'elk.spacing.edgeEdge': gap(20),
    'elk.spacing.edgeLabel': '2',
    'elk.layered.spacing.nodeNodeBetweenLayers': gap(
      hasLabels ? (isHorizontalFlow || all.length > 40 ? 46 : 36) : 76,
    ),
    'elk.layered.spacing.edgeNodeBetweenLayers': gap(hasLabels ? 16 : 34),
    'elk.layered.spacing.edgeEdgeBetweenLayers': gap(isBusy ? 22 : hasLabels ? 12 : 16),
    'elk.layered.nodePlacement.strategy': variant.placement,
    'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
    // With one shared port a side, ELK centres shapes on each other, but leaves no lanes for a hub's arrows.
    'elk.layered.mergeEdges': String(!isBusy),
    'elk.layered.mergeHierarchyEdges': 'false',
    'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
    'elk.layered.thoroughness': all.length > 40 ? '2' : '7',
    'elk.randomSeed': String(variant.seed),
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
        // ELK reads a container's least size before it turns the graph to its direction.
        'elk.nodeSize.minimum': `(${least.join(',')})`,
      },
    }
  }
  const result = await engine({
    id: 'root',
    children: nodes.map(toElk),
    edges: flowing.map((edge, i): ElkExtendedEdge => {
      const { w, h } = roomForLabel(edge, isHorizontalFlow)
      const label = {
        text: '-',
        width: w || 1,
        height: h || 1,
        layoutOptions: { 'elk.edgeLabels.inline': 'true' },
      }
      return {
        id: `e${i}`,
        sources: [keys.get(edge.from)!],
        targets: [keys.get(edge.to)!],
        labels: hasLabels && (edge.label || isBusy || all.length <= 40) ? [label] : [],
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
