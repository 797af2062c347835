import { Box, type Editor, type TLShapeId, type VecLike } from 'tldraw'
import { type Point, type Size } from '../../shapes/geometry.ts'

const GAP = 80

/** Where things that are dropped or pasted together go: the first around a point, and each other right of the last. */
export class Spot {
  private last?: Box

  /** With `isWish`, the point gives way to what is there, since the person did not aim at it. */
  constructor(
    private readonly editor: Editor,
    private readonly point: VecLike,
    readonly isWish = false,
  ) {}

  static at(editor: Editor, point: VecLike | undefined): Spot {
    return new Spot(editor, point ?? editor.getViewportPageBounds().center, !point)
  }

  get isUsed(): boolean {
    return this.last !== undefined
  }

  /** The top left corner for something of this size. The top of a tall one stays in view. */
  cornerFor({ w, h }: Size): Point {
    const { last, point, editor } = this
    if (last) return { x: last.maxX + GAP, y: last.y }
    return { x: point.x - w / 2, y: point.y - Math.min(h, editor.getViewportPageBounds().h / 2) / 2 }
  }

  take(ids: TLShapeId[]): void {
    if (ids.length > 0) this.last = Box.Common(ids.map((id) => this.editor.getShapePageBounds(id)!))
  }
}
