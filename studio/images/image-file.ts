import { imageSize } from 'image-size'
import type { Size } from '../../shapes/geometry.ts'

export interface ImageFile extends Size {
  bytes: Uint8Array
  /** As image-size names it. */
  type: string
  /** EXIF's, from 1 to 8. `w` and `h` are of the image once it is upright. */
  orientation: number
}

/** resvg reads the four nearest pixels each way, so at a smaller scale than this it skips some. */
export const LEAST_SMOOTH = 0.5

export function imageFileOf(bytes: Uint8Array): ImageFile {
  const { type = '', width, height, orientation = 1 } = imageSize(bytes)
  const [w, h] = orientation > 4 ? [height, width] : [width, height]
  // image-size takes an AVIF's two mirrorings for one another.
  const isSwapped = type === 'avif' && (orientation === 2 || orientation === 4)
  return { bytes, type, orientation: isSwapped ? 6 - orientation : orientation, w, h }
}

export const needsCodec = (type: string): type is 'webp' | 'avif' => type === 'webp' || type === 'avif'

export const isReadAsItIs = ({ type, orientation }: ImageFile): boolean =>
  !needsCodec(type) && orientation <= 1
