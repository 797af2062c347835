import { imageSize } from 'image-size'
import { BufferSource, Input, MP4, QTFF, WEBM } from 'mediabunny'
import type { Upload } from '../../protocol/uploads.ts'

export type Media = Omit<Upload, 'src'>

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

export async function inspectVideo(bytes: Uint8Array): Promise<Media | undefined> {
  try {
    const input = new Input({ source: new BufferSource(bytes), formats: [MP4, QTFF, WEBM] })
    const track = await input.getPrimaryVideoTrack()
    if (!track) return undefined
    const [{ mimeType }, w, h] = await Promise.all([
      input.getFormat(),
      track.getDisplayWidth(),
      track.getDisplayHeight(),
    ])
    return w > 0 && h > 0 ? { mimeType, w, h } : undefined
  } catch {
    return undefined
  }
}

export const inspectMedia = async (bytes: Uint8Array): Promise<Media | undefined> =>
  inspectImage(bytes) ?? inspectVideo(bytes)
