/** RGBA, row by row. The colours are not multiplied by alpha. */
export interface Bitmap {
  width: number
  height: number
  pixels: Uint8Array
}

/** Each new pixel is the mean of the area that it covers, so that thin lines fade and do not vanish. */
export function scaledDown(from: Bitmap, ratio: number): Bitmap {
  if (ratio >= 1) return from
  const [width, height] = [Math.ceil(from.width * ratio), Math.ceil(from.height * ratio)]
  const [across, down] = [from.width / width, from.height / height]
  const pixels = new Uint8Array(4 * width * height)
  for (let i = 0; i < width * height; i++) {
    const left = (i % width) * across
    const top = Math.floor(i / width) * down
    const right = Math.min(left + across, from.width)
    const bottom = Math.min(top + down, from.height)
    let red = 0
    let green = 0
    let blue = 0
    let alpha = 0
    for (let y = Math.floor(top); y < bottom; y++) {
      const tall = Math.min(y + 1, bottom) - Math.max(y, top)
      for (let x = Math.floor(left); x < right; x++) {
        const at = 4 * (y * from.width + x)
        const share = (Math.min(x + 1, right) - Math.max(x, left)) * tall * from.pixels[at + 3]!
        red += share * from.pixels[at]!
        green += share * from.pixels[at + 1]!
        blue += share * from.pixels[at + 2]!
        alpha += share
      }
    }
    pixels[4 * i] = Math.round(red / alpha)
    pixels[4 * i + 1] = Math.round(green / alpha)
    pixels[4 * i + 2] = Math.round(blue / alpha)
    pixels[4 * i + 3] = Math.round(alpha / (across * down))
  }
  return { width, height, pixels }
}

/** Turns and mirrors an image as its EXIF orientation, from 1 to 8, asks. */
export function upright(from: Bitmap, orientation: number): Bitmap {
  if (!(orientation > 1 && orientation <= 8)) return from
  const isTurned = orientation > 4
  const [width, height] = isTurned ? [from.height, from.width] : [from.width, from.height]
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)]
  const source = new Uint32Array(from.pixels.buffer, from.pixels.byteOffset, width * height)
  const pixels = new Uint32Array(width * height)
  for (let i = 0; i < pixels.length; i++) {
    const x = isTurned ? Math.floor(i / width) : i % width
    const y = isTurned ? i % width : Math.floor(i / width)
    pixels[i] = source[(flipsY ? from.height - 1 - y : y) * from.width + (flipsX ? from.width - 1 - x : x)]!
  }
  return { width, height, pixels: new Uint8Array(pixels.buffer) }
}
