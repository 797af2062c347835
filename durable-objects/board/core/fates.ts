import type { TLShapeId } from '@tldraw/tlschema'
import { type Changes, shapesIn } from '../../../canvas/schema.ts'
import type { Core } from './core.ts'

export type Fates = Record<'created' | 'updated' | 'removed', string[]>

/** The names of the shapes that a diff created, updated and removed. One made by the clock `seen` counts as updated. */
export function fatesIn({ shapes }: Pick<Core, 'shapes'>, diff: Changes, seen = -1): Fates {
  const fateOf = (id: TLShapeId): keyof Fates => {
    const change = diff.get(id)
    if (change && !change.after) return 'removed'
    return change && !change.before && shapes.row(id)!.madeClock > seen ? 'created' : 'updated'
  }
  const fates: Fates = { created: [], updated: [], removed: [] }
  for (const id of shapesIn(diff)) fates[fateOf(id)].push(shapes.nameOf(id))
  return fates
}
