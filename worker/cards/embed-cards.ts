import type { TLRecord } from '@tldraw/tlschema'
import type { CardExtras } from '../../canvas/cards/card-picture.tsx'
import { type CardProps, isCard } from '../../cards/record.ts'
import type { Surroundings } from '../../durable-objects/board/features/cards/surroundings.ts'
import type { Embed } from '../uploads/embed-images.ts'
import type { Uploads } from '../uploads/uploads.ts'

/** Moves what cards keep in uploads into a picture or a `.tldr` file. `fits` counts the bytes embedded. */

type Fits = (bytes: number) => boolean

/** A text whose upload is missing, or that there is no room for, is its start. */
export async function textIn(uploads: Uploads, { text, whole }: CardProps, fits: Fits): Promise<string> {
  const stored = whole ? await uploads.get(whole) : null
  return stored && fits(stored.size) ? stored.text() : text
}

export async function extrasOf(
  uploads: Uploads,
  records: TLRecord[],
  surroundings: Record<string, Surroundings>,
  embed: Embed,
  fits: Fits,
): Promise<Record<string, CardExtras>> {
  const extras: Record<string, CardExtras> = {}
  for (const { id, type, props } of records.filter(isCard)) {
    const { feed, capture, ...rest } = surroundings[id]!
    const picture = capture?.image ?? (type === 'webpage' && props.file)
    const src = picture && (await embed(uploads.addressOf(picture)))
    extras[id] = {
      ...rest,
      text: props.whole ? await textIn(uploads, props, fits) : undefined,
      feed: feed && (await textIn(uploads, feed, fits)),
      image: src ? { src, isStale: capture?.isStale } : undefined,
    }
  }
  return extras
}
