import type { TLRecord } from '@tldraw/tlschema'
import { mediaOf } from '../../canvas/schema.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { inspectMedia } from './inspect.ts'
import type { ImageLoader } from './picture-images.ts'

/** An image or a video as a data URL. */
export async function dataUrlOf(bytes: Uint8Array | undefined): Promise<string | undefined> {
  const media = bytes && (await inspectMedia(bytes))
  return media && `data:${media.mimeType};base64,${bytes.toBase64()}`
}

/** Counts the bytes that one file embeds. Past the limit a picture does without the rest, and a `.tldr` file is refused. */
export function allowanceFor(format: string): (bytes: number) => boolean {
  let total = 0
  return (bytes) => {
    total += bytes
    if (total <= LIMITS.embeddedBytes || format !== 'tldr') return total <= LIMITS.embeddedBytes
    throw new Problem(
      'too_large',
      `One file embeds ${megabytes(LIMITS.embeddedBytes)} of images and files at most. Export by page or by ids.`,
    )
  }
}

/**
 * The images among these records as data URLs, by asset id. A picture does without those that it
 * cannot show, and draws placeholders. Another program's file is a copy, so like a `.tldr` it holds them all, videos too, or is refused.
 */
export async function embedImages(
  load: ImageLoader,
  records: TLRecord[],
  format: string,
  fits: (bytes: number) => boolean,
): Promise<Record<string, string>> {
  const images: Record<string, string> = {}
  for (const record of records) {
    if (record.typeName !== 'asset' || (record.type === 'video' && format !== 'tldr')) continue
    if (record.type === 'bookmark' && format !== 'tldr') continue
    const bytes = await load(mediaOf(record) ?? '')
    const url = await dataUrlOf(bytes)
    if (url && !fits(bytes!.length)) break
    if (url) images[record.id] = url
  }
  return images
}
