import { banner, type CardBlock } from './blocks.ts'
import type { Setting } from './kind.ts'
import { MEASURES, TYPE } from './look.ts'

const NOTE_HEIGHT = TYPE.small[1] + 2 * MEASURES.boxPadding

/** The card's last browser screenshot as blocks, or `otherwise()` if there is none. For kinds with `isFlush`. */
export function capturedOr({ image, room }: Setting, otherwise: () => CardBlock[]): CardBlock[] {
  if (!image) return otherwise()
  const h = image.isStale ? Math.max(1, room.h - NOTE_HEIGHT) : room.h
  const picture: CardBlock = { type: 'image', src: image.src, alt: '', h, fit: 'contain' }
  if (!image.isStale) return [picture]
  return [banner('Captured before its last change', 'orange'), picture]
}
