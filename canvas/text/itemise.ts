import bidiFactory from 'bidi-js'
import { faceFile, type FaceStyle } from './faces.ts'
import { FALLBACK_INDEX, type Slice } from './font-files.ts'
import { loadedFace, loadedJson } from './fonts.ts'
import { graphemesOf } from './graphemes.ts'
import type { Face } from './harfbuzz.ts'

/** Splits text as a browser does before it shapes it: wherever the font or the direction changes. */

export interface Item {
  start: number
  end: number
  /** What draws it: tldraw's own font, a fallback, an emoji's picture, or nothing that we have. */
  source: 'own' | 'fallback' | 'emoji' | 'none'
  face?: Face
  /** Its bidi level. An odd one runs from right to left. */
  level: number
}

const bidi = bidiFactory()
const PLAIN = /^[\t\n -~]*$/
const EMOJI = /^(\p{Emoji_Presentation}(?!\ufe0e)|\p{Emoji}(\ufe0f|\u20e3|\p{Emoji_Modifier}))/u
const PICTOGRAPH = /^\p{Extended_Pictographic}/u
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Cc}]+$/u
/** Hebrew to the end of Arabic Extended, their presentation forms, and the marks and controls of direction. */
const MAY_TURN = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]/
/** bidi-js reads UTF-16 units, so each of these letters is given to it as two of Hebrew. */
const ASTRAL_RIGHT_TO_LEFT = /(?=[\p{L}\p{M}])[\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu

/** The level of each UTF-16 unit of a paragraph, and the paragraph's own. Nothing if it all runs left to right. */
export function levelsOf(text: string): { levels: Uint8Array; base: number } | undefined {
  const units = text.replace(ASTRAL_RIGHT_TO_LEFT, '\u05d0\u05d0')
  if (!MAY_TURN.test(units)) return undefined
  const { levels, paragraphs } = bidi.getEmbeddingLevels(units)
  return { levels, base: paragraphs[0]!.level }
}

export function itemise(text: string, style: FaceStyle, levels?: Uint8Array): Item[] {
  const own = loadedFace(faceFile(style))
  if (!levels && PLAIN.test(text)) return [{ start: 0, end: text.length, source: 'own', face: own, level: 0 }]

  const items: Item[] = []
  const sources = new Map<string, ReturnType<typeof sourceOf>>()
  for (const { segment, index } of graphemesOf(text)) {
    const last = items.at(-1)
    const isInvisible = last && last.source !== 'emoji' && INVISIBLE.test(segment) && !/[\t\n]/.test(segment)
    if (!isInvisible && !sources.has(segment)) sources.set(segment, sourceOf(segment, own))
    const { source, face } = isInvisible ? last : sources.get(segment)!
    const level = levels?.[index] ?? 0
    const end = index + segment.length
    if (last && last.source === source && last.face === face && last.level === level && source !== 'emoji')
      last.end = end
    else items.push({ start: index, end, source, face, level })
  }
  return items
}

function sourceOf(grapheme: string, own: Face | undefined): Pick<Item, 'source' | 'face'> {
  if (EMOJI.test(grapheme)) return { source: 'emoji' }
  const codePoint = grapheme.codePointAt(0)!
  if (own?.has(codePoint) || PLAIN.test(grapheme[0]!) || INVISIBLE.test(grapheme))
    return { source: 'own', face: own }
  const slice = sliceFor(codePoint)
  if (slice) return { source: 'fallback', face: loadedFace(slice.file) }
  return { source: PICTOGRAPH.test(grapheme) ? 'emoji' : 'none' }
}

const sliceByCodePoint = new Map<number, Slice | undefined>()

function sliceFor(codePoint: number): Slice | undefined {
  const index = loadedJson<Slice[]>(FALLBACK_INDEX)
  if (index && !sliceByCodePoint.has(codePoint))
    sliceByCodePoint.set(
      codePoint,
      index.find(({ ranges }) => ranges.some(([first, last]) => codePoint >= first && codePoint <= last)),
    )
  return sliceByCodePoint.get(codePoint)
}
