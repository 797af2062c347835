import type { TLRecord } from '@tldraw/tlschema'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { inspectMedia } from './inspect.ts'
import type { Uploads } from './uploads.ts'

/** What the rasteriser decodes. */
const IN_PNG = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/svg+xml'])

/**
 * The images among these records as data URLs, by asset id. A picture does without those that it
 * cannot show, and draws placeholders. A `.tldr` file is a copy, so it holds them all, videos too, or is refused.
 */
export async function embedImages(
  uploads: Uploads,
  records: TLRecord[],
  format: string,
): Promise<Record<string, string>> {
  const images: Record<string, string> = {}
  let total = 0
  for (const record of records) {
    if (record.typeName !== 'asset' || record.type === 'bookmark' || !record.props.src) continue
    if (record.type === 'video' && format !== 'tldr') continue
    const bytes = await uploads.bytesAt(record.props.src)
    const image = bytes && (await inspectMedia(bytes))
    if (!image) continue
    if (format === 'png' && (!IN_PNG.has(image.mimeType) || image.w * image.h > LIMITS.imageMegapixels * 1e6))
      continue
    total += bytes.length
    if (total <= LIMITS.embeddedBytes) images[record.id] = `data:${image.mimeType};base64,${bytes.toBase64()}`
    else if (format !== 'tldr') break
    else
      throw new Problem(
        'too_large',
        `One file embeds ${megabytes(LIMITS.embeddedBytes)} of images at most. Export by page or by ids.`,
      )
  }
  return images
}
