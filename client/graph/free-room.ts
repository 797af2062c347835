import RBush, { type BBox } from 'rbush'
import type { VecModel } from 'tldraw'

/** The room that something takes around its spot. */
export interface Extent {
  w: number
  above: number
  below: number
}

/** The golden angle. */
export const TURN = 2.4
const STEP = 8

/** Ever farther places around a spot. */
export function* spiralFrom({ x, y }: VecModel): Generator<VecModel> {
  for (let i = 0; ; i++)
    yield { x: x + STEP * Math.sqrt(i) * Math.cos(i * TURN), y: y + STEP * Math.sqrt(i) * Math.sin(i * TURN) }
}

const boxOf = ({ x, y }: VecModel, { w, above, below }: Extent): BBox => ({
  ...{ minX: x - w / 2, maxX: x + w / 2 },
  ...{ minY: y - above, maxY: y + below },
})

/** Hands out places so that no two things overlap. */
export class FreeRoom {
  private readonly taken = new RBush<BBox>()

  /** Takes the first of these places that is free, if any is. */
  take(extent: Extent, places: Iterable<VecModel>): VecModel | undefined {
    for (const place of places) {
      if (this.taken.collides(boxOf(place, extent))) continue
      this.taken.insert(boxOf(place, extent))
      return place
    }
    return undefined
  }
}
