import { Box, type Editor, type VecLike } from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'

const GAP = 60
/** How many places are tried in each direction. */
const REACH = 6

/** The corner for a new shape: in the middle of the view, or as near as it covers no other. The view moves if it has to. */
export function freeSpotFor(editor: Editor, { w, h }: { w: number; h: number }): VecLike {
  const view = editor.getViewportPageBounds()
  const middle = Box.FromCenter(view.center, { x: w, y: h })
  const taken = editor
    .getCurrentPageShapes()
    .flatMap(({ id, type }) =>
      type === 'arrow' || type === 'frame' ? [] : (editor.getShapePageBounds(id) ?? []),
    )
  const steps = Array.from({ length: 2 * REACH + 1 }, (_, i) => REACH - i)
  const places = steps.flatMap((row) =>
    steps.map((column) => middle.clone().translate({ x: column * (w + GAP), y: row * (h + GAP) })),
  )
  const nearest = sortedBy(
    places,
    (place) => place.center.dist(view.center) + (view.contains(place) ? 0 : view.w),
  )
  const spot = nearest.find((place) => !taken.some((box) => box.collides(place))) ?? middle
  if (spot !== middle && !view.contains(spot)) editor.centerOnPoint(spot.center)
  return spot.point
}
