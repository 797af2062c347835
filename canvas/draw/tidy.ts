import { union } from '../geometry.ts'
import { flatten } from '../layout/graph.ts'
import type { Entry } from '../outline/entry.ts'
import { blockFor, nodeOf, setDown } from './blocks.ts'
import { type BoardEdge, edgesAt, flowOf } from './edges.ts'
import { isFree, spotApart } from './find-spot.ts'
import { enclose, footprint, takesRoom } from './frames.ts'
import type { Job } from './job.ts'

const inReadingOrder = (entries: Entry[]): Entry[] => entries.toSorted((a, b) => a.y - b.y || a.x - b.x)

/** Lays shapes out afresh where they are, frames' contents too, and routes all their arrows. */
export async function tidy(job: Job, entries: Entry[], planned: BoardEdge[]): Promise<void> {
  const { canvas } = job
  const isMovable = (entry: Entry): boolean => takesRoom(entry) && !entry.style.locked
  for (const siblings of Map.groupBy(entries.filter(isMovable), ({ parent }) => parent).values()) {
    const nodes = inReadingOrder(siblings).map((entry) =>
      nodeOf(entry, ({ id, type }) =>
        type === 'frame' ? inReadingOrder(canvas.outline.childrenOf(id).filter(isMovable)) : [],
      ),
    )
    const all = flatten(nodes)
    for (const node of all) if (node.children) Object.assign(node, { w: node.title!.w, h: 0 })
    const ids = all.map(({ id }) => id as Entry['id'])
    const standing = edgesAt(canvas, ids).filter(({ id }) => !planned.some((edge) => edge.id === id))
    const edges = [...standing, ...planned]
    const flow = flowOf(edges.map(({ from, to }) => [canvas.entry(from), canvas.entry(to)]))
    const corner = union(siblings.map(footprint))
    const block = await blockFor(job, nodes, edges, flow)

    for (const id of ids) job.floating.add(id)
    const inPlace = isFree(job, siblings[0]!, { ...corner, w: block.w, h: block.h }, 1)
    setDown(job, block, inPlace ? corner : spotApart(job, siblings[0]!, block))
    enclose(
      job,
      siblings.map(({ id }) => id),
    )
    for (const id of ids) job.named.add(id)
    for (const { id } of standing) if (!canvas.entry(id).style.locked) job.unrouted.add(id)
  }
}
