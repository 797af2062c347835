import { encode } from 'fast-png'
import { withPalette } from './palette.ts'

/** Opaque RGBA, row by row. */
interface Bitmap {
  width: number
  height: number
  pixels: Uint8Array
}

/** A PNG's size is not quite in proportion to its area, so each try aims a little low. */
const MARGIN = 0.93

/** A PNG of 256 colours, scaled down by `ratio` if it would otherwise be over `mostBytes`. */
export function pngWithin(
  { width, height, pixels }: Bitmap,
  mostBytes: number,
): { bytes: Uint8Array; ratio: number } {
  const whole = { width, height, pixels }
  for (let ratio = 1; ;) {
    const bitmap = ratio === 1 ? whole : scaledDown(whole, ratio)
    const { palette, indices } = withPalette(bitmap.pixels)
    const bytes = encode({ width: bitmap.width, height: bitmap.height, channels: 1, palette, data: indices })
    if (bytes.length <= mostBytes || indices.length === 1) return { bytes, ratio }
    ratio *= MARGIN * Math.sqrt(mostBytes / bytes.length)
  }
}

/** Each new pixel is the mean of the area that it covers, so that thin lines fade and do not vanish. */
function scaledDown(from: Bitmap, ratio: number): Bitmap {
  const [width, height] = [Math.ceil(from.width * ratio), Math.ceil(from.height * ratio)]
  const [across, down] = [from.width / width, from.height / height]
  const pixels = new Uint8Array(4 * width * height).fill(255)
  for (let i = 0; i < width * height; i++) {
    const [left, top] = [(i % width) * across, Math.floor(i / width) * down]
    const [right, bottom] = [Math.min(left + across, from.width), Math.min(top + down, from.height)]
    let [red, green, blue] = [0, 0, 0]
    for (let y = Math.floor(top); y < bottom; y++) {
      for (let x = Math.floor(left); x < right; x++) {
        const share =
          ((Math.min(x + 1, right) - Math.max(x, left)) * (Math.min(y + 1, bottom) - Math.max(y, top))) /
          (across * down)
        const at = 4 * (y * from.width + x)
        red += share * from.pixels[at]!
        green += share * from.pixels[at + 1]!
        blue += share * from.pixels[at + 2]!
      }
    }
    pixels[4 * i] = Math.round(red)
    pixels[4 * i + 1] = Math.round(green)
    pixels[4 * i + 2] = Math.round(blue)
  }
  return { width, height, pixels }
}
