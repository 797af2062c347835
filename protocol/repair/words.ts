import { distance } from 'fastest-levenshtein'
import type { Color } from '../vocabulary.ts'
import { VALUE_SYNONYMS } from './synonyms.ts'

/** Hues in degrees, each with its colour and that colour's light form. */
const HUES: [upTo: number, color: Color, light: Color][] = [
  [14, 'red', 'light-red'],
  [36, 'orange', 'orange'],
  [70, 'yellow', 'yellow'],
  [178, 'green', 'light-green'],
  [208, 'light-blue', 'light-blue'],
  [255, 'blue', 'light-blue'],
  [320, 'violet', 'light-violet'],
  [360, 'red', 'light-red'],
]

/** The tldraw colour for `#rgb` or `#rrggbb`. It goes by hue: by distance, every pastel would be white. */
export function colorOfHex(hex: string): Color | undefined {
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(hex)?.[1]
  if (!digits) return undefined
  const pairs = (digits.length < 6 ? digits.replace(/./g, '$&$&') : digits).match(/../g)!
  const [r, g, b] = pairs.map((pair) => parseInt(pair, 16) / 255) as [number, number, number]
  const high = Math.max(r, g, b)
  const low = Math.min(r, g, b)
  const lightness = (high + low) / 2
  if (high - low < (lightness > 0.85 ? 0.035 : 0.1))
    return lightness < 0.3 ? 'black' : lightness > 0.97 ? 'white' : 'grey'
  const hue = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360
  const [, color, light] = HUES.find(([upTo]) => hue <= upTo)!
  return lightness > 0.72 ? light : color
}

/** The choice that a word plainly means: another spelling, a synonym, a hex colour or a one-letter slip. */
export function meaningOf(word: string, choices: readonly string[]): string | undefined {
  if (word.length > 40) return undefined
  const plain = word
    .trim()
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[\s_]+/g, '-')
    .toLowerCase()
  const meanings = [plain, ...(VALUE_SYNONYMS.get(plain) ?? []), colorOfHex(plain)]
  const meant = meanings.find((meaning) => meaning && choices.includes(meaning))
  if (meant) return meant
  const slips = choices.filter((choice) => plain.length > 3 && distance(plain, choice) === 1)
  return slips.length === 1 ? slips[0] : undefined
}
