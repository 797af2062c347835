import { createRequire } from 'node:module'
import type { ELK } from 'elkjs/lib/elk-api.js'
import { Obstacles } from '../canvas/layout/routing/obstacles.ts'
import type { Node } from '../canvas/layout/graph.ts'
import { layOut } from '../canvas/layout/placing/lay-out.ts'
import type { Edge, End, LabelText } from '../canvas/layout/link.ts'
import { routeLinks } from '../canvas/layout/routing/route-links.ts'
import { compared, interleaved } from './samples.ts'

const Elk = createRequire(import.meta.url)('elkjs') as new () => ELK
const elk = new Elk()

const LABEL: LabelText = { w: 70, h: 24, longestWord: 70, fontSize: 18, heightAt: (w) => (w < 70 ? 48 : 24) }

interface Graph {
  nodes: Node[]
  edges: Edge[]
}

/** A tree in which every fourth node has a second parent, and every other arrow a label. */
function graphOf(size: number, seed: number): Graph {
  let state = seed + 1
  const below = (bound: number): number => (state = (state * 48_271) % 2_147_483_647) % bound
  const pairs: [number, number][] = []
  for (let node = 1; node < size; node++) {
    pairs.push([node - 1 - below(Math.min(node, 8)), node])
    if (node > 8 && node % 4 === 0) pairs.push([node - 2 - below(7), node])
  }
  return {
    nodes: Array.from({ length: size }, (_, i) => ({ id: `n${i}`, w: 200, h: 64 })),
    edges: pairs.map(([from, to], i) => ({
      id: `e${i}`,
      from: `n${from}`,
      to: `n${to}`,
      leg: 28,
      standoff: [0, 12.75],
      label: i % 2 ? undefined : LABEL,
    })),
  }
}

const elkAlone = ({ nodes, edges }: Graph): Promise<unknown> =>
  elk.layout({
    id: 'root',
    layoutOptions: { 'elk.algorithm': 'layered', 'elk.direction': 'DOWN' },
    children: nodes.map(({ id, w, h }) => ({ id, width: w, height: h })),
    edges: edges.map(({ id, from, to, label }) => ({
      id,
      sources: [from],
      targets: [to],
      labels: label ? [{ text: id, width: label.w, height: label.h }] : [],
    })),
  })

async function layOutAndRoute({ nodes, edges }: Graph): Promise<void> {
  const { rects } = await layOut(nodes, edges, { engine: (graph) => elk.layout(graph) })
  const field = new Obstacles()
  for (const [id, rect] of rects) field.addShape(id, rect)
  const endOf = (id: string): End => ({ ...rects.get(id)!, id })
  routeLinks(
    field,
    edges.map((edge) => ({ ...edge, from: endOf(edge.from), to: endOf(edge.to) })),
    'bottom',
  )
}

/** In this process, for ELK cannot be reached alone in the studio. Each round has a graph of its own. */
export async function layouts(): Promise<void> {
  const rows: Record<string, Record<string, string>> = {}
  for (const [size, rounds] of [
    [500, 5],
    [50, 15],
    [20, 7],
  ] as const) {
    const cases = {
      'layout and routing': (round: number) => layOutAndRoute(graphOf(size, round)),
      'ELK alone': (round: number) => elkAlone(graphOf(size, round)),
    }
    rows[`${size} nodes`] = compared(await interleaved(cases, rounds, 2))
  }
  console.log('\nLayout with routing, against ELK alone. The aim is 3× at most, at 50 and at 500 nodes.')
  console.table(rows)
}
