import { fingerprint } from '../../protocol/fingerprint.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { clip } from '../../protocol/wording.ts'

/** A diagram's id for one of its parts. One too long for an id is cut, and keeps a hash of the whole. */
export function partName(diagram: string, id: string): string {
  const name = `${diagram}.${id.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, ' ').trim()}`
  return name.length <= LIMITS.idLength ? name : `${clip(name, LIMITS.idLength - 8)}${fingerprint(id)}`
}
