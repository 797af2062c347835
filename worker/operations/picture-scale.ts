import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import type { Size } from '../../shapes/geometry.ts'

/** Below this scale, text of the usual size cannot be read. */
export const LEGIBLE = 0.35

/** As large as a model's vision takes, but no more than twice life size. */
export const visionScaleFor = ({ w, h }: Size): number => Math.min(2, LIMITS.picturePixels / Math.max(w, h))

const largestScaleFor = ({ w, h }: Size): number =>
  Math.min(Math.sqrt((LIMITS.exportMegapixels * 1e6) / (w * h)), LIMITS.exportSide / Math.max(w, h))

/** By default the scale for a model's vision, or up to life size if only that makes the text legible. */
export function exportScaleFor(size: Size, asked?: number, shrinks = false): number {
  const [usual, most] = [visionScaleFor(size), largestScaleFor(size)]
  if (asked === undefined) return usual < LEGIBLE && most >= LEGIBLE ? Math.min(1, most) : usual
  if (asked <= most || shrinks) return Math.min(asked, most)
  const fix = `The most for this picture is ${Math.floor(most * 100) / 100}; an SVG can be any size.`
  throw new Problem('too_large', `a PNG is ${LIMITS.exportMegapixels} megapixels at most. ${fix}`, 'scale')
}
