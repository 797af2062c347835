import { Buffer } from 'node:buffer'
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { TLRecord } from '@tldraw/tlschema'
import { isCard } from '../../../cards/record.ts'
import { toBlob } from '../../blob.ts'
import type { Sql } from '../../sql.ts'

/**
 * How the journal stores a record: as JSON, unless it is a large card. That would take kilobytes for each letter changed,
 * so it is deflated with an earlier state of the card, its base, as the dictionary. It is then a zero byte,
 * which starts no JSON, four bytes for the base's number, and the deflated record.
 */

const HEADER = 5
/** Bytes of JSON from which a card is packed, and packed bytes from which it gets a new base. */
const LARGE = { record: 2000, difference: 400 }

const decoder = new TextDecoder()

type Base = { n: number; state: ArrayBuffer }

export function packRecord(sql: Sql, record: TLRecord): Uint8Array {
  const json = toBlob(record)
  if (json.length < LARGE.record || !isCard(record)) return json
  const base = sql.first<Base>(
    'SELECT n, state FROM journal_bases WHERE record = ? ORDER BY n DESC LIMIT 1',
    record.id,
  )
  const packed = base && packedWith(base.n, inflateRawSync(base.state), json)
  if (packed && packed.length < LARGE.difference) return packed
  const entry = sql.value<number>('SELECT max(id) FROM journal')
  const n = sql.insertNumbered('journal_bases', { record: record.id, entry, state: deflateRawSync(json) })
  return packedWith(n, json, json)
}

function packedWith(base: number, dictionary: Uint8Array, json: Uint8Array): Uint8Array {
  const header = Buffer.alloc(HEADER)
  header.writeUInt32BE(base, 1)
  return Buffer.concat([header, deflateRawSync(json, { dictionary })])
}

export function jsonOfPacked(sql: Sql, blob: ArrayBuffer): string {
  const bytes = Buffer.from(blob)
  if (bytes[0] !== 0) return decoder.decode(bytes)
  const base = sql.value<ArrayBuffer>('SELECT state FROM journal_bases WHERE n = ?', bytes.readUInt32BE(1))
  return decoder.decode(inflateRawSync(bytes.subarray(HEADER), { dictionary: inflateRawSync(base) }))
}

/** Deletes the bases that only pruned entries used. */
export function pruneBases(sql: Sql): void {
  sql.exec(
    `DELETE FROM journal_bases AS old WHERE NOT EXISTS (SELECT 1 FROM journal_records WHERE record = old.record)
       OR EXISTS (SELECT 1 FROM journal_bases WHERE record = old.record AND n > old.n AND entry < (SELECT min(id) FROM journal))`,
  )
}
