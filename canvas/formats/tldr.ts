import { createTLSchema, type TLRecord } from '@tldraw/tlschema'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { withMedia } from '../schema.ts'
import { joined, leanRecord, refuseLargeLean } from './lean-tldr.ts'

const STOCK_SCHEMA = createTLSchema().serialize()
const ADVICE = 'Export by page or by ids, or move a part to another board.'
/** Bytes reserved for what the mirror adds to a file: a title and an id, and a CRLF after each record. */
const SPARE = { file: 4096, record: 2 }

/** A `.tldr` file of stock tldraw's records. */
export const toTldr = (records: TLRecord[]): string =>
  JSON.stringify({ tldrawFileFormatVersion: 1, schema: STOCK_SCHEMA, records })

/**
 * Like `toTldr`, but refuses to write a file too large to import again. `images` are data URLs by asset id,
 * to embed in place of links.
 */
export function exportTldr(records: TLRecord[], images: Record<string, string>): Uint8Array {
  const encoder = new TextEncoder()
  const empty = toTldr([])
  const parts = [encoder.encode(empty.slice(0, -']}'.length))]
  const sizes = { whole: empty.length + SPARE.file, lean: empty.length + SPARE.file }
  for (const each of records.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const record = {
      ...(each.typeName === 'asset' && images[each.id] ? withMedia(each, images[each.id]!) : each),
    }
    const bytes = encoder.encode((parts.length > 1 ? ',' : '') + JSON.stringify(record))
    const lean = leanRecord(record)
    sizes.lean += lean === record ? bytes.length : encoder.encode(`,${JSON.stringify(lean)}`).length
    sizes.whole += bytes.length + SPARE.record
    refuseLargeLean(sizes.lean, ADVICE)
    if (sizes.whole > LIMITS.drawingBytes)
      throw new Problem('too_large', `A .tldr file is ${megabytes(LIMITS.drawingBytes)} at most. ${ADVICE}`)
    parts.push(bytes)
  }
  return joined([...parts, encoder.encode(']}')])
}
