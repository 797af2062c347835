import { LIMITS } from '../../../protocol/limits.ts'
import { Problem } from '../../../protocol/problem.ts'
import { unreadable } from '../foreign-drawing.ts'

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const [NARROW_CHARACTER, WIDE_CHARACTER, END] = [0, 1, 2]

export const tooMuchUnpacked = (): Problem =>
  new Problem(
    'too_large',
    `The file unpacks to more than ${LIMITS.importBytes} characters. Nothing was imported.`,
  )

/** Unpacks lz-string's base64 form, which Obsidian uses. Its own library cannot be told to stop, and a small file can unpack to gigabytes. */
export function unpackLzString(packed: string): string {
  let bit = 0
  const read = (bits: number): number => {
    let value = 0
    for (let i = 0; i < bits; i++, bit++) {
      const digit = DIGITS.indexOf(packed[Math.floor(bit / 6)] ?? '?')
      if (digit < 0) throw unreadable('The compressed drawing is damaged or cut short.')
      value |= ((digit >> (5 - (bit % 6))) & 1) << i
    }
    return value
  }
  const words = ['', '', '']
  const output: string[] = []
  let length = 0
  for (;;) {
    const last = output.at(-1)
    // The writer is one word ahead: it has numbered the last word with the next one's first character.
    let code = read(32 - Math.clz32(last === undefined ? END : words.length))
    if (code === END) return output.join('')
    if (code === NARROW_CHARACTER || code === WIDE_CHARACTER)
      code = words.push(String.fromCharCode(read(code === WIDE_CHARACTER ? 16 : 8))) - 1
    const word = words[code] ?? (last && code === words.length ? last + last[0] : undefined)
    if (!word) throw unreadable('The compressed drawing is damaged.')
    if ((length += word.length) > LIMITS.importBytes) throw tooMuchUnpacked()
    if (last) words.push(last + word[0])
    output.push(word)
  }
}
