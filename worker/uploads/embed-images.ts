import type { TLRecord } from '@tldraw/tlschema'
import { mediaOf } from '../../canvas/schema.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { inspectMedia } from './inspect.ts'
import type { Uploads } from './uploads.ts'

/** Gives the `href` that a file has for the image or video at an address, unless it cannot hold that. */
export type Embed = (address: string) => Promise<string | undefined>

export const embedAsDataUrls =
  (uploads: Uploads, fits: (bytes: number) => boolean): Embed =>
  async (address) => {
    const bytes = fits(0) ? await uploads.bytesAt(address) : undefined
    const media = bytes && (await inspectMedia(bytes))
    return media && fits(bytes.length) ? `data:${media.mimeType};base64,${bytes.toBase64()}` : undefined
  }

/** Counts the bytes that one file embeds. Past the limit a picture does without the rest, and a file that holds copies is refused. */
export function allowanceFor(format: string): (bytes: number) => boolean {
  const isForeign = format === 'excalidraw' || format === 'drawio'
  const most = isForeign ? LIMITS.foreignImageBytes : LIMITS.embeddedBytes
  let total = 0
  return (bytes) => {
    total += bytes
    if (total <= most || (format !== 'tldr' && !isForeign)) return total <= most
    throw new Problem(
      'too_large',
      `One file embeds ${megabytes(most)} of images and files at most. Export by page or by ids.`,
    )
  }
}

/** The `href` of each image among these records, by asset id. A picture shows no video or bookmark, and a copy holds them too. */
export async function embedImages(
  embed: Embed,
  records: TLRecord[],
  use: 'picture' | 'copy',
): Promise<Record<string, string>> {
  const images: Record<string, string> = {}
  for (const record of records) {
    if (record.typeName !== 'asset' || (record.type !== 'image' && use === 'picture')) continue
    const href = await embed(mediaOf(record) ?? '')
    if (href) images[record.id] = href
  }
  return images
}
