import {
  type Editor,
  type TLMeasuredTextSize,
  type TLMeasureTextOpts,
  type TLRichText,
  toRichText,
} from 'tldraw'
import { familyOfCss } from '../text/faces.ts'
import { setText, type TextStyle } from '../text/set-text.ts'

export const textStyleOf = (css: {
  fontFamily: string
  fontSize: number
  lineHeight: number
}): TextStyle => ({
  family: familyOfCss(css.fontFamily),
  fontSize: css.fontSize,
  lineHeight: css.lineHeight,
})

/** The box of a `width: max-content` element, which is what tldraw measures in a browser. */
function measure(richText: TLRichText, options: TLMeasureTextOpts): TLMeasuredTextSize {
  const maxWidth = options.maxWidth || Infinity
  const set = setText(richText, textStyleOf(options), maxWidth, !options.disableOverflowWrapBreaking)
  const w = Math.max(options.minWidth ?? 0, Math.min(Math.ceil(set.naturalWidth * 64) / 64, maxWidth))
  return { x: 0, y: 0, w, h: set.height, scrollWidth: Math.round(Math.max(w, set.width)) }
}

/** Replaces the editor's measuring, which needs a browser's layout, with ours. */
export function measureWithoutBrowser({ textMeasure }: Editor): void {
  // The "HTML" is JSON inside tldraw's wrapping <div>: see tiptap.ts.
  textMeasure.measureHtml = (html, options) =>
    measure(JSON.parse(html.slice(html.indexOf('>') + 1, html.lastIndexOf('<'))) as TLRichText, options)
  textMeasure.measureHtmlBatch = (requests) =>
    requests.map(({ html, opts }) => textMeasure.measureHtml(html, opts))
  textMeasure.measureText = (text, options) => measure(toRichText(text), options)
  // Only a frame's one-line title is measured by spans.
  textMeasure.measureTextSpans = (text, options) => {
    const { naturalWidth, height } = setText(toRichText(text), textStyleOf(options))
    return [{ text, box: { x: 0, y: 0, w: Math.min(naturalWidth, options.width), h: height } }]
  }
}
