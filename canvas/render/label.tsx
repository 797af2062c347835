import type { ReactElement } from 'react'
import type { RichTextSVGProps } from 'tldraw'
import { textStyleOf } from '../editor/measure-text.ts'
import { FAMILY_NAMES, type FaceStyle } from '../text/faces.ts'
import { type Line, type Piece, setText } from '../text/set-text.ts'
import { advancesOf, baselineOffset } from '../text/shape-run.ts'

const LINK_COLOR = '#3182ed'
const HIGHLIGHT_COLOR = '#fddd00'

/** The faces that a picture's text is set in, gathered while it renders. */
export type FacesUsed = Map<string, FaceStyle>

const fixed = (n: number): number => Math.round(n * 100) / 100

/** XML has no way to hold most control characters. */
const printable = (text: string): string => text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, ' ')

interface Props extends Omit<RichTextSVGProps, 'bounds' | 'wrap' | 'showTextOutline'> {
  bounds: { x: number; y: number; w: number; h: number }
  faces: FacesUsed
}

/** Stands in for tldraw's `RichTextSVG`, which is HTML in a `foreignObject` that only a browser can draw. */
export function Label({
  bounds,
  richText,
  padding,
  textAlign,
  verticalAlign,
  labelColor,
  faces,
  ...css
}: Props): ReactElement {
  const style = textStyleOf(css)
  const width = bounds.w - 2 * padding
  // An arrow's label box is its text's own width, less a rounding error.
  const { lines, height } = setText(richText, style, Math.ceil(width + 0.01))
  const top =
    bounds.y + padding + (bounds.h - 2 * padding - height) * { start: 0, middle: 0.5, end: 1 }[verticalAlign]
  const plain = { family: style.family, bold: false, italic: false }

  const piecesOf = ({ marker, pieces, fontSize }: Line): Piece[] => {
    if (!marker) return pieces
    const markerWidth = advancesOf(`${marker} `, plain).reduce((sum, advance) => sum + advance) * fontSize
    return [{ text: marker, x: -markerWidth, width: markerWidth, face: plain, marks: [] }, ...pieces]
  }
  return (
    <g fill={labelColor}>
      {lines.flatMap((line, i) => {
        const share = line.indent ? 0 : { start: 0, center: 0.5, end: 1 }[textAlign]
        const left = bounds.x + padding + line.indent + (width - line.width) * share
        const middle = top + line.top + line.height / 2
        const baseline = middle + baselineOffset(plain) * line.fontSize
        return piecesOf(line).map(({ text, x, width: pieceWidth, face, marks }, j) => {
          faces.set(JSON.stringify(face), face)
          const isLink = marks.includes('link')
          const decorations = [
            (isLink || marks.includes('underline')) && 'underline',
            marks.includes('strike') && 'line-through',
          ]
          return [
            marks.includes('highlight') && (
              <rect
                key={`${i}.${j}.mark`}
                x={left + x}
                y={middle - line.height / 2}
                width={pieceWidth}
                height={line.height}
                rx={2}
                fill={HIGHLIGHT_COLOR}
              />
            ),
            <text
              key={`${i}.${j}`}
              x={fixed(left + x)}
              y={fixed(baseline)}
              fontFamily={`'${FAMILY_NAMES[face.family]}', sans-serif`}
              fontSize={line.fontSize}
              fontWeight={face.bold ? 700 : undefined}
              fontStyle={face.italic ? 'italic' : undefined}
              textDecoration={decorations.filter(Boolean).join(' ') || undefined}
              fill={isLink ? LINK_COLOR : undefined}
              xmlSpace="preserve"
            >
              {printable(text)}
            </text>,
          ]
        })
      })}
    </g>
  )
}
