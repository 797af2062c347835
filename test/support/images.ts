import { convertIndexedToRgb, decode, encode } from 'fast-png'

type Rgb = [number, number, number]

export const MAGENTA: Rgb = [255, 0, 255]

/** A PNG of one colour. */
export const pngOf = (width: number, height: number, color = MAGENTA) =>
  Buffer.from(
    encode({ width, height, channels: 3, data: Buffer.alloc(width * height * 3, Uint8Array.from(color)) }),
  )

export const dataUrlOf = (png: Buffer) => `data:image/png;base64,${png.toString('base64')}`

export function pictureOf(png: Uint8Array) {
  const { width, height, palette, ...image } = decode(png)
  const [channels, data] = palette
    ? [3, convertIndexedToRgb({ width, height, palette, ...image })]
    : [image.channels, image.data]
  const at = (x: number, y: number) => {
    const start = (Math.floor(y) * width + Math.floor(x)) * channels
    return [...data.subarray(start, start + 3)]
  }
  const count = ([r, g, b]: Rgb) => {
    let found = 0
    for (let i = 0; i < data.length; i += channels)
      if (data[i] === r && data[i + 1] === g && data[i + 2] === b) found++
    return found
  }
  return { width, height, at, count }
}
