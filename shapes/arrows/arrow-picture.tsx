import type { ReactElement } from 'react'
import {
  type ArrowShapeUtilDisplayValues,
  type Editor,
  getArrowBindings,
  type Group2d,
  type PathBuilder,
  type TLArrowShape,
  Vec,
} from 'tldraw'
import { isAddedHead } from '../../protocol/vocabulary.ts'
import { detailsOf } from '../details.ts'
import { formOf } from '../geo/forms.ts'
import { around, between, distance, type Point } from '../geometry.ts'
import { type Font, measureRuns, runsOf, scaledFont, type Words } from '../words.tsx'
import { meetingOutline, ownLineOf } from './arrow-line.ts'
import { simplified } from './bends.ts'
import { HEAD_ART, headAt, standoffOf } from './heads.ts'
import { neighboursOf } from './neighbours.ts'
import { type ArrowEnd, TERMINALS } from './row-ends.ts'
import { partsOutside, strokeThrough } from './stroke.ts'

const RADIUS = { corner: 10, hop: 6 }
/** In pixels: an end's text is this far from its shape, and this far from the line. */
const END_TEXT = { along: 8, aside: 9, scale: 0.8 }

export const arrowFont = (arrow: TLArrowShape, look: ArrowShapeUtilDisplayValues): Font => ({
  fontFamily: look.labelFontFamily,
  fontSize: look.labelFontSize * arrow.props.scale,
  lineHeight: look.labelLineHeight,
})

/** Whether we draw it. tldraw draws an arrow that has none of our details. */
export function isDrawnByUs(arrow: TLArrowShape): boolean {
  const { isSmooth, bends, head, tail, headText, tailText, fromAt, toAt } = detailsOf(arrow)
  return Boolean(isSmooth ?? bends ?? head ?? tail ?? headText ?? tailText ?? fromAt ?? toAt)
}

export const isCurve = (editor: Editor, arrow: TLArrowShape): boolean =>
  arrow.props.kind === 'arc' &&
  !ownLineOf(editor, arrow) &&
  editor.getShapeGeometry<Group2d>(arrow).children[0]!.vertices.length > 2

/** The line as it is drawn. Where tldraw would stop short of a notation's head or of a form's outline, it goes on. */
export function drawnLineOf(editor: Editor, arrow: TLArrowShape): Point[] {
  const bindings = getArrowBindings(editor, arrow)
  const needsMeeting = (terminal: ArrowEnd): boolean => {
    const binding = bindings[terminal]
    const target = binding && !binding.props.isExact ? editor.getShape(binding.toId) : undefined
    if (!target || detailsOf(arrow).bends) return false
    return (
      standoffOf(headAt(arrow, terminal)) === standoffOf('one') || (target.type === 'geo' && !!formOf(target))
    )
  }
  const { vertices } = editor.getShapeGeometry<Group2d>(arrow).children[0]!
  return TERMINALS.filter(needsMeeting).reduce<Point[]>(
    (line, terminal) => meetingOutline(editor, arrow, terminal, line),
    isCurve(editor, arrow) ? vertices : simplified(vertices),
  )
}

const tipOf = (line: Point[], terminal: ArrowEnd): [tip: Point, behind: Point] =>
  terminal === 'start' ? [line[0]!, line[1]!] : [line.at(-1)!, line.at(-2)!]

/** A head's art is in units of this many pixels. */
const headUnit = ({ props }: TLArrowShape, { strokeWidth }: ArrowShapeUtilDisplayValues): number =>
  (0.8 + 0.15 * strokeWidth) * props.scale

/** The arrow's line, less what its label and its hollow heads cover. */
export function strokeOf(
  editor: Editor,
  arrow: TLArrowShape,
  look: ArrowShapeUtilDisplayValues,
  line: Point[],
): PathBuilder {
  const [start, end] = TERMINALS.map((terminal) => {
    const [tip, behind] = tipOf(line, terminal)
    const inset = (HEAD_ART[headAt(arrow, terminal)].inset ?? 0) * headUnit(arrow, look)
    return between(tip, behind, Math.min(line.length === 2 ? 0.5 : 1, inset / (distance(tip, behind) || 1)))
  })
  const label = editor.getShapeGeometry<Group2d>(arrow).children[1]?.bounds
  const hops = neighboursOf(editor, arrow).hops.map((hop) => editor.getPointInShapeSpace(arrow, hop))
  const { scale } = arrow.props
  // A crow's foot takes most of the last leg.
  const corner = TERMINALS.some((terminal) => isAddedHead(headAt(arrow, terminal)))
    ? RADIUS.corner / 2
    : RADIUS.corner
  const radius = { corner: isCurve(editor, arrow) ? Infinity : corner * scale, hop: RADIUS.hop * scale }
  return strokeThrough(partsOutside([start!, ...line.slice(1, -1), end!], label), hops, radius)
}

/** The texts at its ends: above a level line, or right of an upright one. */
export function endTextsOf(
  editor: Editor,
  arrow: TLArrowShape,
  look: ArrowShapeUtilDisplayValues,
  line: Point[],
): Words[] {
  const font = scaledFont(arrowFont(arrow, look), END_TEXT.scale)
  return TERMINALS.flatMap((terminal): Words[] => {
    const text = detailsOf(arrow)[terminal === 'start' ? 'tailText' : 'headText']
    if (!text) return []
    const [tip, behind] = tipOf(line, terminal)
    const { w, h } = measureRuns(editor, runsOf(text), font)
    const way = Vec.Sub(behind, tip).uni()
    const isLevel = Math.abs(way.x) > Math.abs(way.y)
    const side = way.clone().per()
    if (isLevel ? side.y > 0 : side.x < 0) side.neg()
    const [along, aside] = isLevel ? [w / 2, h / 2 - 2] : [h / 2 - 4, w / 2 + 2]
    const middle = Vec.Add(tip, way.mul(along + END_TEXT.along)).add(side.mul(aside + END_TEXT.aside))
    return [{ runs: runsOf(text), box: around(middle, { w: w + 2, h }), font, align: 'center' }]
  })
}

/** The line and the heads. `paper` fills the hollow heads. */
export function arrowPicture(
  editor: Editor,
  arrow: TLArrowShape,
  look: ArrowShapeUtilDisplayValues,
  line: Point[],
  paper: string,
): ReactElement {
  const strokeWidth = look.strokeWidth * arrow.props.scale
  const unit = headUnit(arrow, look)
  return (
    <g fill="none" stroke={look.strokeColor} strokeLinecap="round" strokeLinejoin="round">
      {strokeOf(editor, arrow, look, line).toSvg({
        style: arrow.props.dash,
        strokeWidth,
        lengthRatio: arrow.props.dash === 'dashed' ? 3 : undefined,
        randomSeed: arrow.id,
      })}
      {TERMINALS.map((terminal) => {
        const head = headAt(arrow, terminal)
        const { lines, body } = HEAD_ART[head]
        const [tip, behind] = tipOf(line, terminal)
        const place = `translate(${tip.x.toFixed(2)} ${tip.y.toFixed(2)}) rotate(${((Vec.Angle(tip, behind) * 180) / Math.PI).toFixed(1)}) scale(${unit.toFixed(2)})`
        return (
          (lines ?? body) && (
            <g key={terminal} transform={place} strokeWidth={(strokeWidth / unit).toFixed(2)}>
              {lines && <path d={lines} />}
              {body && (
                <path
                  d={body}
                  fill={isAddedHead(head) || arrow.props.fill === 'none' ? paper : look.fillColor}
                />
              )}
            </g>
          )
        )
      })}
    </g>
  )
}
