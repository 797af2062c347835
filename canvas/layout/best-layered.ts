import type { Direction } from '../../protocol/vocabulary.ts'
import { Field } from './field.ts'
import { type Block, flatten, type Node } from './graph.ts'
import { layered, type LayoutEngine, type Variant } from './layered.ts'
import { type Edge, type End, SIDE_TOWARDS } from './link.ts'
import { ASPECT } from './pack.ts'
import { isFaulty, routeLinks } from './route-links.ts'

/** Up to this many nodes, several layouts are made and compared. Up to the second, a faulty one is made again. */
const FEW = 32
const SOME = 120
/** The length of the side of a picture that still reads at a glance. */
const GLANCE = 1100

interface Trial {
  variant: Variant
  block: Block
  cost: number
  isFaulty: boolean
}

/**
 * ELK does not know what a tldraw arrow can do, so its layouts are judged by routing the arrows.
 * If the best has a fault, it is made again with more room.
 */
export async function bestLayered(
  engine: LayoutEngine,
  nodes: Node[],
  edges: Edge[],
  direction: Direction | undefined,
): Promise<Block> {
  const size = flatten(nodes).length
  const first: Variant = { direction: direction ?? 'down', placement: 'BRANDES_KOEPF', room: 1, seed: 1 }
  if (size > SOME) return layered(engine, nodes, edges, first)

  const attempt = async (variant: Variant): Promise<Trial> => {
    const block = await layered(engine, nodes, edges, variant)
    return { variant, block, ...judge(block, nodes, edges, variant.direction) }
  }
  let best = await attempt(first)
  const consider = async (change: Partial<Variant>, base = best.variant): Promise<void> => {
    const trial = await attempt({ ...base, ...change })
    if (trial.cost < best.cost) best = trial
  }
  if (size <= FEW) {
    await consider({ placement: 'NETWORK_SIMPLEX' })
    if (!direction) {
      await consider({ direction: 'right' }, first)
      await consider({ direction: 'right', placement: 'NETWORK_SIMPLEX' }, first)
    }
  }
  for (const change of [{ room: 1.4 }, { seed: 2, room: 1.4 }, { seed: 3, room: 2 }].slice(
    0,
    size <= FEW ? 3 : 1,
  )) {
    if (best.isFaulty) await consider(change)
  }
  return best.block
}

function judge(
  block: Block,
  nodes: Node[],
  edges: Edge[],
  direction: Direction,
): Pick<Trial, 'cost' | 'isFaulty'> {
  const field = new Field()
  const ends = new Map<string, End>()
  for (const { id, title, children, hull } of flatten(nodes)) {
    const rect = block.rects.get(id)!
    ends.set(id, { ...rect, id, hull: hull?.map(({ x, y }) => ({ x: x + rect.x, y: y + rect.y })) })
    if (title) field.addFrame(id, rect, { x: rect.x, y: rect.y - title.h, ...title })
    else if (!children) field.addShape(id, rect)
  }
  const links = edges.map((edge) => ({ ...edge, from: ends.get(edge.from)!, to: ends.get(edge.to)! }))
  const routes = [...routeLinks(field, links, SIDE_TOWARDS[direction]).values()]
  // The further a picture must be zoomed out to fit a screen, the worse it reads.
  const zoom = Math.max(block.w / ASPECT, block.h, GLANCE / ASPECT)
  return { cost: routes.reduce((sum, { cost }) => sum + cost, 0) + 2 * zoom, isFaulty: routes.some(isFaulty) }
}
