import { type Editor, getArrowBindings, type TLShape } from 'tldraw'
import { detailsOf } from '../../shapes/details.ts'
import type { Entry } from './entry.ts'

/** Tells what the layout chose from what someone gave. A record keeps the layout's values, so any other edit shows. */

export function layoutValuesOf(
  editor: Editor,
  shape: TLShape,
  chosen: NonNullable<Entry['laidOut']>,
): number[] {
  if (shape.type === 'arrow') {
    const anchors = Object.values(getArrowBindings(editor, shape)).map((end) => end?.props.normalizedAnchor)
    const { bend, elbowMidPoint, labelPosition } = shape.props
    const values = [bend, elbowMidPoint, labelPosition, ...anchors.flatMap((at) => [at?.x ?? 0, at?.y ?? 0])]
    return [Math.round(values.reduce((sum, value, i) => sum + value * 100 * (i + 3), 0))]
  }
  const size = shape.type === 'frame' && chosen === 'size' ? [shape.props.w, shape.props.h] : []
  return [shape.x, shape.y, ...size].map(Math.round)
}

export function laidOutOf(editor: Editor, shape: TLShape): Entry['laidOut'] {
  const { laidOut } = detailsOf(shape)
  if (!laidOut) return undefined
  const isSame = layoutValuesOf(editor, shape, 'size').map((value, i) => Math.abs(value - laidOut[i]!) <= 1)
  if (isSame.slice(0, 2).includes(false)) return undefined
  return isSame.length === 4 && !isSame.includes(false) ? 'size' : 'place'
}
