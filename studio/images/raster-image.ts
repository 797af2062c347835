import { Buffer } from 'node:buffer'
import { type Bitmap, scaledDown, upright } from '../bitmap.ts'
import { pngParts } from '../png-in-bands.ts'
import { bitmapOf, renderWithResvg } from '../resvg.ts'
import { type ImageFile, isReadAsItIs, LEAST_SMOOTH, needsCodec } from './image-file.ts'

const HREF = 'https://image.invalid/'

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

/** The image at `kept` of its size, upright and in a format that resvg reads. Undefined if the file is that already. */
export async function rasterAsPng(file: ImageFile, kept: number): Promise<Uint8Array | undefined> {
  const { type, w, h, orientation } = file
  const pngOf = async (bitmap: Bitmap): Promise<Uint8Array> => {
    const scaled = scaledDown(bitmap, (kept * Math.max(w, h)) / Math.max(bitmap.width, bitmap.height))
    return Buffer.concat(await Array.fromAsync(pngParts(scaled.width, scaled.height, [scaled])))
  }
  if (needsCodec(type))
    return pngOf(upright(await (await import('./codecs.ts')).decodeWithCodec(file.bytes, type), orientation))
  // Even a file that needs no change is decoded, to learn whether it can be.
  const decoded = await decodeWithResvg(file, Math.max(kept, LEAST_SMOOTH))
  return isReadAsItIs(file) && kept === 1 ? undefined : pngOf(decoded)
}
