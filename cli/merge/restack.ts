import { isEqual } from '@tldraw/utils'
import type { Shapes } from '../../protocol/changes.ts'
import { sortedBy } from '../../protocol/lists.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import type { Details } from '../../shapes/details.ts'
import { bottom, right, union } from '../../shapes/geometry.ts'
import { takesPlace } from '../../shapes/layouts/marks.ts'
import { ancestorsOf, boundsOf, numberAt } from './bounds.ts'
import { parentOf, type Versions } from './merge-shapes.ts'

/** A merge has no editor to run a layout with. Rows and columns are simple enough to keep true without one. */

const USUAL_GAP = 16

/** Closes the holes in each row or column that both sides changed, and puts its children in their order. */
export function restack(shapes: Shapes, { ours, theirs }: Versions<Shapes>): void {
  const membersBy = (side: Shapes): Map<string, RecordFields[]> =>
    Map.groupBy(
      [...side.values()].filter(
        (fields) => takesPlace({ type: String(fields.get('type')) }) && boundsOf(fields),
      ),
      parentOf,
    )
  const [merged, ...sides] = [shapes, ours, theirs].map(membersBy)
  const idsIn = (members: RecordFields[] = []): unknown[] => members.map((fields) => fields.get('id')).sort()
  const innermostFirst = sortedBy(
    [...merged!.keys()].filter((id) => shapes.has(id)),
    (id) => -ancestorsOf(shapes, id).length,
  )
  const changed = new Set<string>()
  for (const id of innermostFirst) {
    const [frame, members] = [shapes.get(id)!, merged!.get(id)!]
    const layout = frame.get('meta.layout')
    const isNew = sides.every((side) => !isEqual(idsIn(side.get(id)), idsIn(members)))
    if ((layout !== 'row' && layout !== 'column') || !(isNew || changed.has(id))) continue

    const [axis, side] = layout === 'row' ? (['x', 'w'] as const) : (['y', 'h'] as const)
    const start = Math.min(
      ...sides.flatMap((each) => each.get(id) ?? members).map((fields) => boundsOf(fields)![axis]),
    )
    const keyOf = (fields: RecordFields): string =>
      `${String(fields.get('index'))} ${String(fields.get('id'))}`
    let at = start
    for (const fields of members.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))) {
      const bounds = boundsOf(fields)!
      fields.set(axis, numberAt(fields, axis) + at - bounds[axis])
      at += bounds[side] + numberAt(frame, 'meta.gap', USUAL_GAP)
    }
    const isFrame = (fields: RecordFields): boolean => fields.get('type') === 'frame'
    const tallest = Math.max(...members.filter(isFrame).map((fields) => numberAt(fields, 'props.h')))
    for (const fields of layout === 'row' ? members.filter(isFrame) : []) stretch(fields, 'h', tallest)
    const content = union(members.map((fields) => boundsOf(fields)!))
    stretch(frame, 'w', right(content) + USUAL_GAP)
    stretch(frame, 'h', bottom(content) + USUAL_GAP)
    changed.add(parentOf(frame))
  }
}

/** Makes a frame at least this large, as its layout would have. */
function stretch(frame: RecordFields, side: 'w' | 'h', length: number): void {
  if (length <= numberAt(frame, `props.${side}`)) return
  const stretched = frame.get('meta.stretched') as Details['stretched']
  frame.set(`props.${side}`, length)
  if (stretched) frame.set('meta.stretched', { ...stretched, to: { ...stretched.to, [side]: length } })
}
