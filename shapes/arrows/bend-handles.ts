import { type Editor, getIndicesBetween, type IndexKey, type TLArrowShape, type TLHandle } from 'tldraw'
import { LIMITS } from '../../protocol/limits.ts'
import { type Bends, detailsOf } from '../details.ts'
import { between, distance, type Point, segmentsOf } from '../geometry.ts'
import { bendsFor, bentPath } from './arrow-line.ts'
import { drawnLineOf, isCurve } from './arrow-picture.tsx'
import { isInLine, simplified, withPointAt } from './bends.ts'

/** In screen pixels: the shortest leg that has a handle, and how near a dragged bend snaps into line. */
const LEAST_LEG = 56
const SNAP = 8

/** The ends and the bends that a person works on. A stock arrow's are its corners, and a curve has none. */
export function editablePath(editor: Editor, arrow: TLArrowShape): Point[] {
  const { bends } = detailsOf(arrow)
  if (bends) return simplified(bentPath(editor, arrow, bends))
  const line = drawnLineOf(editor, arrow)
  return isCurve(editor, arrow) ? [line[0]!, line.at(-1)!] : line
}

/** `bend 2` moves the third point of the path, and `leg 2` adds a bend after it. */
export const isBendHandle = ({ id }: TLHandle): boolean => /^(bend|leg) /.test(id)

/** `taken` are the handles that the arrow has already, which these keep clear of. */
export function bendHandles(editor: Editor, arrow: TLArrowShape, taken: TLHandle[]): TLHandle[] {
  if (isCurve(editor, arrow)) return []
  const path = editablePath(editor, arrow)
  const least = LEAST_LEG / editor.getEfficientZoomLevel()
  const corners = path
    .slice(1, -1)
    .map((point, i) => ({ id: `bend ${i + 1}`, type: 'vertex' as const, point }))
  const legs = segmentsOf(path.length - 2 < LIMITS.bends ? path : []).flatMap(([a, b], i) =>
    // Off centre, since the label and tldraw's own handle are in the middle.
    distance(a, b) < 2 * least
      ? []
      : { id: `leg ${i}`, type: 'create' as const, point: between(a, b, i === 0 ? 0.3 : 0.7) },
  )
  const handles = [...corners, ...legs].filter(({ point }) =>
    taken.every((other) => distance(other, point) > least / 4),
  )
  const indexes = getIndicesBetween('a2' as IndexKey, 'a3' as IndexKey, handles.length)
  return handles.map(({ id, type, point: { x, y } }, i) => ({ id, type, x, y, index: indexes[i]! }))
}

/** The bends once a handle has been dragged. `path` is as it was when the drag began. */
export function draggedBends(editor: Editor, arrow: TLArrowShape, path: Point[], handle: TLHandle): Bends {
  const [kind, number] = handle.id.split(' ')
  const index = Number(number) + (kind === 'leg' ? 1 : 0)
  const neighbours = [path[index - 1]!, path[kind === 'leg' ? index : index + 1]!]
  const snapped = (axis: 'x' | 'y'): number =>
    neighbours.find((other) => Math.abs(other[axis] - handle[axis]) < SNAP / editor.getZoomLevel())?.[axis] ??
    handle[axis]
  const to = { x: snapped('x'), y: snapped('y') }
  const moved = kind === 'leg' ? path.toSpliced(index, 0, to) : withPointAt(path, index, to)
  // In an elbow, a corner next to an end only slides along its leg, so that the arrow still meets its shape squarely.
  const squared = moved.map((point, i) => {
    const end =
      kind === 'leg' || path.length < 4
        ? undefined
        : i === 1
          ? path[0]
          : i === path.length - 2
            ? path[i + 1]
            : undefined
    const axis = end && (['x', 'y'] as const).find((each) => isInLine(path[i]![each], end[each]))
    return axis ? { ...point, [axis]: end[axis] } : point
  })
  return bendsFor(editor, arrow, squared, detailsOf(arrow).bends?.label ?? arrow.props.labelPosition)
}

/** The bends without the one at a handle, or null if that was the last. */
export function bendsWithout(editor: Editor, arrow: TLArrowShape, handle: TLHandle): Bends | null {
  const path = editablePath(editor, arrow).toSpliced(Number(handle.id.split(' ')[1]), 1)
  return path.length > 2 ? bendsFor(editor, arrow, path, detailsOf(arrow).bends?.label ?? 0.5) : null
}
