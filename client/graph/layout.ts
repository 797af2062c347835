import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from 'd3-force'
import { Box, type VecModel } from 'tldraw'
import type { Output } from '../../protocol/operations.ts'
import { FreeRoom, spiralFrom, TURN } from './free-room.ts'
import { extentOf, type Measure } from './labels.ts'

type Graph = Output<'graph'>
export type Spots = Map<string, VecModel>

/** The view's size, in screen pixels. */
export interface Room {
  width: number
  height: number
}

const TICKS = 300
/** What a board with no links takes up, with its title. */
const CELL = { w: 165, h: 70 }

/**
 * A force-directed layout, in which no node or label overlaps another. Nodes in `earlier` keep their positions, so
 * that a live update moves nothing, unless a new title leaves too little room.
 */
export function layOut({ nodes, edges }: Graph, earlier: Spots, room: Room, measure: Measure): Spots {
  const linked = new Set([
    ...edges.flatMap(({ from, to }) => [from, to]),
    ...nodes.flatMap(({ id, board, shape }) => (shape ? [id, board] : [])),
  ])
  const settled = settle({ nodes: nodes.filter(({ id }) => linked.has(id)), edges }, earlier, room)
  const free = new FreeRoom()
  const spots: Spots = new Map()
  const loose: Graph['nodes'] = []
  for (const node of nodes.toSorted((a, b) => Number(earlier.has(b.id)) - Number(earlier.has(a.id)))) {
    const wanted = earlier.get(node.id) ?? settled.get(node.id)
    if (wanted) spots.set(node.id, free.take(extentOf(node, measure), spiralFrom(wanted))!)
    else loose.push(node)
  }

  // Boards with no links go in rows below. Among the rest, they would spread the graph until no label could be read.
  const web = Box.FromPoints([...settled.keys()].map((id) => spots.get(id)!))
  const width = Math.max(CELL.w, ...loose.map((node) => extentOf(node, measure).w + 1))
  const count = nodes.length - settled.size
  const columns = Math.min(count, Math.max(2, Math.round((1.1 * room.width) / width)))
  function* cells(): Generator<VecModel> {
    for (let cell = 0; ; cell++)
      yield {
        x: web.midX + ((cell % columns) - (columns - 1) / 2) * width,
        y: web.maxY + (1.5 + Math.floor(cell / columns)) * CELL.h,
      }
  }
  for (const node of loose)
    spots.set(node.id, free.take({ ...extentOf(node, measure), w: width - 1 }, cells())!)
  return spots
}

function settle({ nodes, edges }: Pick<Graph, 'nodes' | 'edges'>, earlier: Spots, room: Room): Spots {
  const isTall = room.height > room.width
  const bodies = nodes.map(({ id }): SimulationNodeDatum & { id: string } => ({
    id,
    fx: earlier.get(id)?.x,
    fy: earlier.get(id)?.y,
  }))
  // Start boards on a spiral with their cards around them, or different boards' cards would end up tangled.
  const boards = [...new Set(nodes.map(({ board }) => board))]
  for (const [i, { board, shape }] of nodes.entries()) {
    const n = boards.indexOf(board)
    const [far, near] = [260 * Math.sqrt(n + 0.5), shape ? 60 : 0]
    Object.assign(bodies[i]!, {
      x: far * Math.cos(n * TURN) + near * Math.cos(i * TURN),
      y: far * Math.sin(n * TURN) + near * Math.sin(i * TURN),
    })
  }
  const links = [
    ...edges.map(({ from, to }) => ({ source: from, target: to, length: isTall ? 170 : 240, pull: 0.05 })),
    ...nodes.flatMap(({ id, board, shape }) =>
      shape && nodes.some((node) => node.id === board)
        ? { source: id, target: board, length: 70, pull: 1 }
        : [],
    ),
  ]
  const simulation = forceSimulation(bodies)
    .force(
      'links',
      forceLink<(typeof bodies)[number], (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(({ length }) => length)
        .strength(({ pull }) => pull),
    )
    .force('apart', forceManyBody().strength(-700))
    .force('room', forceCollide(52))
    .force('x', forceX().strength(isTall ? 0.1 : 0.025))
    .force('y', forceY().strength(isTall ? 0.05 : 0.08))
    .stop()
  if (bodies.some(({ id }) => !earlier.has(id))) simulation.tick(TICKS)
  return new Map(bodies.map(({ id, x, y }) => [id, { x: x!, y: y! }]))
}
