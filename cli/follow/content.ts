import { isUtf8 } from 'node:buffer'
import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { type CardType, cardTypeOf, isFileCard } from '../../protocol/cards.ts'
import { LIMITS, megabytes } from '../../protocol/limits.ts'
import { Failure } from '../failure.ts'
import type { Found } from './listing.ts'

export interface Content {
  bytes: Uint8Array<ArrayBuffer>
  digest: string
  type: CardType
  /** Missing if the file is not plain UTF-8 text, which only the server reads. */
  text?: string
}

export function contentOf({ absolute, path, size }: Found): Content {
  if (size > LIMITS.importBytes)
    throw new Failure('failed', `it is over the limit of ${megabytes(LIMITS.importBytes)}.`)
  const bytes = readFileSync(absolute)
  const type = cardTypeOf(path) ?? 'code'
  const isPlain = !isFileCard(type) && !/\.svg$/i.test(path) && isUtf8(bytes) && !bytes.includes(0)
  const text = isPlain ? new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n') : undefined
  const fits = text !== undefined && text.length <= LIMITS.cardLength && sizeOf(text) < BATCH_BYTES
  return { bytes, digest: hash('sha256', bytes, 'base64url'), type, text: fits ? text : undefined }
}

/** The rest of a request's size is left for its arrows. */
export const BATCH_BYTES = LIMITS.requestBytes * 0.75

export const sizeOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value))
