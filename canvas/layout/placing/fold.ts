import { sortedBy } from '../../../protocol/lists.ts'
import { right } from '../../../shapes/geometry.ts'
import { flatten, include, type Node, type PlacedGroup } from '../graph.ts'
import type { Edge } from '../link.ts'
import { blockOf } from './layered.ts'
import { ASPECT, READABLE_HEIGHT } from './pack.ts'

/** A layout that is wider than this, in pixels and in times its height, is a ribbon whose type is too small on a screen. */
const RIBBON = { w: 2600, aspect: 3.2 }
/** The most arrows that may lead from one row to the next, and the pixels of width that sparing one is worth. */
const CUT = { arrows: 3, perArrow: 120 }
const READABLE_WIDTH = ASPECT * READABLE_HEIGHT
/** The widths of row to try, as shares of that which would give a screen's proportions. */
const WIDTHS = [0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5, 1.7]
/** In pixels: between rows, and for each arrow that runs there. */
const BETWEEN = { rows: 64, arrow: 36 }

/** Wraps a layout that flows right as text wraps, if it is a ribbon and can be cut where few arrows pass. */
export function folded(block: PlacedGroup, nodes: Node[], edges: Edge[], widest = RIBBON.w): PlacedGroup {
  const { rects, w, h } = block
  if (w < widest || w < RIBBON.aspect * h) return block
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
    return arrows <= CUT.arrows ? { index, x: rect.x, end: before, arrows } : []
  })

  const last = { index: inOrder.length, x: w, end: w, arrows: 0 }

  /** Each row ends at the last cut that keeps it within `width`, or at the first if none does. */
  const wrappedAt = (width: number): { block: PlacedGroup; cost: number } => {
    const wrapped = new Map(rects)
    let [start, y, arrows] = [{ index: 0, x: 0 }, 0, 0]
    while (start.index < inOrder.length) {
      const ahead = [...cuts, last].filter(({ index }) => index > start.index)
      const cut = ahead.findLast(({ end }) => end - start.x <= width) ?? ahead[0]!
      const row = inOrder.slice(start.index, cut.index)
      const placed = blockOf(row, new Map(flatten(row).map(({ id }) => [id, rects.get(id)!])))
      include(wrapped, placed, { x: 0, y })
      ;[start, y, arrows] = [
        cut,
        y + placed.h + BETWEEN.rows + BETWEEN.arrow * cut.arrows,
        arrows + cut.arrows,
      ]
    }
    const result = blockOf(nodes, wrapped)
    return {
      block: result,
      cost: Math.max(result.w, ASPECT * result.h, READABLE_WIDTH) + result.w / 100 + CUT.perArrow * arrows,
    }
  }
  const even = Math.sqrt(w * ASPECT * (h + BETWEEN.rows))
  const [best] = sortedBy(
    WIDTHS.map((share) => wrappedAt(share * even)),
    ({ cost }) => cost,
  )
  return Math.max(best!.block.w, ASPECT * best!.block.h) < 0.8 * w ? best!.block : block
}
