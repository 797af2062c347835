import { editedFields, END_FIELDS, PLACE_FIELDS, targetOf, type Shapes } from '../../protocol/changes.ts'
import { type Conflict, type Side, SIDES } from '../../protocol/conflicts.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import { copyFields, mergeShape, placeOf } from './merge-shape.ts'

export type Versions<Version> = Record<'base' | Side, Version>
/** `theirs` is for the copy that shows their version. */
export type Finding = Conflict & { theirs?: RecordFields; theirParts?: Shapes; ourValue?: unknown }

export const parentOf = (fields: RecordFields): string => String(fields.get('parentId'))
export const targetsOf = (fields: RecordFields): string[] =>
  END_FIELDS.flatMap((end) => targetOf(fields.get(end)) ?? [])
const otherThan = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours')

/** The shapes that a merge keeps, each with its parent and its arrow's ends among them. */
export function mergeShapes(versions: Versions<Shapes>): { shapes: Shapes; conflicts: Finding[] } {
  const { base, ours, theirs } = versions
  const shapes: Shapes = new Map()
  const conflicts: Finding[] = []
  const editedButDeleted: string[] = []
  for (const id of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, mine, other] = [base.get(id), ours.get(id), theirs.get(id)]
    if (mine && other) {
      const { fields, ...conflict } = mergeShape(was ?? new Map(), mine, other)
      shapes.set(id, fields)
      if (conflict.theirs ?? conflict.place ?? conflict.targets) conflicts.push({ shape: id, ...conflict })
    } else if (!was) shapes.set(id, new Map(mine ?? other))
    else if (
      editedFields(was, (mine ?? other)!).some(
        (field) => !END_FIELDS.includes(field) || (mine ?? other)!.has(field),
      )
    )
      editedButDeleted.push(id)
  }
  conflicts.push(...bringBack(versions, shapes, editedButDeleted))
  breakCycles(shapes, ours, () => conflicts.push(...bringBack(versions, shapes, [])))
  return { shapes, conflicts }
}

/** Restores the deleted shapes that the other side has edited, drawn in or attached an arrow to, with what went with them. */
function bringBack(versions: Versions<Shapes>, shapes: Shapes, edited: string[]): Finding[] {
  const needsOf = (fields: RecordFields): string[] => [parentOf(fields), ...targetsOf(fields)]
  const wanted = [...edited, ...[...shapes.values()].flatMap(needsOf)]
  return SIDES.flatMap((deletedBy) => {
    const kept = versions[otherThan(deletedBy)]
    const isDeleted = (id: string): boolean => !shapes.has(id) && kept.has(id)
    const deleted = [...kept.keys()].filter(isDeleted)
    const children = Map.groupBy(deleted, (id) => parentOf(kept.get(id)!))
    const back = new Set(wanted.filter(isDeleted))
    for (const id of back)
      for (const other of [...needsOf(kept.get(id)!), ...(children.get(id) ?? [])])
        if (isDeleted(other)) back.add(other)
    const isThere = (id: string): boolean => back.has(id) || shapes.has(id) || !kept.has(id)
    const arrows = deleted.filter(
      (id) => targetsOf(kept.get(id)!).some((end) => back.has(end)) && needsOf(kept.get(id)!).every(isThere),
    )
    for (const id of [...back, ...arrows]) shapes.set(id, new Map(kept.get(id)))
    // In a tab, an arrow outlives its shape and only lets go of it.
    for (const [id, fields] of shapes)
      for (const end of END_FIELDS)
        if (!fields.get(end) && back.has(targetOf(kept.get(id)?.get(end)) ?? ''))
          copyFields(kept.get(id)!, fields, [end])
    const outermost = [...back].filter((id) => !needsOf(kept.get(id)!).some((need) => back.has(need)))
    const moved = [...versions[deletedBy]].filter(
      ([id, fields]) => shapes.has(id) && back.has(parentOf(shapes.get(id)!)) && !back.has(parentOf(fields)),
    )
    const spared =
      moved.length > 0 ? Object.fromEntries(moved.map(([id, fields]) => [id, placeOf(fields)])) : undefined
    return outermost.map((shape) => ({ shape, deletedBy, spared }))
  })
}

/** We may have put one frame in another, while they did the reverse. Our arrangement stays. */
function breakCycles(shapes: Shapes, ours: Shapes, onMove: () => void): void {
  for (let isSound = false; !isSound;) {
    isSound = true
    for (const [id, fields] of shapes) {
      const seen = new Set([id])
      let at = parentOf(fields)
      for (; shapes.has(at) && !seen.has(at); at = parentOf(shapes.get(at)!)) seen.add(at)
      if (at !== id || !ours.has(id) || parentOf(ours.get(id)!) === parentOf(fields)) continue
      copyFields(ours.get(id)!, fields, PLACE_FIELDS)
      onMove()
      isSound = false
    }
  }
}
