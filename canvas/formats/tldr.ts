import { createTLSchema, type TLRecord } from '@tldraw/tlschema'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { byteLengthOf, leanRecord, refuseLargeLean } from './lean-tldr.ts'

const STOCK_SCHEMA = createTLSchema().serialize()
const ADVICE = 'Export by page or by ids, or move a part to another board.'
/** Bytes reserved for what the mirror adds to a file: a title and an id, and a CRLF after each record. */
const SPARE = { file: 4096, record: 2 }

/** A `.tldr` file of stock tldraw's records. */
export const toTldr = (records: TLRecord[]): string =>
  JSON.stringify({ tldrawFileFormatVersion: 1, schema: STOCK_SCHEMA, records })

/** What goes before a file's records, and after them. */
export const TLDR_END = ']}'
export const TLDR_START = toTldr([]).slice(0, -TLDR_END.length)

/** Adds up a file's records, and refuses a file that is too large to import again. */
export class TldrSize {
  private whole = toTldr([]).length + SPARE.file
  private lean = this.whole

  /** `text` is the record as JSON, which lacks `moreBytes` of an embedded file. */
  add(record: TLRecord, text: string, moreBytes = 0): void {
    const given = { ...record }
    const lean = leanRecord(given)
    const bytes = byteLengthOf(text) + 1
    this.lean += lean === given ? bytes : byteLengthOf(JSON.stringify(lean)) + 1
    this.whole += bytes + moreBytes + SPARE.record
    refuseLargeLean(this.lean, ADVICE)
    if (this.whole > LIMITS.drawingBytes)
      throw new Problem('too_large', `A .tldr file is ${megabytes(LIMITS.drawingBytes)} at most. ${ADVICE}`)
  }
}
