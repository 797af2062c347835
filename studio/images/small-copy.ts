import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { type Bitmap, scaledDown, upright } from '../bitmap.ts'
import { decodeWithCodec, encodeWebp } from './codecs.ts'
import { halfOfJpeg } from './half-jpeg.ts'
import { halfOfPng } from './half-png.ts'
import { type ImageFile, imageFileOf, needsCodec } from './image-file.ts'
import { decodeWithResvg } from './raster-image.ts'

async function halfOf(file: ImageFile): Promise<Bitmap> {
  const { type, bytes, orientation } = file
  if (type === 'jpg') return upright(halfOfJpeg(bytes, LIMITS.imageMegapixels * 1e6), orientation)
  if (type === 'png') return upright(await halfOfPng(bytes), orientation)
  if (needsCodec(type)) return upright(scaledDown(await decodeWithCodec(bytes, type), 0.5), orientation)
  return decodeWithResvg(file, 0.5)
}

/** An image as an upright WebP of half its width and height. */
export async function smallCopyOf(bytes: Uint8Array): Promise<Uint8Array> {
  try {
    return await encodeWebp(await halfOf(imageFileOf(bytes)))
  } catch {
    throw new Problem('bad_file', 'The image is damaged, or too large to decode.')
  }
}
