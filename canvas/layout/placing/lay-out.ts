import { LIMITS } from '../../../protocol/limits.ts'
import { idsOf } from '../../../protocol/lists.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import { type Rect, shifted, union } from '../../../shapes/geometry.ts'
import { inReadingOrder } from '../../outline/reading-order.ts'
import { bestLayout, FULL_EFFORT, type LayoutOptions, type Search } from './best-layout.ts'
import {
  BLOCK_GAP,
  componentsOf,
  edgesWithin,
  flatten,
  framed,
  GAP,
  include,
  paddingOf,
  withFansMarked,
  type Node,
  type PlacedGroup,
} from '../graph.ts'
import { calloutLayout } from './callouts.ts'
import { isDense } from './density.ts'
import { withLegend, withRowsLevel } from './finishing.ts'
import { MAX_NODES_FOR_GRID } from './grid/grid.ts'
import { withHubsGrown } from './hubs.ts'
import type { Edge } from '../link.ts'
import { blockOf } from './layered.ts'
import { withMargins } from './margins.ts'
import { ASPECT, pack, zoomOf } from './pack.ts'

/** Up to this many separate shapes become one row or column when a direction is given. */
const MAX_LIST_LENGTH = 12
/**
 * ELK gives each frame layers of its own, so many frames sprawl. Past this many pixels of a screen's height they are
 * laid out one by one, which crosses more arrows, if that leaves at most this share of it.
 */
const SPRAWL = 3500
const MOST_KEPT = 0.6
/** The room around such a frame, for the arrows that pass it. */
const CHANNEL = { w: 16, h: 16 }

/**
 * Places nodes relative to each other: as a graph where arrows join them, and in rows where none do.
 *
 * @example
 * const { rects } = await layOut(nodes, edges, { engine, direction: 'right' })
 * rects.get('api') // { x, y, w, h }, from the layout's top-left corner
 */
export const layOut = (nodes: Node[], edges: Edge[], options: LayoutOptions): Promise<PlacedGroup> =>
  layOutAll(nodes, withFansMarked(edges), { ...options, effort: { left: FULL_EFFORT } })

/** `width` is the room in a frame whose width was given. */
async function layOutAll(
  nodes: Node[],
  edges: Edge[],
  options: Search,
  width?: number,
): Promise<PlacedGroup> {
  const blocks: PlacedGroup[] = []
  const leaving = Map.groupBy(edges, ({ from }) => from)
  const components = inOrderOfSketch(componentsOf(nodes, edges), options.sketch)
  for (const component of components) {
    const candidates = flatten(component).flatMap(({ id }) => leaving.get(id) ?? [])
    const within = edgesWithin(component, candidates)
    const block = await layOutComponent(component, within, options)
    const isTooWide = width && block.w > width && component.length > 1 && !options.direction
    const narrow = isTooWide && (await layOutComponent(component, within, { ...options, direction: 'down' }))
    blocks.push(narrow && narrow.w < block.w ? narrow : block)
  }
  const hasDiagrams = blocks.some(({ rects }) => rects.size > 1)
  if (!hasDiagrams) return packed(blocks, GAP, options.direction, width)

  const titles = titlesAmong(components).map((i) => blocks[i]!)
  const isLegend = ([node, ...others]: Node[]): boolean => others.length === 0 && !!node!.isLegend
  const diagrams = blocks.filter((block, i) => !titles.includes(block) && !isLegend(components[i]!))
  const body = components
    .filter(isLegend)
    .flat()
    .reduce(withLegend, packed(diagrams, BLOCK_GAP / 2, options.direction, width))
  return titles.length > 0 ? stacked([stacked(titles, GAP / 4), body], GAP) : body
}

/** The indexes of the components to put on top as titles: the leading texts, and any sole large text. */
function titlesAmong(components: Node[][]): number[] {
  const kinds = components.map(([node, ...others]) => (others.length === 0 ? node!.words : undefined))
  const large = [...kinds.keys()].filter((i) => kinds[i] === 'large')
  const leading = kinds.indexOf(undefined)
  // Several large texts are the headings of sections, and stay in their order.
  if (large.length > 1 && large.at(-1)! > leading) return []
  return [...new Set([...large, ...kinds.slice(0, leading).keys()])]
}

/** Diagrams that stood side by side keep their order, whichever of them was the higher. */
function inOrderOfSketch(components: Node[][], sketch: LayoutOptions['sketch']): Node[][] {
  if (!sketch) return components
  const placed = components.map((nodes) => ({ nodes, ...union(nodes.map(({ id }) => sketch.get(id)!)) }))
  return inReadingOrder(placed).map(({ nodes }) => nodes)
}

async function layOutComponent(nodes: Node[], edges: Edge[], options: Search): Promise<PlacedGroup> {
  const inside = (node: Node, contents: Node[]): Promise<PlacedGroup> =>
    layOutAll(
      contents,
      edges,
      { ...options, direction: node.direction ?? options.direction },
      node.keepsWidth ? Math.max(1, node.w - 2 * paddingOf(node)) : undefined,
    )
  if (nodes.length === 1) {
    const node = nodes[0]!
    const { padded, unpad } = withMargins([{ ...node, waist: undefined }], edges)
    if (!node.children) return unpad(framed(padded[0]!))
    return framed(node, node.children.length > 0 ? await inside(node, node.children) : undefined)
  }

  const review = calloutLayout(nodes, edges, options.direction)
  if (review) return review

  // Children with no arrow out of their frame are laid out separately, and then count as a single node.
  const sealed = new Map<string, PlacedGroup>()
  const seal = async (node: Node): Promise<Node> => {
    if (!node.children?.length) return { ...node, children: undefined }
    const within = new Set(flatten([node]).map(({ id }) => id))
    const gates = new Set(
      edges.flatMap(({ from, to }) => (within.has(from) === within.has(to) ? [] : [from, to])),
    )
    const [open, closed] = [true, false].map((isOpen) =>
      componentsOf(node.children!, edges)
        .filter((part) => flatten(part).some(({ id }) => gates.has(id)) === isOpen)
        .flat(),
    ) as [Node[], Node[]]
    const block = closed.length > 0 ? await inside(node, closed) : undefined
    if (open.length === 0) {
      const whole = framed(node, block)
      const { w, h, y } = whole.rects.get(node.id)!
      whole.rects.delete(node.id)
      sealed.set(node.id, {
        ...whole,
        rects: new Map([...whole.rects].map(([id, rect]) => [id, shifted(rect, { x: 0, y: -y })])),
      })
      return { ...node, w, h, children: undefined }
    }
    const children: Node[] = []
    for (const child of open) children.push(await seal(child))
    if (block) {
      sealed.set(`${node.id} rest`, block)
      children.push({ id: `${node.id} rest`, w: block.w, h: block.h })
    }
    return { ...node, children }
  }
  const graph: Node[] = []
  for (const node of nodes) graph.push(await seal(node))

  const size = flatten(graph).length
  if (size > LIMITS.layoutShapes) {
    const fix = 'Give them x and y, or draw them in several calls.'
    throw new Problem(
      'too_large',
      `${size} connected shapes need a layout; the limit is ${LIMITS.layoutShapes}. ${fix}`,
    )
  }
  const inner = edgesWithin(graph, edges)
  const block = withRowsLevel(await bestLayout(withHubsGrown(graph, edges), inner, options), graph, inner)
  if (
    size > MAX_NODES_FOR_GRID &&
    !options.sketch &&
    zoomOf(block) > SPRAWL &&
    !isDense(idsOf(flatten(graph)), inner) &&
    nodes.some(({ children }) => children)
  ) {
    const compact = await frameByFrame(nodes, edges, options)
    if (zoomOf(compact) < MOST_KEPT * zoomOf(block)) return compact
  }
  for (const [id, contents] of sealed) {
    include(block.rects, contents, block.rects.get(id)!)
    if (id.endsWith(' rest')) block.rects.delete(id)
  }
  return block
}

/** Lays out each frame by itself, and then the frames by the arrows between them. */
async function frameByFrame(nodes: Node[], edges: Edge[], options: Search): Promise<PlacedGroup> {
  const parts = new Map<Node, PlacedGroup>()
  for (const node of nodes.filter(({ children }) => children))
    parts.set(node, await layOutComponent([node], edgesWithin([node], edges), options))
  const rootOf = new Map(nodes.flatMap((root) => flatten([root]).map(({ id }) => [id, root.id] as const)))
  const between = edges
    .map((edge) => ({ ...edge, from: rootOf.get(edge.from)!, to: rootOf.get(edge.to)!, rows: undefined }))
    .filter(({ from, to }) => from !== to)
  const wholes = nodes.map((node): Node => {
    const { w, h } = parts.get(node)?.rects.get(node.id) ?? node
    return { ...node, w, h, children: undefined, margin: parts.has(node) ? CHANNEL : node.margin }
  })
  const block = await bestLayout(wholes, between, options)
  for (const [{ id }, part] of parts) {
    const [own, wanted] = [part.rects.get(id)!, block.rects.get(id)!]
    include(block.rects, part, { x: wanted.x - own.x, y: wanted.y - own.y })
  }
  return blockOf(nodes, block.rects)
}

function packed(
  blocks: PlacedGroup[],
  gap: number,
  direction: Direction | undefined,
  width?: number,
): PlacedGroup {
  const isList =
    direction && blocks.length <= MAX_LIST_LENGTH && blocks.every(({ rects }) => rects.size === 1)
  const aspect = !isList ? ASPECT : direction === 'down' || direction === 'up' ? 0 : Infinity
  const { w, h, points } = pack(blocks, gap, aspect, aspect === 0 ? undefined : width)
  const rects = new Map<string, Rect>()
  for (const [i, block] of blocks.entries()) include(rects, block, points[i]!)
  return { w, h, rects }
}

function stacked(blocks: PlacedGroup[], gap: number): PlacedGroup {
  const rects = new Map<string, Rect>()
  let y = 0
  for (const block of blocks) {
    include(rects, block, { x: 0, y })
    y += block.h + gap
  }
  return { w: Math.max(...blocks.map(({ w }) => w)), h: y - gap, rects }
}
