import { encode } from 'fast-png'
import type { Size } from '../../shapes/geometry.ts'
import { type Bitmap, scaledDown, upright } from '../bitmap.ts'
import { bitmapOf, renderWithResvg } from '../resvg.ts'
import { imageSize } from 'image-size'

export interface ImageFile extends Size {
  bytes: Uint8Array
  /** As image-size names it. */
  type: string
  /** EXIF's, from 1 to 8. `w` and `h` are of the image once it is upright. */
  orientation: number
}

/** resvg reads the four nearest pixels each way, so at a smaller scale than this it skips some. */
const LEAST_SMOOTH = 0.5
const HREF = 'https://image.invalid/'

export function imageFileOf(bytes: Uint8Array): ImageFile {
  const { type = '', width, height, orientation = 1 } = imageSize(bytes)
  const [w, h] = orientation > 4 ? [height, width] : [width, height]
  // image-size takes an AVIF's two mirrorings for one another.
  const isSwapped = type === 'avif' && (orientation === 2 || orientation === 4)
  return { bytes, type, orientation: isSwapped ? 6 - orientation : orientation, w, h }
}

export async function decodeWithResvg(
  { bytes, orientation, ...size }: ImageFile,
  ratio: number,
): Promise<Bitmap> {
  const [w, h] = orientation > 4 ? [size.h, size.w] : [size.w, size.h]
  const image = `<image width="${w}" height="${h}" preserveAspectRatio="none" href="${HREF}"/>`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}">${image}</svg>`
  const bitmap = await renderWithResvg(
    svg,
    { w: w * ratio, h: h * ratio },
    { files: { [HREF]: bytes } },
    bitmapOf,
  )
  // resvg skips an image that it cannot decode.
  if (bitmap.pixels.every((value) => value === 0)) throw new Error('The image is damaged or blank.')
  return upright(bitmap, orientation)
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
  if (type === 'webp' || type === 'avif')
    return pngOf(upright(await (await import('./codecs.ts')).decodeWithCodec(file.bytes, type), orientation))
  // Even a file that needs no change is decoded, to learn whether it can be.
  const decoded = await decodeWithResvg(file, Math.max(kept, LEAST_SMOOTH))
  return orientation > 1 || ratio < LEAST_SMOOTH ? pngOf(decoded) : undefined
}
