import type { BBox } from 'rbush'
import type { Point, Rect } from '../../../shapes/geometry.ts'
import { RectTree } from '../../../shapes/rect-tree.ts'

type Branch<Item> = BBox & ({ leaf: true; children: Item[] } | { leaf: false; children: Branch<Item>[] })

/** The relative work of each part of a search. Visiting one child of a branch is 1. */
const STEPS = { query: 30, perResult: 4, perItemPriced: 3 }

/** An R-tree that can be searched along a line, and that counts the work of doing so. */
export class LineTree<Item extends Rect> extends RectTree<Item> {
  steps = 0

  override near(area: Rect): Item[] {
    const items = super.near(area)
    this.steps += STEPS.query + STEPS.perResult * items.length
    return items
  }

  /**
   * Adds up the prices of the items in `area` that are within `margin` of the line through `a` and `b`.
   * It stops once the sum has reached `limit`.
   */
  sumAlong(
    a: Point,
    b: Point,
    area: Rect,
    margin: number,
    limit: number,
    priceOf: (item: Item) => number,
  ): number {
    const dx = b.x - a.x
    const dy = b.y - a.y
    const meets = (left: number, top: number, right: number, bottom: number): boolean =>
      left <= area.x + area.w &&
      top <= area.y + area.h &&
      right >= area.x &&
      bottom >= area.y &&
      Math.abs(dx * (top + bottom - 2 * a.y) - dy * (left + right - 2 * a.x)) <=
        Math.abs(dx) * (bottom - top + 2 * margin) + Math.abs(dy) * (right - left + 2 * margin)
    let sum = 0
    const open = [this.toJSON() as Branch<Item>]
    for (let branch = open.pop(); branch && sum < limit; branch = open.pop()) {
      this.steps += branch.children.length
      if (branch.leaf) {
        for (const item of branch.children) {
          if (!meets(item.x, item.y, item.x + item.w, item.y + item.h)) continue
          this.steps += STEPS.perItemPriced
          sum += priceOf(item)
        }
      } else
        for (const child of branch.children)
          if (meets(child.minX, child.minY, child.maxX, child.maxY)) open.push(child)
    }
    return sum
  }
}
