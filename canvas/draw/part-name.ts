import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'

/** The shape id for one part of a diagram. An id that is too long is truncated and given a hash suffix. */
export function partName(diagram: string, id: string): string {
  const name = `${diagram}.${id.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, ' ').trim()}`
  return name.length <= LIMITS.idLength ? name : `${clip(name, LIMITS.idLength - 8)}${fingerprint(id)}`
}
