/** The files that scripts/fonts.ts builds beside tldraw's own fonts. */

/** Lists the slices of the fallback fonts, in the order that they are tried. */
export const FALLBACK_INDEX = 'fallback.json'

export interface Slice {
  /** Without its extension. */
  file: string
  /** The first and the last code point of each of its ranges. */
  ranges: [number, number][]
}

/** An emoji's key, which is Twemoji's name for it: its code points, less any variation selector. */
export const emojiKey = (emoji: string): string =>
  Array.from(emoji, (character) => character.codePointAt(0)!.toString(16))
    .filter((hex) => hex !== 'fe0f')
    .join('-')

/** The file that maps an emoji's key, and those of its neighbours, to the insides of an SVG of 36 by 36. */
export const emojiFile = (key: string): string => `emoji-${(parseInt(key, 16) >> 5).toString(16)}.json`

export const EMOJI_INDEX = 'emoji.json'

/** One of tldraw's own fonts, cut down to `LATIN`. It is a fifth to a third of the size. */
export const latinFile = (file: string): string => `${file}-latin`

/** Latin-1, common punctuation, the euro sign and four arrows. */
export const LATIN: Slice['ranges'] = [
  [0, 0xff],
  [0x200b, 0x2027],
  [0x20ac, 0x20ac],
  [0x2190, 0x2193],
]
