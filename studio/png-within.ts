import { encode } from 'fast-png'
import { type Bitmap, scaledDown } from './bitmap.ts'
import { withPalette } from './palette.ts'

/** A PNG's size is not quite in proportion to its area, so each try aims a little low. */
const MARGIN = 0.93

/** An opaque PNG of 256 colours, scaled down by `ratio` if it would otherwise be over `mostBytes`. */
export function pngWithin(whole: Bitmap, mostBytes: number): { bytes: Uint8Array; ratio: number } {
  for (let ratio = 1; ;) {
    const bitmap = scaledDown(whole, ratio)
    const { palette, indices } = withPalette(bitmap.pixels)
    const bytes = encode({ width: bitmap.width, height: bitmap.height, channels: 1, palette, data: indices })
    if (bytes.length <= mostBytes || indices.length === 1) return { bytes, ratio }
    ratio *= MARGIN * Math.sqrt(mostBytes / bytes.length)
  }
}
