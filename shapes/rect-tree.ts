import RBush, { type BBox } from 'rbush'
import type { Rect } from './geometry.ts'

const boxOf = (r: Rect): BBox => ({ minX: r.x, minY: r.y, maxX: r.x + r.w, maxY: r.y + r.h })

/** An R-tree of anything that is a rectangle. An item must not move while it is in the tree. */
export class RectTree<Item extends Rect> extends RBush<Item> {
  override toBBox(item: Item): BBox {
    return boxOf(item)
  }

  override compareMinX(a: Item, b: Item): number {
    return a.x - b.x
  }

  override compareMinY(a: Item, b: Item): number {
    return a.y - b.y
  }

  /** The items that overlap or touch `area`. */
  near(area: Rect): Item[] {
    return this.search(boxOf(area))
  }

  bounds(): Rect | undefined {
    const { minX, minY, maxX, maxY } = this.toJSON() as BBox
    return minX <= maxX ? { x: minX, y: minY, w: maxX - minX, h: maxY - minY } : undefined
  }
}
