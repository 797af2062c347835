import type { CardBlock } from '../blocks.ts'
import type { Drawn } from '../kind.ts'
import { FIT, fittedHeight, type Size } from '../look.ts'

/** Between a diagram and its card's edges. */
export const MARGIN = 12
const NARROWEST = 320

/** The size of a card that shows a diagram at its own scale, or at the width that is given. */
export function sizeFor(drawn: Size, given?: number): Size {
  const w = given ?? Math.ceil(Math.min(FIT.widest, Math.max(NARROWEST, drawn.w + 2 * MARGIN)))
  return { w, h: fittedHeight(((w - 2 * MARGIN) * drawn.h) / drawn.w + 2 * MARGIN, true) }
}

/** A diagram in the middle of the room and as large as fits, as a tab shows it. */
export function fitted({ markup, w, h }: Drawn, room: Size): CardBlock {
  const scale = Math.max(0, Math.min((room.w - 2 * MARGIN) / w, (room.h - 2 * MARGIN) / h))
  const place = `x="${(room.w - w * scale) / 2}" y="${(room.h - h * scale) / 2}" width="${w * scale}" height="${h * scale}"`
  return { type: 'svg', markup: `<svg>${markup.replace('<svg', `<svg ${place}`)}</svg>`, alt: '', ...room }
}
