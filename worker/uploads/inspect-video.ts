import { BufferSource, Input, MP4, QTFF, WEBM } from 'mediabunny'
import type { Media } from '../../protocol/uploads.ts'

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
