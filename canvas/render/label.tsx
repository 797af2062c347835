import type { ReactElement } from 'react'
import type { RichTextSVGProps } from 'tldraw'
import { textStyleOf } from '../editor/measure-text.ts'
import type { Rect } from '../../shapes/geometry.ts'
import { FAMILY_NAMES } from '../text/faces.ts'
import { itemise } from '../text/itemise.ts'
import { type Line, type Piece, setText } from '../text/set-text.ts'
import { advancesOf, baselineOffset } from '../text/shape-run.ts'
import { glyphsPicture } from './glyphs.tsx'
import type { GlyphBudget } from './glyph-budget.ts'

const HIGHLIGHT = { fill: '#fddd00', text: '#1d1d1d' }

const fixed = (n: number): number => Math.round(n * 100) / 100

/** XML has no way to hold most control characters. */
const printable = (text: string): string => text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, ' ')

/** A bar that replaces a line of text too small to read. */
export const bar = (x: number, baseline: number, width: number, fontSize: number): string =>
  `M${Math.round(x)} ${Math.round(baseline)}h${Math.round(width)}v${-fixed(fontSize / 2)}H${Math.round(x)}`
export const BAR_OPACITY = 0.5

interface Props extends Omit<RichTextSVGProps, 'bounds' | 'wrap' | 'showTextOutline' | 'textAlign'> {
  bounds: Rect
  /** All but `left` follow the text's direction. */
  textAlign: RichTextSVGProps['textAlign'] | 'left'
  glyphBudget: GlyphBudget
}

/** Stands in for tldraw's `RichTextSVG`, which is HTML in a `foreignObject` that only a browser can draw. */
export function Label({
  bounds,
  richText,
  padding,
  textAlign,
  verticalAlign,
  labelColor,
  glyphBudget,
  ...css
}: Props): ReactElement {
  const style = textStyleOf(css)
  const width = bounds.w - 2 * padding
  // An arrow's label box is its text's own width, less a rounding error.
  const { lines, height } = setText(richText, style, Math.ceil(width + 0.01))
  const top =
    bounds.y + padding + (bounds.h - 2 * padding - height) * { start: 0, middle: 0.5, end: 1 }[verticalAlign]
  const plain = { family: style.family, bold: false, italic: false }

  const piecesOf = ({ marker, pieces, fontSize, width: lineWidth, isRightToLeft }: Line): Piece[] => {
    if (!marker) return pieces
    const markerWidth = advancesOf(`${marker} `, plain).reduce((sum, advance) => sum + advance) * fontSize
    const x = isRightToLeft ? lineWidth + fontSize / 3 : -markerWidth
    return [
      { text: marker, x, width: markerWidth, face: plain, marks: [], item: itemise(marker, plain)[0]! },
      ...pieces,
    ]
  }
  const placed = lines.map((line) => {
    const toEnd = line.indent ? 0 : { left: 0, start: 0, center: 0.5, end: 1 }[textAlign]
    const share = line.isRightToLeft && textAlign !== 'left' ? 1 - toEnd : toEnd
    const left =
      bounds.x + padding + (line.isRightToLeft ? 0 : line.indent) + (width - line.indent - line.width) * share
    const baseline = top + line.top + line.height / 2 + baselineOffset(plain) * line.fontSize
    return { line, left, baseline }
  })
  const isTooSmall = lines.every(({ fontSize }) => glyphBudget.isTooSmall(fontSize))
  if (isTooSmall || glyphBudget.isSpent) {
    if (!isTooSmall && lines.some(({ pieces }) => pieces.length > 0)) glyphBudget.omissions.add('text')
    const step = glyphBudget.linesPerBar(height / lines.length)
    const bars = placed
      .filter((_, i) => i % step === Math.min(step, placed.length) - 1)
      .map(({ line, left, baseline }) =>
        bar(left, baseline, line.width, line.fontSize * Math.min(step, placed.length)),
      )
    glyphBudget.countBars(bars.length)
    return <path d={bars.join('')} fill={labelColor} fillOpacity={BAR_OPACITY} />
  }
  return (
    <g fill={labelColor}>
      {placed.flatMap(({ line, left, baseline }, i) =>
        piecesOf(line).map((piece, j) => (
          <PieceOfLine key={`${i}.${j}`} {...{ piece, line, glyphBudget, baseline }} x={left + piece.x} />
        )),
      )}
    </g>
  )
}

interface PieceProps {
  piece: Piece
  line: Line
  x: number
  baseline: number
  glyphBudget: GlyphBudget
}

export function PieceOfLine({ piece, line, x, baseline, glyphBudget }: PieceProps): ReactElement {
  const { text, width, face, marks, item } = piece
  const { fontSize } = line
  if (!glyphBudget.takes(piece, fontSize))
    return <path d={bar(x, baseline, width, fontSize)} fillOpacity={BAR_OPACITY} />
  const isLink = marks.includes('link')
  const drawn = item.source === 'own' && item.level % 2 === 0 ? undefined : glyphsPicture(piece, fontSize)
  if (glyphBudget.isForPixels && !drawn && item.source !== 'own') glyphBudget.omissions.add('letters')
  const rules = [
    ...(isLink || marks.includes('underline') ? [0.1] : []),
    ...(marks.includes('strike') ? [-0.32] : []),
  ]
  const words = (
    // Over drawn glyphs, the text is transparent and only for search and copy. A PNG omits it.
    <text
      x={fixed(x)}
      y={fixed(baseline)}
      fontFamily={`'${FAMILY_NAMES[face.family]}', sans-serif`}
      fontSize={fontSize}
      fontWeight={face.bold ? 700 : undefined}
      fontStyle={face.italic ? 'italic' : undefined}
      fillOpacity={drawn && 0}
      xmlSpace="preserve"
    >
      {printable(text)}
    </text>
  )
  if (!drawn && marks.length === 0) return words
  return (
    <g fill={marks.includes('highlight') ? HIGHLIGHT.text : undefined}>
      {marks.includes('highlight') && (
        <rect
          x={x}
          y={baseline - fontSize}
          width={width}
          height={1.3 * fontSize}
          rx={2}
          fill={HIGHLIGHT.fill}
        />
      )}
      {drawn && <g transform={`translate(${fixed(x)} ${fixed(baseline)})`}>{drawn}</g>}
      {rules.map((drop) => (
        <rect key={drop} x={x} y={baseline + drop * fontSize} width={width} height={fontSize / 16} />
      ))}
      {!(drawn && glyphBudget.isForPixels) && words}
    </g>
  )
}
