import { imageSize } from 'image-size'
import type { Media } from '../../protocol/uploads.ts'

const TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  svg: 'image/svg+xml',
}

/** An image's type and size, from its bytes: what a sender calls it is not trusted. */
export function inspectImage(bytes: Uint8Array): Media | undefined {
  try {
    const { type = '', width, height, orientation = 1 } = imageSize(bytes)
    const [w, h] = orientation > 4 ? [height, width] : [width, height]
    return TYPES[type] && w > 0 && h > 0 ? { mimeType: TYPES[type], w, h } : undefined
  } catch {
    return undefined
  }
}

export const inspectMedia = async (bytes: Uint8Array): Promise<Media | undefined> =>
  inspectImage(bytes) ?? (await import('./inspect-video.ts')).inspectVideo(bytes)
