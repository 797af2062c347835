import { LIMITS } from '../../protocol/limits.ts'
import type { FaceStyle } from '../text/faces.ts'
import type { Piece } from '../text/set-text.ts'
import type { Omissions } from './omissions.ts'

/** The font size in a PNG's pixels under which letters are only a smudge. */
const SMALLEST = 2.5
/** A letter from another font than tldraw's is drawn as a path, and counts as this many. */
const DRAWN = 8

/** After each so many bars, a bar stands for twice as many lines. The rasteriser holds about 100 bytes for one. */
const FINE_BARS = 30_000

/**
 * Tracks the fonts and letters in a picture. The rasteriser holds nearly a kilobyte for each letter,
 * so a PNG shows bars for text that is too small or over the limit.
 */
export class GlyphBudget {
  private readonly used = new Map<string, FaceStyle>()
  private letters = 0
  private bars = 0

  /** `scale` is a PNG's pixels per page pixel. Leave it out for an SVG, which keeps every letter. */
  constructor(
    readonly omissions: Omissions,
    private readonly scale?: number,
  ) {}

  get faces(): FaceStyle[] {
    return [...this.used.values()]
  }

  get isForPixels(): boolean {
    return this.scale !== undefined
  }

  get isSpent(): boolean {
    return this.isForPixels && this.letters > LIMITS.pictureLetters
  }

  isTooSmall(fontSize: number): boolean {
    return this.scale !== undefined && fontSize * this.scale < SMALLEST
  }

  /** How many lines of this height share one bar: those in one pixel, and more in a picture that has very many. */
  linesPerBar(lineHeight: number): number {
    return (Math.ceil(1 / (lineHeight * (this.scale ?? 1))) || 1) * 2 ** Math.floor(this.bars / FINE_BARS)
  }

  countBars(count: number): void {
    this.bars += count
  }

  /** Whether text of this size is already known to be drawn as bars. */
  refuses(fontSize: number): boolean {
    if (this.isTooSmall(fontSize)) return true
    if (this.isSpent) this.omissions.add('text')
    return this.isSpent
  }

  /** Counts a piece of text against the budget. Returns false if it should be drawn as a bar. */
  takes({ text, face, item }: Piece, fontSize: number): boolean {
    if (this.isTooSmall(fontSize)) return false
    this.letters += text.length * (item.source === 'own' ? 1 : DRAWN)
    if (this.isSpent) {
      this.omissions.add('text')
      return false
    }
    this.used.set(JSON.stringify(face), face)
    return true
  }
}
