import type { TLRecord } from '@tldraw/tlschema'
import { schema } from '../schema.ts'

/** A `.tldr` file that stock tldraw opens. `images` are data URLs by asset id, to embed in place of links. */
export function toTldr(records: TLRecord[], images: Record<string, string>): string {
  const embedded = records.map((record) =>
    record.typeName === 'asset' && images[record.id]
      ? { ...record, props: { ...record.props, src: images[record.id] } }
      : record,
  )
  const inOrder = embedded.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  return JSON.stringify({ tldrawFileFormatVersion: 1, schema: schema.serialize(), records: inOrder })
}
