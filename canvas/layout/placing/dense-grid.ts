import { idsOf, sum } from '../../../protocol/lists.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import type { Rect, Size } from '../../../shapes/geometry.ts'
import { runsBackwards, runsSideways } from '../flow.ts'
import { topologicalOrder } from '../../../shapes/topological-order.ts'
import { flatten, framed, include, type Node, type PlacedGroup } from '../graph.ts'
import { roomForLabel } from './layered.ts'
import type { Edge } from '../link.ts'
import { ASPECT } from './pack.ts'
import { randomFrom } from '../random.ts'

/** The width of the channel between two rows or columns, in pixels. It grows with the arrows per channel. */
const CHANNEL = { least: 110, most: 360, perArrow: 8, besideLabel: 80 }
const SWAPS_PER_NODE = 500
/** The most times that an arrow's length is worked out, over all the swaps. */
const MAX_STEPS = 6_000_000
/** The penalty for an arrow that does not follow the flow, in cells of length. */
const AGAINST_FLOW = 1.5
const TEMPERATURE = { first: 4, last: 0.2 }

/**
 * Places a dense graph in rows and columns, with empty channels between them. An elbow can follow the
 * channels from any shape to any other, whereas in a layered layout it has too few turns to avoid obstacles.
 */
export function denseGridLayout(nodes: Node[], edges: Edge[], direction: Direction): PlacedGroup {
  const isHorizontalFlow = runsSideways(direction)
  const blocks = nodes.map((node) =>
    framed(node, node.children && denseGridLayout(node.children, edges, direction)),
  )
  const places = new Map(nodes.flatMap((node, i) => flatten([node]).map(({ id }) => [id, i] as const)))
  const touching = edges.filter(({ from, to }) => places.has(from) || places.has(to))
  const pairs = touching
    .map(({ from, to }): [number, number] => [places.get(from) ?? -1, places.get(to) ?? -1])
    .filter(([from, to]) => from >= 0 && to >= 0 && from !== to)

  const width = CHANNEL.least + (CHANNEL.perArrow * touching.length) / (2 * Math.sqrt(nodes.length))
  const labels = touching.map((edge) => roomForLabel(edge, true))
  const channelOf = (extent: keyof Size): number =>
    Math.round(
      Math.max(Math.min(CHANNEL.most, width), ...labels.map((room) => room[extent] + CHANNEL.besideLabel)),
    )
  const channel = { w: channelOf('w'), h: channelOf('h') }
  const pitchOf = (extent: keyof Size): number =>
    sum(blocks.map((block) => block[extent])) / blocks.length + channel[extent]
  const columns = Math.sqrt((nodes.length * ASPECT * pitchOf('h')) / pitchOf('w'))
  const perRank = Math.max(1, Math.round(isHorizontalFlow ? nodes.length / columns : columns))

  const order = topologicalOrder(
    idsOf(nodes),
    pairs.map(([from, to]) => ({ from: nodes[from]!.id, to: nodes[to]!.id })),
  ).map((id) => places.get(id)!)
  const ranks = Math.ceil(nodes.length / perRank)
  const cells = annealCells(order, pairs, perRank).map((cell) => {
    const [slot, rank] = [cell % perRank, Math.floor(cell / perRank)]
    const along = runsBackwards(direction) ? ranks - 1 - rank : rank
    return isHorizontalFlow ? { w: along, h: slot } : { w: slot, h: along }
  })

  /** The start of each column or row, plus one entry past the last. */
  const startsOf = (extent: keyof Size): number[] => {
    const sizes: number[] = []
    for (const [i, cell] of cells.entries())
      sizes[cell[extent]] = Math.max(sizes[cell[extent]] ?? 0, blocks[i]![extent])
    const starts = [0]
    for (const size of sizes) starts.push(starts.at(-1)! + size + channel[extent])
    return starts
  }
  const [xs, ys] = [startsOf('w'), startsOf('h')]
  const rects = new Map<string, Rect>()
  for (const [i, { w, h }] of cells.entries()) include(rects, blocks[i]!, { x: xs[w]!, y: ys[h]! })
  return { w: xs.at(-1)! - channel.w, h: ys.at(-1)! - channel.h, rects }
}

/** Each node's cell, counted row by row. They start in `order`, and are swapped to shorten the arrows. */
function annealCells(order: number[], pairs: [number, number][], perRank: number): number[] {
  const cells = order.map(() => 0)
  for (const [cell, node] of order.entries()) cells[node] = cell
  if (pairs.length === 0) return cells
  const pairsAt = order.map((): [number, number][] => [])
  for (const pair of pairs) for (const end of pair) pairsAt[end]!.push(pair)
  const costAt = (node: number): number => {
    let cost = 0
    for (const pair of pairsAt[node]!) {
      const from = cells[pair[0]]!
      const to = cells[pair[1]]!
      const ahead = Math.floor(to / perRank) - Math.floor(from / perRank)
      cost += Math.abs((to % perRank) - (from % perRank)) + Math.abs(ahead) + (ahead > 0 ? 0 : AGAINST_FLOW)
    }
    return cost
  }
  const swap = (a: number, b: number): void => void ([cells[a], cells[b]] = [cells[b]!, cells[a]!])

  const random = randomFrom(1)
  const swaps = order.length * Math.min(SWAPS_PER_NODE, MAX_STEPS / (8 * pairs.length))
  for (let step = 0; step < swaps; step++) {
    const a = Math.floor(random() * order.length)
    const b = Math.floor(random() * order.length)
    const temperature = TEMPERATURE.first * (TEMPERATURE.last / TEMPERATURE.first) ** (step / swaps)
    const limit = costAt(a) + costAt(b) - temperature * Math.log(random())
    swap(a, b)
    if (costAt(a) + costAt(b) >= limit) swap(a, b)
  }
  return cells
}
