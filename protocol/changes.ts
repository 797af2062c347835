import type { TLRecord, TLShape } from '@tldraw/tlschema'
import { differingFields, fieldsIn, type RecordFields } from './record-fields.ts'

/** How a board's shapes differ between two versions, for `drawroom diff`, `drawroom merge` and the picture of a change. */

export type Fate = 'added' | 'changed' | 'removed'

/** An arrow's bindings count as its own fields. */
export const END_FIELDS = ['ends.start', 'ends.end']
export const PLACE_FIELDS = ['x', 'y', 'parentId', 'meta.laidOut', 'meta.cell']
export const SIZE_FIELDS = ['props.w', 'props.h', 'props.growY']
export const ROUTE_FIELDS = [
  ...PLACE_FIELDS,
  ...['kind', 'bend', 'elbowMidPoint', 'labelPosition', 'start', 'end'].map((name) => `props.${name}`),
  'meta.bends',
]
/** Fields that say where a shape is or that follow from others, and so change without anyone meaning it. */
export const LAYOUT_FIELDS = new Set([
  ...ROUTE_FIELDS,
  ...SIZE_FIELDS,
  ...['index', 'rotation', 'props.scale', 'props.fontSizeAdjustment', 'props.textLastEditedBy'],
  ...['meta.stretched', 'meta.flow', 'meta.gave', 'meta.keepsColor'],
])

export const targetOf = (end: unknown): string | undefined => (end as { toId?: string } | undefined)?.toId

/** Each shape's fields, by its id. */
export type Shapes = Map<string, RecordFields>

export function shapeFieldsIn(records: TLRecord[]): Shapes {
  const shapes = new Map<string, RecordFields>()
  for (const record of records) if (record.typeName === 'shape') shapes.set(record.id, fieldsIn(record))
  for (const record of records)
    if (record.typeName === 'binding') shapes.get(record.fromId)?.set(`ends.${record.props.terminal}`, record)
  return shapes
}

/** The fields in which a shape says something else, and is not merely somewhere else. */
export const editedFields = (before: RecordFields, after: RecordFields): string[] =>
  differingFields(before, after).filter((field) => {
    if (END_FIELDS.includes(field)) return targetOf(before.get(field)) !== targetOf(after.get(field))
    if (field === 'parentId') return after.get('type') !== 'arrow'
    // The label of a card's stand-in is only a preview of it.
    if (field === 'props.richText' && after.get('meta.drawroomCard')) return false
    // A field of `meta` that has been removed is null.
    return !LAYOUT_FIELDS.has(field) && (before.get(field) ?? after.get(field) ?? null) !== null
  })

export function fatesBetween(before: Shapes, after: Shapes): Map<TLShape['id'], Fate> {
  const fates = new Map<string, Fate>()
  for (const [id, now] of after) {
    if (!before.has(id)) fates.set(id, 'added')
    else if (editedFields(before.get(id)!, now).length > 0) fates.set(id, 'changed')
  }
  for (const id of before.keys()) if (!after.has(id)) fates.set(id, 'removed')
  return fates as Map<TLShape['id'], Fate>
}
