import { faceFile, type FaceStyle } from './faces.ts'
import { loadedFace } from './fonts.ts'
import type { Glyph } from './harfbuzz.ts'
import { type Item, itemise } from './itemise.ts'
import { fontAwareCache } from './cache.ts'

/** Stands in until a font has loaded; `withFonts` throws such a measurement away. */
const PROVISIONAL = { advance: 0.6, ascent: 1, descent: 0.3 }
/** Of Noto Color Emoji, which the client loads. */
export const EMOJI_ADVANCE = 1275 / 1024
const TAB_SPACES = 2

/** Chinese or Japanese changes its slice of the font every few characters, so the same short items recur. */
const glyphCache = fontAwareCache<Glyph[]>(50_000)

/** The glyphs of one item's text, from left to right. */
export function glyphsOf(
  text: string,
  { face, level }: Pick<Item, 'face' | 'level'>,
  { bold }: FaceStyle,
): Glyph[] {
  if (!face) return []
  return glyphCache(`${face.id} ${level % 2}${Number(bold)}${text}`, () =>
    face.shape(text.replace(/[\t\n]/g, ' '), { isRightToLeft: level % 2 === 1, isBold: bold }),
  )
}

/** The advance of each UTF-16 unit of a run of text, in ems. A cluster's whole advance goes to its first unit. */
export function advancesOf(text: string, style: FaceStyle, items = itemise(text, style)): Float64Array {
  const advances = new Float64Array(text.length)
  for (const item of items) {
    const { start, end, source, face } = item
    if (source === 'emoji') advances[start] = EMOJI_ADVANCE
    // No bundled font has it. A browser would use a system font, so guess the width.
    else if (!face) advances.fill(PROVISIONAL.advance, start, end)
    else
      for (const { cluster, advance } of glyphsOf(text.slice(start, end), item, style))
        advances[start + cluster]! += advance
  }
  for (const { 0: character, index } of text.matchAll(/[\t\n]/g))
    advances[index]! *= character === '\t' ? TAB_SPACES : 0
  return advances
}

/** How far a line's baseline lies below its middle, in ems. */
export function baselineOffset(style: FaceStyle): number {
  const { ascent, descent } = loadedFace(faceFile(style)) ?? PROVISIONAL
  return (ascent - descent) / 2
}
