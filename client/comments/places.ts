import {
  Box,
  clamp,
  Vec,
  WeakCache,
  type Editor,
  type TLPageId,
  type TLShape,
  type TLShapeId,
  type VecLike,
} from 'tldraw'
import { type CardLine, indexOfLine, linesOfCard } from '../../cards/commented-lines.ts'
import { MEASURES, TYPE } from '../../cards/look.ts'
import { isCard, type CardShape } from '../../cards/record.ts'
import type { BoardComment } from '../../protocol/operations/comments.ts'
import { labelOf } from '../panel/shape-names.ts'
import { rowsOf, shownLinesOf } from '../../shapes/arrows/row-ends.ts'
import type { ThreadPlace } from './open-thread.ts'

/** Between a thread's place and the canvas. */

/** How far along an arrow its mark is, unless someone has chosen a point. */
const BEFORE_LABEL = 0.15

const cardLines = new WeakCache<object, CardLine[]>()

/** Those in the card's record, which has only the start of a long text. */
const linesIn = (card: CardShape): CardLine[] =>
  cardLines.get(card.props, () => linesOfCard(card.type, card.props.text))

const hasLines = (shape: TLShape): shape is CardShape =>
  isCard(shape) && (shape.type === 'code' || shape.type === 'diff')

const shapeAt = (editor: Editor, { record }: ThreadPlace): TLShape | undefined =>
  record ? editor.getShape(record as TLShapeId) : undefined

/** The line, the shape or else the point of the page that a click is on. */
export function placeAt(editor: Editor, point: VecLike): ThreadPlace {
  const margin = editor.options.hitTestMargin / editor.getZoomLevel()
  const shape = editor.getShapeAtPoint(point, {
    margin,
    hitInside: true,
    hitLabels: true,
    hitLocked: true,
    hitFrameInside: true,
  })
  if (!shape) return { page: editor.getCurrentPageId(), x: point.x, y: point.y }

  const inShape = editor.getPointInShapeSpace(shape, point)
  if (hasLines(shape) && inShape.y > MEASURES.header) {
    const index = rowsOf(editor, shape).findIndex(({ y }) => Math.abs(y - inShape.y) <= TYPE.code[1] / 2)
    const line = linesIn(shape)[index]
    if (line) return { record: shape.id, ...line }
  }
  const { x, y } = inShape.sub(editor.getShapeGeometry(shape).bounds.point)
  return { record: shape.id, x, y }
}

/** A line that is out of view, or has changed, counts as being at the card's edge. */
function heightOfLine(editor: Editor, card: CardShape, place: ThreadPlace): number {
  const found = indexOfLine(linesIn(card), place)
  const index = found < 0 && card.props.whole && card.type === 'code' ? place.line! - 1 : found
  const y = shownLinesOf(editor).get(card.id)?.[index] ?? rowsOf(editor, card)[index]?.y ?? Infinity
  return clamp(y, MEASURES.header, Math.max(MEASURES.header, card.props.h))
}

function pointInShape(editor: Editor, shape: TLShape, place: ThreadPlace): VecLike {
  const geometry = editor.getShapeGeometry(shape)
  const { minX, minY, maxX, w, h } = geometry.bounds
  if (place.line && hasLines(shape)) return { x: maxX, y: heightOfLine(editor, shape, place) }
  const chosen =
    place.x === undefined ? undefined : new Vec(minX + clamp(place.x, 0, w), minY + clamp(place.y!, 0, h))
  // The bounds of an arrow are mostly empty, and change with its ends.
  if (shape.type === 'arrow' || shape.type === 'line')
    return chosen ? geometry.nearestPoint(chosen) : geometry.interpolateAlongEdge(BEFORE_LABEL)
  return chosen ?? { x: maxX, y: minY }
}

/** Undefined if its shape or its page has been removed. */
export function pageOfPlace(editor: Editor, place: ThreadPlace): TLPageId | undefined {
  const shape = shapeAt(editor, place)
  return shape
    ? editor.getAncestorPageId(shape)
    : place.page
      ? editor.getPage(place.page as TLPageId)?.id
      : undefined
}

/** Undefined unless it is on the current page. */
export function pagePointOf(editor: Editor, place: ThreadPlace): VecLike | undefined {
  if (pageOfPlace(editor, place) !== editor.getCurrentPageId()) return undefined
  const shape = shapeAt(editor, place)
  if (!shape) return { x: place.x!, y: place.y! }
  if (editor.isShapeHidden(shape)) return undefined
  return editor.getShapePageTransform(shape).applyToPoint(pointInShape(editor, shape, place))
}

/** Goes to a thread's page, and moves the camera unless its mark is well in view. */
export function revealPlace(editor: Editor, place: ThreadPlace): void {
  const page = pageOfPlace(editor, place)
  if (!page) return
  editor.run(() => editor.setCurrentPage(page), { history: 'ignore' })
  const point = pagePointOf(editor, place)
  const view = editor.getViewportPageBounds()
  if (point && !Box.ExpandBy(view, -0.15 * Math.min(view.w, view.h)).containsPoint(point))
    editor.centerOnPoint(point, { animation: { duration: editor.options.animationMediumMs } })
}

/** A place in a person's words. `label` is what its shape once said. */
export function placeNameOf(
  editor: Editor,
  place: ThreadPlace & Pick<BoardComment, 'label' | 'outdated'>,
): string {
  const { record, line, path, label, outdated } = place
  const page = pageOfPlace(editor, place)
  if (!page) return label ? `${label} (removed)` : place.page ? 'A removed page' : 'A removed shape'
  if (!record) return `A point on ${editor.getPage(page)!.name}`
  const name = path || labelOf(editor, record)
  return line ? `${name}, line ${line}${outdated ? ' (since changed)' : ''}` : name
}
