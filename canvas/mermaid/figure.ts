import type { TLRichText } from '@tldraw/tlschema'
import { type Point, type Rect, union } from '../../shapes/geometry.ts'
import { FRAME_PADDING } from '../layout/graph.ts'
import { FRAME_COLORS } from '../outline/default-styles.ts'
import { setText } from '../text/set-text.ts'
import type { EarlierColors, Figure, FigureArrow, Part } from './diagram.ts'
import { SMALL } from './parts.ts'

function boundsOf({ type, x, y, props }: Part): Rect {
  if (type === 'line') return { ...union(Object.values(props.points as Record<string, Point>)), x, y }
  return {
    x,
    y,
    w: props.w as number,
    h: type === 'text' ? setText(props.richText as TLRichText, SMALL).height : (props.h as number),
  }
}

/** Builds a figure from parts at any origin, moving them into a frame that just encloses them. */
export function figureOf(parts: Part[], arrows: FigureArrow[], notes: Set<string>): Figure {
  const { x, y, w, h } = union(parts.length > 0 ? parts.map(boundsOf) : [{ x: 0, y: 0 }])
  return {
    w: Math.ceil(w) + 2 * FRAME_PADDING,
    h: Math.ceil(h) + 2 * FRAME_PADDING,
    parts: parts.map((part) => ({ ...part, x: part.x - x + FRAME_PADDING, y: part.y - y + FRAME_PADDING })),
    arrows,
    notes,
  }
}

/** A colour for each part. One keeps the colour that it has on the board, and a new one takes the least used. */
export function huesOf(ids: string[], earlier: EarlierColors): string[] {
  const uses = new Map<string, number>(FRAME_COLORS.map((hue) => [hue, 0]))
  const take = (hue: string): string => (uses.set(hue, uses.get(hue)! + 1), hue)
  const leastUsed = (): string => [...uses].toSorted(([, a], [, b]) => a - b)[0]![0]
  const mayShare = ids.length > uses.size
  return ids
    .map((id) => {
      const hue = earlier(id) ?? ''
      return uses.has(hue) && (mayShare || uses.get(hue) === 0) ? take(hue) : undefined
    })
    .map((kept) => kept ?? take(leastUsed()))
}
