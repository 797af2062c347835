import { cloneElement, type ReactElement } from 'react'
import {
  ArrowShapeUtil,
  getArrowBindings,
  getDisplayValues,
  Group2d,
  Polyline2d,
  Rectangle2d,
  RichTextLabel,
  type RichTextLabelProps,
  SVGContainer,
  type SvgExportContext,
  type TLArrowShape,
  type TLHandle,
  type TLHandleDragInfo,
  type TLResizeInfo,
  type TLShapePartial,
  Vec,
  WeakCache,
} from 'tldraw'
import { sortedBy } from '../../protocol/lists.ts'
import { textColorOf } from '../canvas-theme.ts'
import { type DetailChanges, detailsOf, metaWith } from '../details.ts'
import { withElements } from '../elements.ts'
import { formOf } from '../geo/forms.ts'
import { around, grown, type Point, type Size } from '../geometry.ts'
import { plainTextOf } from '../rich-text.ts'
import { measureRich, richTextPicture, wordsPicture, wordsView } from '../words.tsx'
import { ownLineOf } from './arrow-line.ts'
import { arrowFont, arrowPicture, drawnLineOf, endTextsOf, isDrawnByUs, strokeOf } from './arrow-picture.tsx'
import { bendHandles, bendsWithout, draggedBends, editablePath, isBendHandle } from './bend-handles.ts'
import { labelWidthOn } from './label-width.ts'
import { neighboursOf } from './neighbours.ts'
import { AT, attachToRow, ownNameOf, rowsOf, type ArrowEnd } from './row-ends.ts'

type Update = TLShapePartial<TLArrowShape>

const changing = (arrow: TLArrowShape, changes: DetailChanges): Update => ({
  id: arrow.id,
  type: 'arrow',
  meta: metaWith(arrow, changes),
})

/** tldraw's arrow, with bends, more heads, texts at its ends, ends on rows, rounded corners and hops. */
export class ArrowUtil extends ArrowShapeUtil.configure({
  getCustomDisplayValues: (_editor, arrow, theme, mode) => ({
    labelColor: textColorOf(theme.colors[mode], arrow.props.labelColor),
  }),
}) {
  /** By the shape as it was when a drag began. */
  private readonly pathsBeforeDrag = new WeakCache<TLArrowShape, Point[]>()

  override getGeometry(arrow: TLArrowShape): Group2d {
    const line = ownLineOf(this.editor, arrow)
    if (!line) return super.getGeometry(arrow)
    const body = new Polyline2d({ points: line.map(Vec.From) })
    if (this.editor.getEditingShapeId() !== arrow.id && plainTextOf(arrow.props.richText) === '')
      return new Group2d({ children: [body] })
    const middle = body.interpolateAlongEdge(detailsOf(arrow).bends?.label ?? arrow.props.labelPosition)
    const { x, y, w, h } = around(middle, this.labelSize(arrow, body.bounds))
    return new Group2d({
      children: [body, new Rectangle2d({ x, y, width: w, height: h, isFilled: true, isLabel: true })],
    })
  }

  private labelSize(arrow: TLArrowShape, line: Size): Size {
    const look = getDisplayValues(this, arrow)
    const font = arrowFont(arrow, look)
    const { w, h } = measureRich(this.editor, arrow.props.richText, font, labelWidthOn(line, font.fontSize))
    const padding = 2 * look.labelPadding * arrow.props.scale
    return { w: w + padding, h: h + padding }
  }

  override component(arrow: TLArrowShape): ReactElement | null {
    const stock = super.component(arrow)
    if (!stock || !isDrawnByUs(arrow)) return stock
    const { editor } = this
    const look = getDisplayValues(this, arrow)
    const line = drawnLineOf(editor, arrow)
    const { background } = editor.getCurrentTheme().colors[editor.getColorMode()]
    const box = editor.getShapeGeometry<Group2d>(arrow).children[1]?.bounds
    const { scale } = arrow.props
    const isHidden = neighboursOf(editor, arrow).isLabelShared && editor.getEditingShapeId() !== arrow.id
    const label = withElements<RichTextLabelProps>(
      withElements(stock, SVGContainer, () => null),
      RichTextLabel,
      (element) =>
        box &&
        !isHidden &&
        cloneElement(element, {
          textWidth: box.w / scale - 2 * look.labelPadding,
          style: { transform: `translate(${box.center.x}px, ${box.center.y}px) scale(${scale})` },
        }),
    )
    return (
      <>
        <SVGContainer style={{ minWidth: 50, minHeight: 50 }}>
          {arrowPicture(editor, arrow, look, line, background)}
        </SVGContainer>
        {label}
        {wordsView(endTextsOf(editor, arrow, look, line), { color: look.labelColor })}
      </>
    )
  }

  override toSvg(arrow: TLArrowShape, context: SvgExportContext): ReactElement {
    if (!isDrawnByUs(arrow)) return super.toSvg(arrow, context)
    const { editor } = this
    const look = getDisplayValues(this, arrow, context.colorMode)
    const line = drawnLineOf(editor, arrow)
    const label = editor.getShapeGeometry<Group2d>(arrow).children[1]?.bounds
    const { richText, scale } = arrow.props
    const box =
      label && !neighboursOf(editor, arrow).isLabelShared && grown(label, -look.labelPadding * scale)
    return (
      <g transform={scale === 1 ? undefined : `scale(${1 / scale})`}>
        {arrowPicture(
          editor,
          arrow,
          look,
          line,
          editor.getCurrentTheme().colors[context.colorMode].background,
        )}
        {box &&
          richTextPicture(richText, { box, font: arrowFont(arrow, look), align: 'center' }, look.labelColor)}
        {wordsPicture(endTextsOf(editor, arrow, look, line), { color: look.labelColor })}
      </g>
    )
  }

  override getIndicatorPath(arrow: TLArrowShape): ReturnType<ArrowShapeUtil['getIndicatorPath']> {
    if (!isDrawnByUs(arrow)) return super.getIndicatorPath(arrow)
    const stroke = strokeOf(
      this.editor,
      arrow,
      getDisplayValues(this, arrow),
      drawnLineOf(this.editor, arrow),
    )
    const path = new Path2D(stroke.toD())
    const label = this.editor.getShapeGeometry<Group2d>(arrow).children[1]?.bounds
    if (label) path.roundRect(label.x, label.y, label.w, label.h, 3.5)
    return path
  }

  override getHandles(arrow: TLArrowShape): TLHandle[] {
    const line = ownLineOf(this.editor, arrow)
    const stock = super
      .getHandles(arrow)
      .filter(({ id }) => id !== 'middle' || !detailsOf(arrow).bends)
      .map((handle) => {
        const { x, y } = (handle.id !== 'middle' && line?.at(handle.id === 'start' ? 0 : -1)) || handle
        return { ...handle, x, y }
      })
    return [...stock, ...bendHandles(this.editor, arrow, stock)]
  }

  override onHandleDrag(arrow: TLArrowShape, info: TLHandleDragInfo<TLArrowShape>): Update | undefined {
    const { editor } = this
    const { handle, initial = arrow } = info
    if (isBendHandle(handle)) {
      const path = this.pathsBeforeDrag.get(initial, () => editablePath(editor, arrow))
      return changing(arrow, { bends: draggedBends(editor, arrow, path, handle) })
    }
    const update = super.onHandleDrag(arrow, info) as Update | undefined
    if (handle.id === 'middle') return update
    const terminal = handle.id as ArrowEnd
    const { fromAt, toAt, [AT[terminal]]: at } = detailsOf(initial)
    const binding = getArrowBindings(editor, arrow)[terminal]
    const target = binding && editor.getShape(binding.toId)
    // An arrow that leaves a row most likely goes to one.
    if (at ?? ((fromAt ?? toAt) && target?.type === 'geo' && formOf(target) === 'entity')) {
      this.attachToNearestRow(arrow, terminal, editor.getShapePageTransform(arrow).applyToPoint(handle))
      return update
    }
    const { bends } = detailsOf(arrow)
    if (!bends) return update
    // The router's bends were for the old end. Those that someone chose follow the new one.
    const { isPrecise, normalizedAnchor } = getArrowBindings(editor, arrow)[terminal]?.props ?? {}
    const anchor = isPrecise ? { x: normalizedAnchor!.x, y: normalizedAnchor!.y } : { x: 0.5, y: 0.5 }
    return {
      ...update,
      ...changing(arrow, { bends: bends.isChosen ? { ...bends, [terminal]: anchor } : null }),
    }
  }

  private attachToNearestRow(arrow: TLArrowShape, terminal: ArrowEnd, point: Point): void {
    const { editor } = this
    const binding = getArrowBindings(editor, arrow)[terminal]
    const target = binding && editor.getShape(binding.toId)
    const height = target && editor.getPointInShapeSpace(target, point).y
    const [row] = target ? sortedBy(rowsOf(editor, target), ({ y }) => Math.abs(y - height!)) : []
    attachToRow(editor, arrow, terminal, row ? ownNameOf(row) : '', point)
  }

  override onDoubleClickHandle(arrow: TLArrowShape, handle: TLHandle): Update | void {
    if (!isBendHandle(handle)) return super.onDoubleClickHandle(arrow, handle)
    if (handle.id.startsWith('bend'))
      return changing(arrow, { bends: bendsWithout(this.editor, arrow, handle) })
  }

  override onResize(
    arrow: TLArrowShape,
    info: TLResizeInfo<TLArrowShape>,
  ): ReturnType<ArrowShapeUtil['onResize']> {
    const resized = super.onResize(arrow, info)
    const { bends } = detailsOf(arrow)
    if (!bends) return resized
    const { scaleX, scaleY } = info
    const flipped = ({ x, y }: Point): Point => ({ x: scaleX < 0 ? 1 - x : x, y: scaleY < 0 ? 1 - y : y })
    const points = bends.points.map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY }))
    const meta = metaWith(arrow, {
      bends: { ...bends, points, start: flipped(bends.start), end: flipped(bends.end) },
    })
    return Object.assign(resized, { meta })
  }

  override onBeforeUpdate(before: TLArrowShape, after: TLArrowShape): TLArrowShape | undefined {
    const { editor } = this
    const { bends } = detailsOf(after)
    const line = bends && ownLineOf(editor, before)
    if (!line) return undefined
    if (before.props.kind !== after.props.kind) return { ...after, meta: metaWith(after, { bends: null }) }
    // tldraw slides a dragged label along the line that it would draw itself.
    if (!editor.isIn('select.pointing_arrow_label') || !editor.inputs.getIsDragging()) return undefined
    const pointer = editor.getPointInShapeSpace(before, editor.inputs.getCurrentPagePoint())
    const label = new Polyline2d({ points: line.map(Vec.From) }).uninterpolateAlongEdge(pointer)
    return Number.isFinite(label)
      ? { ...after, meta: metaWith(after, { bends: { ...bends, label } }) }
      : undefined
  }
}
