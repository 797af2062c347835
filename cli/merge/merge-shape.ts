import { isDeepStrictEqual as isEqual } from 'node:util'
import {
  editedFields,
  END_FIELDS,
  LAYOUT_FIELDS,
  PLACE_FIELDS,
  ROUTE_FIELDS,
  SIZE_FIELDS,
  targetOf,
} from '../../protocol/changes.ts'
import type { Conflict } from '../../protocol/conflicts.ts'
import { differingFields, type RecordFields } from '../../protocol/record-fields.ts'
import { cardOf } from './describe-shape.ts'
import { isClean, type Merged, mergeValues, mergeWhole } from './merge-values.ts'

const CARD = 'meta.drawroomCard'
/** Only these are merged within: a label by paragraph, and a card by field and by line. */
const TEXT_FIELDS = ['props.richText', CARD]

export interface MergedShape extends Pick<Conflict, 'place' | 'targets'> {
  fields: RecordFields
  /** Their version, if it conflicts with ours in more than `place` and `targets`. */
  theirs?: RecordFields
}

const kindOf = (fields: RecordFields): unknown => cardOf(fields)?.type ?? fields.get('type')
const differsIn = (a: RecordFields, b: RecordFields, fields: string[]): boolean =>
  fields.some((field) => !isEqual(a.get(field), b.get(field)))

export function copyFields(from: RecordFields, to: RecordFields, fields: string[]): void {
  for (const field of fields) {
    if (from.has(field)) to.set(field, from.get(field))
    else to.delete(field)
  }
}

export const placeOf = (fields: RecordFields): NonNullable<Conflict['place']> => ({
  parentId: String(fields.get('parentId')),
  x: Number(fields.get('x')),
  y: Number(fields.get('y')),
})

/** Whether the shape is where the automatic layout put it. */
export function isLaidOut(fields: RecordFields): boolean {
  const [x, y] = (fields.get('meta.laidOut') ?? []) as number[]
  return Math.abs(x! - Number(fields.get('x'))) <= 1 && Math.abs(y! - Number(fields.get('y'))) <= 1
}

/** Merges a shape that both sides have. Where it is and how large is never a conflict. `base` is empty if both made it. */
export function mergeShape(base: RecordFields, ours: RecordFields, theirs: RecordFields): MergedShape {
  const isArrow = ours.get('type') === 'arrow'
  // A place that someone chose wins over one that the layout did.
  const placer = !isArrow && isLaidOut(ours) && !isLaidOut(theirs) ? theirs : ours
  const results: Merged<RecordFields> = [new Map(ours), new Map(ours)]
  const takeFrom = (side: RecordFields, fields: string[]): void =>
    results.forEach((result) => copyFields(side, result, fields))

  for (const field of differingFields(ours, theirs)) {
    const versions = [base, ours, theirs].map((side) => side.get(field) ?? undefined) as [
      unknown,
      unknown,
      unknown,
    ]
    let merged = TEXT_FIELDS.includes(field) ? mergeValues(...versions) : mergeWhole(...versions)
    if (!isClean(merged) && SIZE_FIELDS.includes(field))
      merged = merged.fill(Math.max(Number(merged[0]), Number(merged[1])))
    else if (!isClean(merged) && (LAYOUT_FIELDS.has(field) || END_FIELDS.includes(field)))
      merged = merged.fill(placer.get(field))
    // Some props are null, and must stay so.
    for (const [i, result] of results.entries())
      result.set(
        field,
        merged[i] ?? (theirs.get(field) === null || ours.get(field) === null ? null : undefined),
      )
  }
  mergeCardPreview(ours, theirs, results)
  mergeKind(base, ours, theirs, results)

  // Coordinates mean something only in their frame, and the parts of a route only together.
  const unit = isArrow ? [...ROUTE_FIELDS, ...END_FIELDS] : PLACE_FIELDS
  const isRehomed = (side: RecordFields): boolean =>
    isArrow
      ? END_FIELDS.some((end) => targetOf(side.get(end)) !== targetOf(base.get(end)))
      : differsIn(base, side, ['parentId'])
  const isMovedByBoth = [ours, theirs].every((side) =>
    differsIn(base, side, isArrow ? unit : ['meta.laidOut']),
  )
  if (isRehomed(ours) || isRehomed(theirs) || isMovedByBoth)
    takeFrom(isRehomed(ours) ? ours : isRehomed(theirs) ? theirs : placer, unit)

  const merged: MergedShape = {
    fields: results[0],
    theirs: editedFields(...results).length > 0 ? results[1] : undefined,
  }
  if (!isArrow && isRehomed(ours) && isRehomed(theirs) && differsIn(ours, theirs, ['parentId']))
    merged.place = placeOf(theirs)
  for (const end of isArrow ? END_FIELDS : []) {
    const [was, mine, other] = [base, ours, theirs].map((side) => targetOf(side.get(end)))
    if (other === was || other === mine) continue
    if (mine === was || !mine) takeFrom(theirs, [end])
    else if (other) merged.targets = { ...merged.targets, [end.slice('ends.'.length)]: other }
  }
  return merged
}

/** A card's stand-in shows a preview, which must stay equal to the card's `label`. Both are made again when it is saved. */
function mergeCardPreview(ours: RecordFields, theirs: RecordFields, results: Merged<RecordFields>): void {
  if (!cardOf(ours) || !cardOf(theirs)) return
  const withoutPreview = (fields: RecordFields): object => ({ ...cardOf(fields), label: '', summary: '' })
  const isOneCard = isEqual(withoutPreview(results[0]), withoutPreview(results[1]))
  for (const [i, result] of results.entries()) {
    const isTheirs = isOneCard ? isEqual(withoutPreview(result), withoutPreview(theirs)) : i === 1
    const side = isTheirs ? theirs : ours
    const { label, summary } = cardOf(side)!
    result.set(CARD, { ...cardOf(result), label, summary }).set('props.richText', side.get('props.richText'))
  }
}

/** The props of one kind of shape mean nothing to another, so they go with the kind. */
function mergeKind(
  base: RecordFields,
  ours: RecordFields,
  theirs: RecordFields,
  results: Merged<RecordFields>,
): void {
  if (kindOf(ours) === kindOf(theirs)) return
  const isOfKind = (field: string): boolean =>
    field === 'type' || field === CARD || field.startsWith('props.')
  const fields = [...new Set([...ours.keys(), ...theirs.keys()])].filter(isOfKind)
  const isEdited = (side: RecordFields): boolean => editedFields(base, side).some(isOfKind)
  copyFields(isEdited(ours) ? ours : theirs, results[0], fields)
  copyFields(isEdited(theirs) ? theirs : ours, results[1], fields)
}
