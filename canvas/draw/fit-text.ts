import { type TLRichText, toRichText } from 'tldraw'
import type { GeoType } from '../../protocol/vocabulary.ts'
import { LABEL_PADDING } from '../editor/label-style.ts'
import type { Size } from '../geometry.ts'
import { wrapped } from '../text/rich-text.ts'
import { setText, type TextStyle } from '../text/set-text.ts'

const PADDING = 2 * LABEL_PADDING.geo
/** Beyond tldraw's padding, so that a browser whose text runs a little wider breaks no line early. */
const SLACK = 12
const LEAST = { w: 120, h: 64 }
const EMPTY = { w: 160, h: 96 }

/** How much wider and taller than its text a shape must be for the text to stay inside its outline. */
const SWELL: Partial<Record<GeoType, [w: number, h: number]>> = {
  rectangle: [1, 1],
  'x-box': [1, 1],
  'check-box': [1, 1],
  oval: [1.15, 1],
  octagon: [1.2, 1.1],
  hexagon: [1.1, 1.6],
  rhombus: [1.35, 1],
  'rhombus-2': [1.35, 1],
  trapezoid: [1.35, 1],
  ellipse: [1.25, 1.45],
  cloud: [1.35, 1.7],
  diamond: [1.55, 2.1],
  triangle: [2.3, 2.6],
  star: [2, 3],
}
const ANY_SWELL = [1.5, 2.1] as const

const upTo8 = (n: number): number => Math.ceil(n / 8) * 8

/** The width to wrap at: a name stays on one line, a sentence makes a block about three times as wide as tall. */
function measureFor(richText: TLRichText, style: TextStyle, ems: number): number {
  const { naturalWidth, longestWord, height } = setText(richText, style)
  if (naturalWidth <= ems * style.fontSize) return naturalWidth
  const lineHeight = style.fontSize * style.lineHeight
  // Text that its author broke into lines, such as a list, keeps those lines if it can.
  const isBroken = height > 1.5 * lineHeight
  const block = isBroken ? naturalWidth : Math.sqrt(naturalWidth * lineHeight * 3.5)
  return Math.max(longestWord, Math.min(Math.max(block, 0.8 * ems * style.fontSize), 24 * style.fontSize))
}

/**
 * The size that a geo shape needs for its text, keeping `w` and `h` where they are given and enough.
 * tldraw wraps text at the shape's bounds, whatever its outline, so a diamond's text comes back with
 * its lines already broken.
 */
export function fitText(
  text: string,
  style: TextStyle,
  geo: GeoType,
  given: Partial<Size>,
): Size & { richText: TLRichText } {
  const richText = toRichText(text)
  if (text.trim() === '') return { w: given.w ?? EMPTY.w, h: given.h ?? EMPTY.h, richText }

  const [swellW, swellH] = SWELL[geo] ?? ANY_SWELL
  const isBoxy = swellW === 1
  const { longestWord } = setText(richText, style)
  const width = given.w === undefined ? undefined : Math.max(given.w, Math.ceil(longestWord + PADDING + 1))
  const measure =
    width === undefined ? measureFor(richText, style, isBoxy ? 11 : 8) : width / swellW - PADDING
  const set = setText(richText, style, Math.max(measure, longestWord))
  const w = width ?? Math.max(LEAST.w, upTo8((set.width + SLACK) * swellW + PADDING))

  const fitted = isBoxy ? richText : breakLikeThis(text, style, Math.max(measure, longestWord))
  const { height } = setText(fitted, style, w - PADDING)
  const h =
    given.h === undefined
      ? Math.max(LEAST.h, upTo8(height * swellH + PADDING))
      : Math.max(given.h, Math.ceil(height + PADDING))
  return { w, h, richText: fitted }
}

/** Breaks lines where they would wrap, but only at spaces: there the break can be told from the author's own. */
function breakLikeThis(text: string, style: TextStyle, width: number): TLRichText {
  return wrapped(
    text.split('\n').map((paragraph) => {
      const lines = ['']
      let rest = paragraph
      for (const { pieces } of setText(toRichText(paragraph), style, width, false).lines.slice(0, -1)) {
        const line = pieces.map((piece) => piece.text).join('')
        const spaces = /^ */.exec(rest.slice(line.length))![0]
        lines[lines.length - 1] += line + spaces
        rest = rest.slice(line.length + spaces.length)
        if (spaces) lines.push('')
      }
      lines[lines.length - 1] += rest
      return lines
    }),
  )
}
