import { sortedBy, sum } from '../../../protocol/lists.ts'
import type { Direction } from '../../../protocol/vocabulary.ts'
import type { Rect } from '../../../shapes/geometry.ts'
import type { Node, PlacedGroup } from '../graph.ts'
import type { Edge } from '../link.ts'
import { blockOf, roomForLabel } from './layered.ts'

/** In pixels: between the host and its callouts, for each lane that their arrows may need there, and between two callouts. */
const GAP = { host: 84, lane: 16, callouts: 16 }

/** The tops of boxes in one column, in order, each as near the top that it wants as the others allow. */
function stackedNear(boxes: { top: number; h: number }[]): number[] {
  // A run is boxes that touch. `tops` is where each would have the run start.
  const runs: { tops: number[]; offsets: number[]; h: number }[] = []
  const startOf = ({ tops }: (typeof runs)[0]): number => sum(tops) / tops.length
  for (const { top, h } of boxes) {
    let run = { tops: [top], offsets: [0], h: h + GAP.callouts }
    for (let last = runs.at(-1); last && startOf(last) + last.h > startOf(run); last = runs.at(-1)) {
      const { tops, offsets, h: above } = runs.pop()!
      run = {
        tops: [...tops, ...run.tops.map((each) => each - above)],
        offsets: [...offsets, ...run.offsets.map((each) => each + above)],
        h: above + run.h,
      }
    }
    runs.push(run)
  }
  return runs.flatMap((run) => run.offsets.map((offset) => Math.round(startOf(run) + offset)))
}

/** If the graph is one shape and others that each point at a row of it, puts those beside their rows. */
export function calloutLayout(
  nodes: Node[],
  edges: Edge[],
  direction: Direction | undefined,
): PlacedGroup | undefined {
  const pointers = edges.flatMap((edge) => {
    const { from, to } = edge.rows ?? {}
    if ((from === undefined) === (to === undefined)) return []
    return to === undefined
      ? { edge, host: edge.from, id: edge.to, at: from! }
      : { edge, host: edge.to, id: edge.from, at: to }
  })
  const host = nodes.find(({ id }) => id === pointers[0]?.host)
  if (
    !host ||
    pointers.length < edges.length ||
    pointers.some((each) => each.host !== host.id) ||
    nodes.some(({ children }) => children)
  )
    return undefined
  const callouts = sortedBy(
    [...Map.groupBy(pointers, ({ id }) => id)].map(([id, own]) => {
      const { w, h } = nodes.find((node) => node.id === id)!
      return { id, w, h, top: (sum(own.map(({ at }) => at)) / own.length) * host.h - h / 2 }
    }),
    ({ top, h }) => top + h / 2,
  )
  const tops = stackedNear(callouts)
  const gap =
    GAP.host +
    GAP.lane * Math.floor(edges.length / 2) +
    Math.max(...edges.map((edge) => roomForLabel(edge, true).w))
  const isLeft = direction === (pointers[0]!.edge.to === host.id ? 'right' : 'left')
  const rects = callouts.map(({ id, w, h }, i): [string, Rect] => [
    id,
    { x: isLeft ? -gap - w : host.w + gap, y: tops[i]!, w, h },
  ])
  return blockOf(nodes, new Map([[host.id, { x: 0, y: 0, w: host.w, h: host.h }], ...rects]))
}
