import type { TLPage, TLRecord } from '@tldraw/tlschema'
import { Box, type Editor, type RecordsDiff, type TLShape, type TLShapeId } from 'tldraw'
import { idsOf } from '../../protocol/lists.ts'
import type { Point } from '../../shapes/geometry.ts'
import type { Spot } from './spot.ts'

/** Makes what the server has just added for a person their own last edit, so that Ctrl+Z removes exactly that. */

const boundsOf = (editor: Editor, ids: TLShapeId[]): Box =>
  Box.Common(ids.map((id) => editor.getShapePageBounds(id)!))

/** How far the new shapes are from their spot. If they may not cover what is there, they stay where the server put them. */
function wayTo(editor: Editor, spot: Spot, roots: TLShape[]): Point {
  const bounds = boundsOf(editor, idsOf(roots))
  const corner = spot.cornerFor(bounds)
  const own = new Set<string>(idsOf(roots))
  const isTaken = editor
    .getSortedChildIdsForParent(editor.getCurrentPageId())
    .some(
      (id) =>
        !own.has(id) &&
        editor.getShapePageBounds(id)?.collides(new Box(corner.x, corner.y, bounds.w, bounds.h)),
    )
  return spot.isWish && isTaken
    ? { x: 0, y: 0 }
    : { x: Math.round(corner.x - bounds.x), y: Math.round(corner.y - bounds.y) }
}

/** A diagram that is moved whole is still the layout's to revise. */
function movedBy(shape: TLShape, { x, y }: Point): TLShape {
  const [left, top, ...size] = (shape.meta.laidOut ?? []) as number[]
  const meta = left === undefined ? shape.meta : { ...shape.meta, laidOut: [left + x, top! + y, ...size] }
  return { ...shape, x: shape.x + x, y: shape.y + y, meta }
}

/** `pages` are those that came with the shapes. */
export function adopt(editor: Editor, ids: TLShapeId[], pages: TLPage[], spot: Spot | undefined): void {
  const shapes = ids.map((id) => editor.getShape(id)!)
  const roots = shapes.filter(({ parentId }) => parentId === editor.getCurrentPageId())
  const way = spot && roots.length > 0 ? wayTo(editor, spot, roots) : { x: 0, y: 0 }
  const records: TLRecord[] = [
    ...pages,
    ...shapes,
    ...ids.flatMap((id) => editor.getBindingsFromShape(id, 'arrow')),
  ]
  const byId = (all: TLRecord[]): RecordsDiff<TLRecord>['added'] =>
    Object.fromEntries(all.map((record) => [record.id, record]))
  const apply = (diff: Partial<RecordsDiff<TLRecord>>): void =>
    editor.store.applyDiff({ added: {}, updated: {}, removed: {}, ...diff }, { runCallbacks: false })
  // Others see only the move, since a removal and an addition at once are sent as a change.
  editor.run(() => {
    editor.run(() => apply({ removed: byId(records) }), { history: 'ignore' })
    if (!spot?.isUsed) editor.markHistoryStoppingPoint('import')
    apply({ added: byId([...records, ...roots.map((root) => movedBy(root, way))]) })
  })
  spot?.take(idsOf(roots))
}
