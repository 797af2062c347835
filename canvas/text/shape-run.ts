import { faceFile, type FaceStyle } from './faces.ts'
import { loadedFace } from './fonts.ts'

/** Stands in until a font has loaded; `withFonts` throws such a measurement away. */
const PROVISIONAL = { advance: 0.6, ascent: 1, descent: 0.3 }
const TAB_SPACES = 2

/** The advance of each UTF-16 unit of a run of text, in ems. */
export function advancesOf(text: string, style: FaceStyle): Float64Array {
  const face = loadedFace(faceFile(style))
  if (!face) return new Float64Array(text.length).fill(PROVISIONAL.advance)
  const advances = face.advances(text.replace(/[\t\n]/g, ' '))
  for (const { 0: character, index } of text.matchAll(/[^ -~]/gu)) {
    if (character === '\t') advances[index]! *= TAB_SPACES
    else if (character === '\n') advances[index] = 0
    // The browser takes what our fonts lack from the system, where such characters are about an em wide.
    else if (advances[index]! > 0 && !face.has(character.codePointAt(0)!)) advances[index] = 1
  }
  return advances
}

/** How far a line's baseline lies below its middle, in ems. */
export function baselineOffset(style: FaceStyle): number {
  const { ascent, descent } = loadedFace(faceFile(style)) ?? PROVISIONAL
  return (ascent - descent) / 2
}
