import { bottom, center, overlaps, type Rect, shifted, type Size } from '../geometry.ts'
import type { Block } from './graph.ts'
import type { Side } from './link.ts'

const mirrored = (r: Rect): Rect => ({ ...r, y: -r.y - r.h })
const transposed = (r: Rect): Rect => ({ x: r.y, y: r.x, w: r.h, h: r.w })
/** What brings each side to the bottom. Each step is its own inverse. */
const TURNS: Record<Side, ((rect: Rect) => Rect)[]> = {
  bottom: [],
  top: [mirrored],
  right: [transposed],
  left: [transposed, mirrored],
}

/**
 * Frees a space on one side of a node, by opening a band across the whole block, so that rows and columns
 * stay in line. `holders` are the nodes that hold others, and they stretch over the band.
 */
export function withSpaceBeside(
  block: Block,
  holders: Set<string>,
  id: string,
  side: Side,
  space: Size,
): Block {
  const turned = (rect: Rect): Rect => TURNS[side].reduce((r, turn) => turn(r), rect)
  const restored = (rect: Rect): Rect => TURNS[side].reduceRight((r, turn) => turn(r), rect)
  const rects = [...block.rects].map(([key, rect]) => ({ key, rect: turned(rect) }))
  const anchor = turned(block.rects.get(id)!)
  const { w, h } = turned({ x: 0, y: 0, ...space })
  const wanted = { x: center(anchor).x - w / 2, y: bottom(anchor), w, h }
  const inTheWay = rects.filter(({ rect }) => rect.y >= wanted.y && overlaps(rect, wanted))
  if (inTheWay.length === 0) return block

  const band = bottom(wanted) - Math.min(...inTheWay.map(({ rect }) => rect.y))
  const opened = rects.map(({ key, rect }): [string, Rect] => {
    if (rect.y >= wanted.y) return [key, restored({ ...rect, y: rect.y + band })]
    return [key, restored(holders.has(key) && bottom(rect) > wanted.y ? { ...rect, h: rect.h + band } : rect)]
  })
  // On the top and on the left, the band has pushed things past the block's corner.
  const shift = { x: side === 'left' ? band : 0, y: side === 'top' ? band : 0 }
  const growth = restored({ x: 0, y: 0, w: 0, h: band })
  return {
    w: block.w + growth.w,
    h: block.h + growth.h,
    rects: new Map(opened.map(([key, rect]) => [key, shifted(rect, shift)])),
  }
}
