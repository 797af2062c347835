import {
  type Editor,
  isEqual,
  type TLFrameShape,
  type TLParentId,
  type TLShape,
  type TLShapeId,
} from 'tldraw'
import { takesPlace } from './marks.ts'
import { isArranging, rootOf } from './members.ts'
import { placesByPosition, reordered } from './order.ts'
import { Reflow } from './reflow.ts'

/** Notes the edits that a person or a script makes, and then makes the layouts that they touched true again. */
export class LayoutUpkeep {
  private readonly frames = new Set<TLParentId>()
  private readonly dropped = new Set<TLShapeId>()
  /** Making or resizing a frame places its children, but gives them no new order. */
  private readonly resized = new Set<TLParentId>()
  private isSettling = false
  readonly stop: () => void

  constructor(private readonly editor: Editor) {
    const { sideEffects } = editor
    const own = (source: string): boolean => source === 'user' && !this.isSettling
    const noteEnd = ({ toId }: { toId: TLShapeId }, source: string): void => {
      const shape = editor.getShape(toId)
      if (own(source) && shape) this.touch(shape.parentId)
    }
    const stops = [
      sideEffects.registerAfterCreateHandler(
        'shape',
        (shape, source) => void (own(source) && this.note(undefined, shape)),
      ),
      sideEffects.registerAfterChangeHandler(
        'shape',
        (before, after, source) => void (own(source) && this.note(before, after)),
      ),
      sideEffects.registerAfterDeleteHandler(
        'shape',
        (shape, source) => void (own(source) && this.touch(shape.parentId)),
      ),
      sideEffects.registerAfterCreateHandler('binding', noteEnd),
      sideEffects.registerAfterDeleteHandler('binding', noteEnd),
    ]
    this.stop = () => stops.forEach((stop) => stop())
  }

  get isDue(): boolean {
    return this.frames.size > 0
  }

  touch(frame: TLParentId): void {
    const group = this.editor.getShape(frame)
    if (group?.type === 'group') this.touch(group.parentId)
    else if (isArranging(this.editor, frame)) this.frames.add(frame)
  }

  /** Returns the outermost frames that it went through. */
  settle(): TLShapeId[] {
    const { editor, frames, dropped, resized } = this

    this.isSettling = true
    try {
      const present = [...frames].filter((id) => isArranging(editor, id))
      for (const id of present.filter((each) => !resized.has(each))) {
        const frame = editor.getShape<TLFrameShape>(id)!
        const places = placesByPosition(editor, frame, dropped)
        if (places.size > 0) editor.updateShapes(reordered(editor, frame, places))
      }
      const roots = new Set(present.map((id) => rootOf(editor, id)!.id))
      for (const id of roots)
        editor.updateShapes(new Reflow(editor).changesTo(editor.getShape<TLFrameShape>(id)!))
      return [...roots]
    } finally {
      for (const set of [frames, dropped, resized]) set.clear()
      this.isSettling = false
    }
  }

  private note(before: TLShape | undefined, after: TLShape): void {
    if (!takesPlace(after)) return
    for (const parent of [before?.parentId, after.parentId]) if (parent) this.touch(parent)
    const hasSameProps = isEqual(before?.props, after.props)
    if (!hasSameProps || !isEqual(before?.meta, after.meta)) this.touch(after.id)
    if (!hasSameProps && this.frames.has(after.id)) this.resized.add(after.id)
    const hasMoved = hasSameProps && (before!.x !== after.x || before!.y !== after.y)
    // A new shape with no position goes last.
    const isPlaced = before ?? (after.x !== 0 || after.y !== 0)
    if (isPlaced && this.frames.has(after.parentId) && (before?.parentId !== after.parentId || hasMoved))
      this.dropped.add(after.id)
  }
}
