import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { TLRecord } from '@tldraw/tlschema'
import type { Drawing } from '../../../canvas/formats/read-tldr.ts'

/** A drawing on its way to a board. The worker may share the board's memory, which has room for a large one's records only once. */
export type PackedDrawing = Omit<Drawing, 'records'> & { records: Uint8Array[] }

const RECORDS_IN_PART = 200

export const packRecords = (records: TLRecord[]): Uint8Array[] =>
  Array.from({ length: Math.ceil(records.length / RECORDS_IN_PART) }, (_, i) => {
    const json = JSON.stringify(records.slice(i * RECORDS_IN_PART, (i + 1) * RECORDS_IN_PART))
    // A copy, since zlib's result may be a view of a larger buffer.
    return new Uint8Array(deflateRawSync(json, { level: 1 }))
  })

export const unpackDrawing = (packed: PackedDrawing): Drawing => ({
  ...packed,
  records: packed.records.flatMap((part) => JSON.parse(String(inflateRawSync(part))) as TLRecord[]),
})
