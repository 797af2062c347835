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

type Graph = Output<'graph'>
export type Spots = Map<string, VecModel>

/** The view's size, in screen pixels. */
export interface Room {
  width: number
  height: number
}

const TICKS = 300
/** The golden angle. */
const TURN = 2.4
/** What a board with no links takes up, with its title. */
const CELL = { w: 165, h: 70 }

/** A force-directed layout. Nodes in `earlier` keep their positions, so that a live update moves nothing. */
export function layOut({ nodes, edges }: Graph, earlier: Spots, room: Room): Spots {
  const linked = new Set([
    ...edges.flatMap(({ from, to }) => [from, to]),
    ...nodes.flatMap(({ id, board, shape }) => (shape ? [id, board] : [])),
  ])
  const spots = settle({ nodes: nodes.filter(({ id }) => linked.has(id)), edges }, earlier, room)
  const web = Box.FromPoints([...spots.values()])
  const loose = nodes.filter(({ id }) => !linked.has(id))
  for (const { id } of loose) if (earlier.has(id)) spots.set(id, earlier.get(id)!)

  // Boards with no links go in rows below. Among the rest, they would spread the graph until no label could be read.
  const columns = Math.min(loose.length, Math.max(2, Math.round((1.1 * room.width) / CELL.w)))
  const isTaken = ({ x, y }: VecModel): boolean =>
    [...spots.values()].some((spot) => Math.abs(spot.x - x) < CELL.w - 1 && Math.abs(spot.y - y) < CELL.h - 1)
  let cell = 0
  for (const { id } of loose)
    for (; !spots.has(id); cell++) {
      const x = web.midX + ((cell % columns) - (columns - 1) / 2) * CELL.w
      const y = web.maxY + (1.5 + Math.floor(cell / columns)) * CELL.h
      if (!isTaken({ x, y })) spots.set(id, { x, y })
    }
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
