import type { TLPageId, TLShapeId } from 'tldraw'
import type { Direction } from '../../protocol/vocabulary.ts'
import type { Canvas } from '../editor/canvas.ts'
import type { Rect, Size } from '../../shapes/geometry.ts'
import type { LayoutEngine } from '../layout/placing/layered.ts'
import type { Entry } from '../outline/entry.ts'

/** An image that the worker has stored or checked, by the `src` that the call gave. */
export type Images = Record<string, { src: string; w: number; h: number; mimeType: string | null }>

/** The state that the steps of one `draw` share. */
export class Job {
  /** Shapes that exist but have not been placed yet. They are not obstacles. */
  readonly floating = new Set<TLShapeId>()
  /** Shapes that the call gave a position. They are never moved to make room. */
  readonly pinned = new Set<TLShapeId>()

  /** Shapes that the call gave a `place`, and those that it gave a size. */
  readonly placedBeside = new Set<TLShapeId>()
  readonly sized = new Map<TLShapeId, Partial<Size>>()
  /** Shapes that the layout has placed, and arrows that it has routed. */
  readonly laidOut = new Set<TLShapeId>()
  /** Frames that a layout has fitted to their contents. */
  readonly fitted = new Set<TLShapeId>()
  readonly named = new Set<TLShapeId>()
  readonly pushed = new Set<TLShapeId>()
  /** Arrows that must be routed again, with the shapes at their ends. */
  readonly unrouted = new Map<TLShapeId, { from: TLShapeId; to: TLShapeId }>()
  /** The flow that a diagram gives the contents of a frame. */
  readonly flows = new Map<TLShapeId, Direction>()
  /** The flow of the batch that is being drawn. */
  direction: Direction | undefined
  /** The advice that the reply has already, so that it is given once. */
  readonly hinted = new Set<string>()
  /** Shapes that the call did not name have shifted to let its change in. */
  hasRevised = false
  readonly repairs: string[] = []
  readonly notes: string[] = []

  constructor(
    readonly canvas: Canvas,
    readonly page: TLPageId,
    readonly engine: LayoutEngine,
  ) {}

  isNew(id: TLShapeId): boolean {
    const { earlier } = this.canvas.outline
    return earlier.has(id) && !earlier.get(id)
  }

  isPlaced(entry: Entry): boolean {
    return !this.floating.has(entry.id)
  }

  near(page: TLPageId, area: Rect): Entry[] {
    return this.canvas.outline.near(page, area).filter((entry) => this.isPlaced(entry))
  }
}
