import type { TLRichText } from '@tldraw/tlschema'
import type { GeoType } from '../../protocol/vocabulary.ts'
import { sizeFactorsOf } from '../../shapes/geo/forms.ts'
import { LABEL_PADDING } from '../editor/label-style.ts'
import type { Size } from '../../shapes/geometry.ts'
import { plainTextOf } from '../../shapes/rich-text.ts'
import { setText, type TextStyle } from '../text/set-text.ts'
import { softWrapped } from '../text/soft-wrap.ts'

const PADDING = 2 * LABEL_PADDING.geo
/** Extra padding, so that a browser that measures the text slightly wider does not wrap it. */
export const SLACK = 12
export const LEAST = { w: 120, h: 56 }
export const EMPTY = { w: 160, h: 96 }

export const upTo8 = (n: number): number => Math.ceil(n / 8) * 8

/** The width to wrap at: a name stays on one line, a sentence makes a block about three times as wide as tall. */
export function measureFor(richText: TLRichText, style: TextStyle, ems: number): number {
  const { naturalWidth, lines } = setText(richText, style)
  if (naturalWidth <= ems * style.fontSize) return naturalWidth
  // Text that its author broke into lines, such as a list, keeps those lines if it can.
  if (lines.length > 1) return Math.min(naturalWidth, 40 * style.fontSize)
  const block = Math.sqrt(naturalWidth * style.fontSize * style.lineHeight * 3.5)
  return Math.min(Math.max(block, 0.7 * ems * style.fontSize), 24 * style.fontSize)
}

/**
 * The size that a geo shape needs for its text, keeping `w` and `h` where they are given and enough.
 * tldraw wraps text at the shape's bounds, whatever its outline, so a diamond's text comes back with
 * its lines already broken.
 */
export function fitText(
  richText: TLRichText,
  style: TextStyle,
  geo: GeoType,
  given: Partial<Size>,
): Size & { richText: TLRichText } {
  if (plainTextOf(richText).trim() === '') return { w: given.w ?? EMPTY.w, h: given.h ?? EMPTY.h, richText }

  const [factorW, factorH] = sizeFactorsOf(geo)
  const { longestWord } = setText(richText, style)
  const width = given.w === undefined ? undefined : Math.max(given.w, Math.ceil(longestWord + PADDING + 1))
  const wanted =
    width === undefined ? measureFor(richText, style, factorW < 1.2 ? 15 : 8) : (width - PADDING) / factorW
  const measure = Math.max(wanted, longestWord)
  const set = setText(richText, style, measure)
  // An oval's round ends take more width the taller it is.
  const ends = geo === 'oval' ? 0.35 * set.height : 0
  const w = width ?? Math.max(LEAST.w, upTo8((set.width + SLACK) * factorW + ends + PADDING))

  const fitted = factorW === 1 ? richText : softWrapped(richText, style, measure)
  const { height } = setText(fitted, style, w - PADDING)
  const h =
    given.h === undefined
      ? Math.max(LEAST.h, upTo8(height * factorH + PADDING))
      : Math.max(given.h, Math.ceil(height + PADDING))
  return { w, h, richText: fitted }
}
