import { encode } from 'fast-png'
import type { Size } from '../../shapes/geometry.ts'
import { type Bitmap, scaledDown } from '../bitmap.ts'
import { type RenderedImage, renderWithResvg } from '../resvg.ts'

export interface ImageFile extends Size {
  src: string
  bytes: Uint8Array
  /** As image-size names it. */
  type: string
  /** EXIF's, from 1 to 8. `w` and `h` are of the image once it is upright. */
  orientation: number
}

/** What sets a unit square upright, for each EXIF orientation from 2. */
const UPRIGHT: Record<number, string> = {
  2: '-1 0 0 1 1 0',
  3: '-1 0 0 -1 1 1',
  4: '1 0 0 -1 0 1',
  5: '0 1 1 0 0 0',
  6: '0 1 -1 0 1 0',
  7: '0 -1 -1 0 1 1',
  8: '0 -1 1 0 0 1',
}
/** resvg reads the four nearest pixels each way, so at a smaller scale than this it skips some. */
const LEAST_SMOOTH = 0.5

export const dataUrlOfPng = (png: Uint8Array): string => `data:image/png;base64,${png.toBase64()}`

/** resvg's colours are multiplied by alpha. */
function bitmapOf({ width, height, pixels }: RenderedImage): Bitmap {
  for (let at = 0; at < pixels.length; at += 4) {
    const alpha = pixels[at + 3]!
    if (alpha > 0 && alpha < 255)
      for (let i = at; i < at + 3; i++) pixels[i] = Math.min(255, (pixels[i]! * 255) / alpha)
  }
  return { width, height, pixels }
}

function decodeWithResvg({ src, w, h, orientation }: ImageFile, ratio: number): Bitmap {
  const turn = `scale(${w} ${h}) matrix(${UPRIGHT[orientation] ?? '1 0 0 1 0 0'})`
  const image = `<image width="1" height="1" preserveAspectRatio="none" transform="${turn}" href="${src}"/>`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}">${image}</svg>`
  const bitmap = renderWithResvg(svg, { w: w * ratio, h: h * ratio }, { fontBuffers: [] }, bitmapOf)
  // resvg skips an image that it cannot decode.
  if (bitmap.pixels.every((value) => value === 0)) throw new Error('The image is damaged or blank.')
  return bitmap
}

/** An image that resvg draws well at `ratio` of its size: upright, and in a format that it reads. Undefined if the file is one. */
export async function rasterAsPng(file: ImageFile, ratio: number): Promise<Uint8Array | undefined> {
  const { type, w, h, orientation } = file
  // resvg scales it once more, which would blur an image that had no pixels to spare.
  const kept = Math.min(1, Math.max(ratio, Math.min(LEAST_SMOOTH, 2 * ratio)))
  const pngOf = (bitmap: Bitmap): Uint8Array => {
    const { width, height, pixels } = scaledDown(
      bitmap,
      (kept * Math.max(w, h)) / Math.max(bitmap.width, bitmap.height),
    )
    return encode({ width, height, data: pixels }, { zlib: { level: 1 } })
  }
  if (type === 'webp' || type === 'avif') {
    const png = pngOf(await (await import('./codecs.ts')).decodeWithCodec(file.bytes, type))
    return UPRIGHT[orientation] ? pngOf(decodeWithResvg({ ...file, src: dataUrlOfPng(png) }, kept)) : png
  }
  // Even a file that needs no change is decoded, to learn whether it can be.
  const decoded = decodeWithResvg(file, Math.max(kept, LEAST_SMOOTH))
  return UPRIGHT[orientation] || ratio < LEAST_SMOOTH ? pngOf(decoded) : undefined
}
