import { createTLSchema, type TLRecord } from '@tldraw/tlschema'
import { withMedia } from '../schema.ts'

const STOCK_SCHEMA = createTLSchema().serialize()

/** A `.tldr` file of stock tldraw's records. `images` are data URLs by asset id, to embed in place of links. */
export function toTldr(records: TLRecord[], images: Record<string, string>): string {
  const embedded = records.map((record) =>
    record.typeName === 'asset' && images[record.id] ? withMedia(record, images[record.id]!) : record,
  )
  const inOrder = embedded.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  return JSON.stringify({ tldrawFileFormatVersion: 1, schema: STOCK_SCHEMA, records: inOrder })
}
