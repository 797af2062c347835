import { sortedBy } from '../../../protocol/lists.ts'
import { right, shifted, union } from '../../../shapes/geometry.ts'
import { flatten, type Node, type PlacedGroup } from '../graph.ts'
import type { Edge } from '../link.ts'
import { blockOf } from './layered.ts'
import { ASPECT } from './pack.ts'

/** A layout that is wider than this, in pixels and in times its height, is a ribbon whose type is too small on a screen. */
const RIBBON = { w: 2600, aspect: 3.2 }
/** The most arrows that may lead from one row to the next, and how many pixels from even a cut may be to spare one. */
const CUT = { arrows: 3, perArrow: 500 }
/** In pixels: between rows, and for each arrow that runs there. */
const BETWEEN = { rows: 64, arrow: 36 }

/** Wraps a layout that flows right as text wraps, if it is a ribbon and can be cut where few arrows pass. */
export function folded(block: PlacedGroup, nodes: Node[], edges: Edge[]): PlacedGroup {
  const { rects, w, h } = block
  if (w < RIBBON.w || w < RIBBON.aspect * h) return block
  const inOrder = sortedBy(nodes, ({ id }) => rects.get(id)!.x)
  const places = new Map(inOrder.flatMap((root, i) => flatten([root]).map(({ id }) => [id, i] as const)))
  let reach = 0
  const cuts = inOrder.flatMap(({ id }, index) => {
    const [rect, before] = [rects.get(id)!, reach]
    reach = Math.max(reach, right(rect))
    if (index === 0 || rect.x < before) return []
    const arrows = edges.filter(
      ({ from, to }) => places.get(from)! < index !== places.get(to)! < index,
    ).length
    return arrows <= CUT.arrows ? { index, x: rect.x, arrows } : []
  })

  const count = Math.max(2, Math.round(Math.sqrt(w / (ASPECT * (h + BETWEEN.rows + BETWEEN.arrow)))))
  const chosen = new Set(
    Array.from({ length: count - 1 }, (_, i) => ((i + 1) * w) / count).flatMap(
      (even) =>
        sortedBy(
          cuts.filter(({ x }) => Math.abs(x - even) < w / count / 2),
          ({ x, arrows }) => Math.abs(x - even) + CUT.perArrow * arrows,
        )[0] ?? [],
    ),
  )
  const wrapped = new Map(rects)
  let [start, y] = [0, 0]
  for (const { index, arrows } of [...chosen, { index: inOrder.length, arrows: 0 }]) {
    const row = inOrder.slice(start, index)
    const bounds = union(
      row.flatMap(({ id, title }) => [
        rects.get(id)!,
        shifted(rects.get(id)!, { x: 0, y: -(title?.h ?? 0) }),
      ]),
    )
    for (const { id } of flatten(row))
      wrapped.set(id, shifted(rects.get(id)!, { x: -bounds.x, y: y - bounds.y }))
    ;[start, y] = [index, y + bounds.h + BETWEEN.rows + BETWEEN.arrow * arrows]
  }
  const result = blockOf(nodes, wrapped)
  return Math.max(result.w, ASPECT * result.h) < 0.8 * w ? result : block
}
