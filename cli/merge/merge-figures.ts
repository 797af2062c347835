import { END_FIELDS, fatesBetween, SIZE_FIELDS, targetOf, type Shapes } from '../../protocol/changes.ts'
import type { RecordFields } from '../../protocol/record-fields.ts'
import { copyFields } from './merge-shape.ts'
import { parentOf, type Finding, type Versions } from './merge-shapes.ts'

/** A sequence or a Gantt chart numbers its parts in order, so two versions cannot be merged part by part. */

/** A figure's frame and parts, as one side has them. */
function partsOf(side: Shapes, frame: string): Shapes {
  const diagram = side.get(frame)?.get('meta.diagram')
  const isPart = (fields: RecordFields): boolean =>
    parentOf(fields) === frame && fields.get('meta.diagram') === diagram
  return new Map([...side].filter(([, fields]) => isPart(fields)))
}

/** Only a figure has lines among its parts: its lifelines, or the rules of its grid. */
const figuresIn = (side: Shapes): Set<string> =>
  new Set(
    [...side.values()]
      .filter((fields) => fields.get('type') === 'line' && fields.get('meta.diagram'))
      .map(parentOf)
      .filter((frame) => side.get(frame)?.get('meta.diagram')),
  )

/**
 * Finds the figures that both sides changed. Returns a conflict for each, and versions in which their side left those
 * figures alone.
 */
export function setFiguresAside(given: Versions<Shapes>): {
  versions: Versions<Shapes>
  conflicts: Finding[]
} {
  const { ours } = given
  const [base, theirs] = [new Map(given.base), new Map(given.theirs)]
  const conflicts: Finding[] = []
  for (const frame of figuresIn(ours).intersection(figuresIn(given.theirs))) {
    const [was, mine, other] = [base, ours, theirs].map((side) => partsOf(side, frame)) as [
      Shapes,
      Shapes,
      Shapes,
    ]
    const differ = (a: Shapes, b: Shapes): boolean => fatesBetween(a, b).size > 0
    if (!differ(was, mine) || !differ(was, other) || !differ(mine, other)) continue
    conflicts.push({ shape: frame, isWhole: true, theirs: theirs.get(frame), theirParts: other })
    for (const side of [base, theirs]) {
      for (const id of [...was.keys(), ...other.keys()]) side.delete(id)
      for (const [id, fields] of mine) side.set(id, fields)
    }
    const resized = new Map(theirs.get(frame))
    copyFields(base.get(frame) ?? ours.get(frame)!, resized, SIZE_FIELDS)
    theirs.set(frame, resized)
    // An arrow of theirs to a part that only they have stays loose.
    for (const [id, fields] of theirs)
      for (const end of END_FIELDS)
        if (!theirs.has(targetOf(fields.get(end)) ?? id))
          theirs.set(id, new Map(theirs.get(id)).set(end, undefined))
  }
  return { versions: { base, ours, theirs }, conflicts }
}
