import { getIndicesAbove, type IndexKey } from '@tldraw/utils'
import type { Editor, TLParentId, TLRecord, TLShape, TLShapeId, TLShapePartial } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import { changeTo } from '../../shapes/change-to.ts'
import type { Point } from '../../shapes/geometry.ts'
import type { Entry } from '../outline/entry.ts'
import { measureEntry } from '../outline/measure-entry.ts'
import { chosenNameOf } from '../../protocol/shape-names.ts'
import type { Outline } from '../outline/outline.ts'
import { shapeOf } from '../schema.ts'
import type { WorkingSet } from './working-set.ts'

/** Gives the handle of a shape that has no chosen name. */
export type Handles = (id: TLShapeId) => string

type NewShape<Shape extends TLShape> = Pick<Shape, 'id' | 'type' | 'parentId' | 'index' | 'meta'> &
  Partial<Point> & { props: object }

/** Edits a board through the editor, and updates its outline after every step. */
export class Canvas {
  readonly editor: Editor

  constructor(
    readonly records: WorkingSet,
    readonly outline: Outline,
    private readonly handles: Handles,
  ) {
    this.editor = records.editor
  }

  /** The entry of a shape that is known to exist. */
  entry(id: TLShapeId): Entry {
    return this.outline.get(id)!
  }

  shape<Shape extends TLShape = TLShape>(id: TLShapeId): Shape {
    this.records.load([id])
    return this.editor.getShape<Shape>(id)!
  }

  /** A shape's record, with tldraw's defaults for what is not given. It is not yet on the board. */
  newShape<Shape extends TLShape>(fields: NewShape<Shape>): Shape {
    const props = { ...this.editor.getShapeUtil(fields.type).getDefaultProps(), ...fields.props }
    return this.editor.store.schema.types.shape.create({ ...fields, props } as never) as Shape
  }

  /** Runs editor calls that change the shapes `ids`, or make new ones. */
  edit(ids: TLShapeId[], calls: (editor: Editor) => void): void {
    this.records.open(ids)
    this.remeasure(this.records.edit(calls).flatMap(shapeOf))
  }

  update(partials: TLShapePartial[]): void {
    if (partials.length === 0) return
    this.edit(idsOf(partials), (editor) => editor.updateShapes(partials))
  }

  /** Writes records as they are, with none of the editor's side effects. */
  put(records: TLRecord[]): void {
    if (records.length > 0) this.edit([], () => this.records.writeRaw(records, []))
  }

  /**
   * Moves shapes so that their bounds start at the given page points. Descendants move too, unless they have
   * their own target.
   */
  moveTo(targets: Iterable<[TLShapeId, Point]>): void {
    const byDepth = Map.groupBy(targets, ([id]) => this.outline.ancestorsOf(this.entry(id)).length)
    for (const [, level] of [...byDepth].toSorted(([a], [b]) => a - b)) {
      this.update(
        level.flatMap(([id, target]) => {
          const { x, y } = this.entry(id)
          if (Math.abs(target.x - x) < 0.01 && Math.abs(target.y - y) < 0.01) return []
          const shape = this.shape(id)
          const origin = this.editor
            .getShapePageTransform(shape)
            .point()
            .addXY(target.x - x, target.y - y)
          const local = this.editor.getPointInParentSpace(shape, origin)
          return [changeTo(shape, { x: local.x, y: local.y })]
        }),
      )
    }
  }

  /** Gives shapes a new parent, in front of its other children. They stay where they are on the page. */
  reparent(ids: TLShapeId[], parent: TLParentId): void {
    this.records.load([parent])
    this.edit(ids, (editor) => editor.reparentShapes(ids, parent, this.outline.topOf(parent)))
  }

  /** Gives each shape the z-index at its own position in `indexes`. */
  restack(ids: TLShapeId[], indexes: IndexKey[]): void {
    this.update(ids.map((id, i) => changeTo(this.shape(id), { index: indexes[i] })))
  }

  indexesOnTop(parent: TLParentId, count: number): IndexKey[] {
    return getIndicesAbove(this.outline.topOf(parent), count)
  }

  /** Updates the outline entries of these shapes, and of all shapes whose geometry depends on them. */
  remeasure(ids: Iterable<TLShapeId>): void {
    const { outline, editor } = this
    const changed = [...new Set(ids)]
    this.records.load(changed)
    const affected = new Set(changed)
    for (const id of changed) {
      const before = outline.get(id)
      const shape = editor.getShape(id)
      for (const child of before ? outline.descendantsOf(id) : []) affected.add(child.id)
      for (const ancestor of shape ? editor.getShapeAncestors(shape) : [])
        if (ancestor.type === 'group') affected.add(ancestor.id)
    }
    for (const id of affected) {
      const before = outline.get(id)
      for (const arrow of outline.arrowsOf(id)) affected.add(arrow.id)
      for (const ancestor of before ? outline.ancestorsOf(before) : [])
        if (ancestor.type === 'group') affected.add(ancestor.id)
    }

    this.records.load(affected)
    for (const id of affected) {
      const shape = editor.getShape(id)
      if (shape)
        outline.put(
          measureEntry(editor, shape, outline.get(id)?.name ?? chosenNameOf(id) ?? this.handles(id)),
        )
      else outline.delete(id)
    }
  }
}
