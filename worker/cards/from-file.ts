import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js'
import { type CardType, cardTypeOf, isFileCard } from '../../protocol/cards.ts'
import { LIMITS } from '../../protocol/limits.ts'
import type { ShapeInput } from '../../protocol/operations/draw.ts'
import { Problem } from '../../protocol/problem.ts'
import { quote } from '../../protocol/wording.ts'
import type { Uploads } from '../uploads/uploads.ts'

function decoded(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true, ignoreBOM: false }).decode(
      bytes,
    )
    return text.includes('\0') ? undefined : text
  } catch {
    return undefined
  }
}

export function textOf(bytes: Uint8Array, name: string): string {
  const text = decoded(bytes)
  if (text !== undefined) return text
  throw notText(name)
}

export const notText = (name: string): Problem =>
  new Problem('bad_file', `${quote(name)} is not UTF-8 text. Save it again with the encoding UTF-8.`)

/** The fields of the card that a file becomes. With no kind of its own, text is code and anything else a file. */
export async function cardFromFile(
  uploads: Uploads,
  bytes: Uint8Array,
  name: string,
  stated: CardType | undefined,
  repairs: string[],
): Promise<Omit<ShapeInput, 'id'> & { type: CardType }> {
  const type = stated ?? cardTypeOf(name)
  const text = isFileCard(type) ? undefined : type ? textOf(bytes, name) : decoded(bytes)
  if (type === 'webpage') return { type, src: text!.trim() }
  const isTooLong = !stated && text !== undefined && text.length > LIMITS.cardLength
  if (text !== undefined && !isTooLong) return { type: type ?? 'code', title: name, text }
  if (isTooLong)
    repairs.push(`${quote(name)} has more than ${LIMITS.cardLength} characters → kept whole as a file card`)
  return {
    type: type === 'model' ? type : 'file',
    title: name,
    src: uploads.addressOf(await uploads.stageAny(bytes)),
  }
}

/** Has a fault in a card's content name the file, and not a field that the caller never gave. */
export async function blamingFile<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    const field = error instanceof Problem ? /^shapes\[0]\.(\w+)$/.exec(error.field ?? '')?.[1] : undefined
    if (!field) throw error
    const { code, message } = error as Problem
    const detail = message.replace(/^\S+ /, '')
    if (field === 'id' || field === 'in') throw new Problem(code, detail, field)
    throw new Problem(code === 'bad_input' ? 'bad_file' : code, `${quote(name)}: ${detail}`)
  }
}
