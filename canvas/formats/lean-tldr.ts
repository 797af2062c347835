import { toRichText } from '@tldraw/tlschema'
import { isRecord } from '../../protocol/json-schema.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { carriedBy } from './stand-ins.ts'

/**
 * A `.tldr` file can be three times what one call to the studio carries. Its lean form has no indentation, no
 * embedded files and no cards' contents, and so is about the size of the board that it came from.
 */

const NO_DATA = 'data:,'

/** The record without what it embeds, or itself if it embeds nothing. It may come from a damaged file. */
export function leanRecord(record: Record<string, unknown>): Record<string, unknown> {
  const { typeName, props, meta } = record
  if (!isRecord(props)) return record
  if (typeName === 'asset') {
    const name = record.type === 'bookmark' ? 'image' : 'src'
    const isEmbedded = typeof props[name] === 'string' && props[name].startsWith('data:')
    return isEmbedded ? { ...record, props: { ...props, [name]: NO_DATA } } : record
  }
  if (!isRecord(meta) || !meta.drawroomCard || !carriedBy(record)) return record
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

const encoder = new TextEncoder()

export const byteLengthOf = (text: string): number =>
  /[^\0-\x7f]/.test(text) ? encoder.encode(text).length : text.length
