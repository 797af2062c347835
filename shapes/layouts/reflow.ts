import {
  type ArrowShapeUtil,
  type Editor,
  getArrowBindings,
  getDisplayValues,
  isEqual,
  type TLArrowShape,
  type TLFrameShape,
  type TLShape,
  type TLShapeId,
  type TLShapePartial,
} from 'tldraw'
import { arrowFont } from '../arrows/arrow-picture.tsx'
import { type DetailChanges, detailsOf, metaWith } from '../details.ts'
import { distance, type Point, type Rect, type Size } from '../geometry.ts'
import { plainTextOf } from '../rich-text.ts'
import { measureRich } from '../words.tsx'
import { type Cell, cellsOf } from './cells.ts'
import { type Arrangement, type Item, lengthOfTies, type Tie } from './item.ts'
import { type Lane, lanesOf } from './lanes.ts'
import { leafItem, ownSizeOf } from './leaf.ts'
import { isBare, layoutOf, membersOf, NO_TITLE } from './members.ts'
import { type Tracks, tracksOf } from './tracks.ts'

/** In pixels. `corner` is for a frame's icon or second line, and `label` is where an arrow's label wraps. */
const SPACE = { padding: 16, gap: 16, inDevice: 12, title: 32, corner: 46, label: 200 }
const DEVICE_INSETS = { phone: { top: 36, bottom: 32 }, browser: { top: 44, bottom: 16 } }
/** The size of a frame with no children. */
const EMPTY = { w: 160, h: 56 }
/** A tab and the server may measure a text this differently, and must not keep correcting each other. */
const TOLERANCE = 1.5

const titleOf = (shape: TLShape): number =>
  shape.type === 'frame' && shape.props.name !== NO_TITLE ? SPACE.title : 0

function insetsOf(frame: TLFrameShape): { side: number; top: number; bottom: number } {
  const { device, icon, frameSub } = detailsOf(frame)
  const side = isBare(frame) ? 0 : SPACE.padding
  return {
    side,
    ...(device ? DEVICE_INSETS[device] : { top: (icon ?? frameSub) ? SPACE.corner : side, bottom: side }),
  }
}

/** The part of a frame of this size that its children get. */
export function areaOf(frame: TLFrameShape, { w, h }: Size = frame.props): Rect {
  const { side, top, bottom } = insetsOf(frame)
  return { x: side, y: top, w: w - 2 * side, h: h - top - bottom }
}

/** Works out where the layout of a frame, and of the frames in it, puts each shape. */
export class Reflow {
  private readonly updates: TLShapePartial[] = []
  private readonly cells = new Map<TLShapeId, Cell | undefined>()

  /** `planned` are arrows that are not on the board yet. */
  constructor(
    private readonly editor: Editor,
    private readonly planned: Tie[] = [],
  ) {}

  /** The changes that make a frame true to its layout. There are none if it is already. */
  changesTo(frame: TLFrameShape): TLShapePartial[] {
    const item = this.frameItem(frame)
    item.place({ x: frame.x, y: frame.y - titleOf(frame), w: item.w, h: item.heightAt(item.w) })
    return this.updates.splice(0)
  }

  tracksIn(frame: TLFrameShape): Tracks {
    const members = membersOf(this.editor, frame.id)
    const cells = cellsOf(frame, members)
    // A cell that is past the last column is kept, in case that column comes back.
    for (const [shape, { cell }] of cells.isFixed ? cells.slots : [])
      if (!detailsOf(shape).cell) this.cells.set(shape.id, cell)
    const { gap } = detailsOf(frame)
    const isInDevice = [frame, ...this.editor.getShapeAncestors(frame)].some((each) => detailsOf(each).device)
    const ties = gap === undefined ? this.tiesAmong(members) : []
    const gapFor = (side: 'w' | 'h'): number =>
      gap ?? Math.max(isInDevice ? SPACE.inDevice : SPACE.gap, lengthOfTies(ties, side))
    const items = members.map((shape) => this.itemOf(shape))
    return tracksOf(layoutOf(frame)!, items, cells, { x: gapFor('w'), y: gapFor('h') })
  }

  private itemOf(shape: TLShape): Item {
    return shape.type === 'frame' && layoutOf(shape) && !shape.isLocked
      ? this.frameItem(shape)
      : leafItem(this.editor, shape, titleOf(shape), (...args) => this.write(...args))
  }

  private lanesIn(frame: TLFrameShape): Arrangement {
    const lanes = membersOf(this.editor, frame.id).map((shape): Lane => {
      if (shape.type !== 'frame') return { steps: [this.itemOf(shape)], title: 0, place: (band) => band }
      return {
        steps: membersOf(this.editor, shape.id).map((step) => this.itemOf(step)),
        title: titleOf(shape),
        place: (band) => (this.write(shape, band, { w: band.w, h: band.h }), { x: 0, y: 0 }),
      }
    })
    const { isUpright = false, gap } = detailsOf(frame)
    return lanesOf(
      lanes,
      this.tiesAmong(lanes.flatMap(({ steps }) => steps.map(({ shape }) => shape))),
      isUpright,
      gap,
    )
  }

  /** A frame fits its children. A size of its own is kept if they can be made to fit in it. */
  private frameItem(frame: TLFrameShape): Item {
    const inner = layoutOf(frame) === 'lanes' ? this.lanesIn(frame) : this.tracksIn(frame)
    const own = detailsOf(frame).stretched ? ownSizeOf(frame, frame.props) : { w: 0, h: 0 }
    const { side, top, bottom } = insetsOf(frame)
    const title = titleOf(frame)
    const isEmpty = membersOf(this.editor, frame.id).length === 0
    const least = Math.max(inner.least + 2 * side, own.w)
    const heights = new Map<number, number>()
    return {
      shape: frame,
      w: own.w ? least : (isEmpty ? EMPTY.w : inner.w) + 2 * side,
      least,
      heightAt(w) {
        // Without this, the cost would double with each level of frames.
        if (!heights.has(w)) heights.set(w, isEmpty ? EMPTY.h : inner.heightAt(w - 2 * side))
        return title + Math.max(own.h, heights.get(w)! + top + bottom)
      },
      place: ({ x, y, w, h }) => {
        this.write(frame, { x, y: y + title }, { w, h: h - title }, own)
        inner.place(areaOf(frame, { w, h: h - title }))
      },
    }
  }

  /** The arrows between these shapes, or between shapes in them, by the two of them that each joins. */
  private tiesAmong(shapes: TLShape[]): Tie[] {
    const { editor } = this
    const holders = new Map(
      shapes.flatMap(({ id }) =>
        [...editor.getShapeAndDescendantIds([id])].map((inner) => [inner, id] as const),
      ),
    )
    const drawn = [...holders.keys()].flatMap((id) =>
      editor.getBindingsToShape(id, 'arrow').flatMap(({ fromId, props }): Tie[] => {
        const arrow = editor.getShape<TLArrowShape>(fromId)
        const to = arrow && props.terminal === 'start' && getArrowBindings(editor, arrow).end?.toId
        return to ? [tieOf(editor, arrow, id, to)] : []
      }),
    )
    return [...drawn, ...this.planned].flatMap((tie) => {
      const [from, to] = [holders.get(tie.from), holders.get(tie.to)]
      return from && to && from !== to ? { ...tie, from, to } : []
    })
  }

  private write(shape: TLShape, at: Point, size: Partial<Size> = {}, own?: Size): void {
    const now = { w: 0, h: 0, growY: 0, ...shape.props } as Size & { growY: number }
    const differs = (a: number | undefined, b: number): boolean =>
      a !== undefined && Math.abs(a - b) > TOLERANCE
    const isResized =
      differs(size.w, now.w) || differs(size.h, now.h + now.growY) || (size.h !== undefined && now.growY > 0)
    const { w, h } = isResized ? { ...now, ...size } : now
    const from =
      own ?? (shape.type === 'text' && shape.props.autoSize ? { w: 0, h: 0 } : ownSizeOf(shape, now))
    const details: DetailChanges = {
      stretched: isResized || own ? { from, to: { w, h } } : undefined,
      cell: this.cells.get(shape.id),
    }
    const meta = metaWith(shape, details)
    if (!isResized && distance(at, shape) < 0.75 && isEqual(meta, shape.meta)) return
    const props = isResized && {
      ...size,
      ...(shape.type === 'geo' && { growY: 0 }),
      ...(shape.type === 'text' && { autoSize: false }),
    }
    this.updates.push({
      id: shape.id,
      type: shape.type,
      x: at.x,
      y: at.y,
      meta,
      ...(props && { props }),
    } as TLShapePartial)
  }
}

export function tieOf(editor: Editor, arrow: TLArrowShape, from: TLShapeId, to: TLShapeId): Tie {
  const { richText } = arrow.props
  if (plainTextOf(richText) === '') return { from, to, w: 0, h: 0 }
  const font = arrowFont(arrow, getDisplayValues(editor.getShapeUtil<ArrowShapeUtil>('arrow'), arrow))
  return { from, to, ...measureRich(editor, richText, font, SPACE.label) }
}
