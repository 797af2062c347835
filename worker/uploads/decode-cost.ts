import type { Media } from '../../protocol/uploads.ts'

/** Bytes of memory for each pixel, in the formats whose decoders hold a whole image. `test/limits/largest.test.ts` checks them against the memory in use. */
const BYTES_PER_PIXEL: Record<string, number> = { 'image/webp': 9, 'image/gif': 9, 'image/avif': 30 }

const JPEG_MARKERS = { progressiveFrame: 0xffc2, scan: 0xffda }

/** A progressive JPEG's decoder holds two bytes for each sample, beside the half-size result. Any other is decoded row by row. */
function jpegBytesPerPixel(file: Uint8Array): number {
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  for (
    let at = 2;
    at + 10 < file.length && view.getUint16(at) !== JPEG_MARKERS.scan;
    at += 2 + view.getUint16(at + 2)
  ) {
    if (view.getUint16(at) !== JPEG_MARKERS.progressiveFrame) continue
    const samples = Array.from({ length: file[at + 9]! }, (_, i) => {
      const factors = file[at + 11 + 3 * i] ?? 0
      return (factors >> 4) * (factors & 15)
    })
    return 1 + (2 * samples.reduce((sum, each) => sum + each, 0)) / Math.max(1, ...samples)
  }
  return 2
}

/** About how much memory the studio needs to decode an image. */
export const decodeBytesOf = (file: Uint8Array, { mimeType, w, h }: Media): number =>
  w * h * (mimeType === 'image/jpeg' ? jpegBytesPerPixel(file) : (BYTES_PER_PIXEL[mimeType] ?? 2))
