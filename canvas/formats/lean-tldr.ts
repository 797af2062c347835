import { type TLRecord, toRichText } from '@tldraw/tlschema'
import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { splitTldr } from './split-tldr.ts'
import { isStandIn } from './stand-ins.ts'

/**
 * A `.tldr` file can be three times what one call to the studio carries. Its lean form has no indentation, no
 * embedded files and no cards' contents, and so is about the size of the board that it came from.
 */

const NO_DATA = 'data:,'
const MEDIA_PROPS = ['src', 'image']

/** The record without what it embeds, or itself if it embeds nothing. It may come from a damaged file. */
export function leanRecord(record: Record<string, unknown>): Record<string, unknown> {
  const { typeName, props, meta } = record
  if (!isRecord(props)) return record
  if (typeName === 'asset') {
    const embedded = MEDIA_PROPS.filter(
      (name) => typeof props[name] === 'string' && props[name].startsWith('data:'),
    )
    const emptied = Object.fromEntries(embedded.map((name) => [name, NO_DATA]))
    return embedded.length > 0 ? { ...record, props: { ...props, ...emptied } } : record
  }
  if (!isRecord(meta) || !meta.drawroomCard || !isStandIn(record)) return record
  return {
    ...record,
    meta: { ...meta, drawroomCard: undefined },
    props: { ...props, richText: toRichText('') },
  }
}

export function refuseLargeLean(bytes: number, advice: string): void {
  if (bytes <= LIMITS.drawingRecordsBytes) return
  throw new Problem(
    'too_large',
    `A .tldr file holds ${megabytes(LIMITS.drawingRecordsBytes)} of shapes at most, not counting indentation, images and cards' contents. ${advice}`,
  )
}

export interface LeanTldr {
  json: Uint8Array
  /** Restores the embedded content of a record that was read from `json`. */
  whole(record: TLRecord): TLRecord
}

/** `file` is UTF-8. */
export function leanTldr(file: Uint8Array): LeanTldr {
  const decoder = new TextDecoder()
  const encoder = new TextEncoder()
  const parts: Uint8Array[] = []
  const originals = new Map<unknown, Uint8Array>()
  let length = 0
  for (const piece of splitTldr(file)) {
    const text = decoder.decode(piece.bytes).trim()
    const record = piece.isRecord ? parsed(text) : undefined
    const lean = record && leanRecord(record)
    if (lean !== record) originals.set(record!.id, piece.bytes)
    else originals.delete(record?.id)
    const bytes = encoder.encode(lean ? JSON.stringify(lean) : text)
    refuseLargeLean((length += bytes.length), 'Nothing was imported.')
    parts.push(bytes)
  }
  return {
    json: joined(parts),
    whole(record) {
      const bytes = originals.get(record.id)
      if (!bytes || !('props' in record)) return record
      const { props, meta } = JSON.parse(decoder.decode(bytes)) as Record<string, Record<string, unknown>>
      const isEmptied = (name: string): boolean => Reflect.get(record.props, name) === NO_DATA
      const taken = record.typeName === 'asset' ? MEDIA_PROPS.filter(isEmptied) : ['richText']
      const restored = Object.fromEntries(taken.map((name) => [name, props![name]]))
      return { ...record, meta: meta ?? record.meta, props: { ...record.props, ...restored } } as TLRecord
    },
  }
}

export function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0))
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0)
  return whole
}

/** Returns undefined for an invalid record, which is reported when the whole file is read. */
function parsed(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
}
