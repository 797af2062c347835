import { LIMITS } from '../../protocol/limits.ts'
import type { FaceStyle } from '../text/faces.ts'
import type { Piece } from '../text/set-text.ts'

/** The font size in a PNG's pixels under which letters are only a smudge. */
const SMALLEST = 2.5
/** A letter from another font than tldraw's is drawn as a path, and counts as this many. */
const DRAWN = 8

/**
 * Keeps account of a picture's text while it renders. The rasteriser holds half a kilobyte for each letter, in memory
 * that never shrinks, so a PNG has a bar for a line that nobody could read.
 */
export class Lettering {
  private readonly used = new Map<string, FaceStyle>()
  private letters = 0

  /** `scale` is a PNG's pixels per page pixel. An SVG has none, and all of its letters. */
  constructor(private readonly scale?: number) {}

  get faces(): FaceStyle[] {
    return [...this.used.values()]
  }

  get isForPixels(): boolean {
    return this.scale !== undefined
  }

  isTooSmall(fontSize: number): boolean {
    return this.scale !== undefined && fontSize * this.scale < SMALLEST
  }

  /** Whether this text is to be set in letters. */
  takes({ text, face, item }: Piece, fontSize: number): boolean {
    if (this.isTooSmall(fontSize)) return false
    this.letters += text.length * (item.source === 'own' ? 1 : DRAWN)
    if (this.isForPixels && this.letters > LIMITS.pictureLetters) return false
    this.used.set(JSON.stringify(face), face)
    return true
  }
}
