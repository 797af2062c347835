import type { TLRecord } from '@tldraw/tlschema'
import type { CardExtras } from '../../canvas/cards/card-picture.tsx'
import { carriedBy, standInFor } from '../../canvas/formats/stand-ins.ts'
import { type CardProps, isCard, labelOf } from '../../cards/record.ts'
import type { Surroundings } from '../../durable-objects/board/features/cards/surroundings.ts'
import { quote } from '../../protocol/wording.ts'
import { dataUrlOf } from '../uploads/embed-images.ts'
import type { Uploads } from '../uploads/uploads.ts'
import { stageText } from './texts.ts'

/** Moves what cards keep in uploads into a picture or a `.tldr` file, and back. `fits` counts the bytes embedded. */

type Fits = (bytes: number) => boolean

/** A text whose upload is missing, or that there is no room for, is its start. */
async function textIn(uploads: Uploads, { text, whole }: CardProps, fits: Fits): Promise<string> {
  const stored = whole ? await uploads.get(whole) : null
  return stored && fits(stored.size) ? stored.text() : text
}

export async function extrasOf(
  uploads: Uploads,
  records: TLRecord[],
  surroundings: Record<string, Surroundings>,
  format: string,
  fits: Fits,
): Promise<Record<string, CardExtras>> {
  const extras: Record<string, CardExtras> = {}
  for (const { id, type, props } of records.filter(isCard)) {
    const { feed, capture, ...rest } = surroundings[id]!
    const picture = capture?.image ?? (type === 'webpage' && props.file)
    const bytes = picture ? await uploads.bytesAt(uploads.addressOf(picture)) : undefined
    const src = bytes && fits(bytes.length) ? await dataUrlOf(bytes, format) : undefined
    extras[id] = {
      ...rest,
      text: props.whole ? await textIn(uploads, props, fits) : undefined,
      feed: feed && (await textIn(uploads, feed, fits)),
      image: src ? { src, isStale: capture?.isStale } : undefined,
    }
  }
  return extras
}

export async function withStandIns(uploads: Uploads, records: TLRecord[], fits: Fits): Promise<TLRecord[]> {
  const stock: TLRecord[] = []
  for (const record of records) {
    if (!isCard(record)) {
      stock.push(record)
      continue
    }
    const bytes = record.props.file ? await uploads.bytesAt(uploads.addressOf(record.props.file)) : undefined
    const file = bytes && fits(bytes.length) ? `data:application/octet-stream;base64,${bytes.toBase64()}` : ''
    stock.push(standInFor(record, { text: await textIn(uploads, record.props, fits), file }))
  }
  return stock
}

export async function withCardRestored(
  uploads: Uploads,
  record: TLRecord,
  repairs: string[],
): Promise<TLRecord> {
  const found = carriedBy(record)
  if (!found) {
    if (record.typeName === 'shape' && record.meta.drawroomCard)
      repairs.push(`the card in ${quote(record.id, 60)} is damaged → it stays a plain shape`)
    return record
  }
  const { card, carried, isRelabelled } = found
  const bytes = await uploads.bytesAt(carried.file)
  if (isRelabelled)
    repairs.push(
      `the rectangle of the card ${quote(labelOf(card), 60)} was relabelled in another program → the card has its own text`,
    )
  const kept = {
    ...(await stageText(uploads, carried.text)),
    file: bytes ? await uploads.stageAny(bytes) : '',
  }
  return { ...card, props: { ...card.props, ...kept } }
}
