import type { TLRecord, TLShape } from '@tldraw/tlschema'
import { z } from 'zod'
import { LAYOUT_FIELDS, SIZE_FIELDS } from './changes.ts'
import { idsOf } from './lists.ts'
import { fieldsIn, recordWith } from './record-fields.ts'

/**
 * A merge marks each conflict with a red text on the board, whose `meta.conflict` says what it is about. The
 * conflict lasts for as long as that text does, so stock tldraw shows it too, and deleting it keeps what is there.
 */

export const SIDES = ['ours', 'theirs'] as const
export type Side = (typeof SIDES)[number]

const placeSchema = z.object({ parentId: z.string(), x: z.number(), y: z.number() })
const conflictSchema = z.object({
  /** It holds our version, or the only one left. */
  shape: z.string().optional(),
  /** Holds their version. */
  copy: z.string().optional(),
  /** The frame that they moved the shape to, and the shapes that they attached it to, where we chose others. */
  place: placeSchema.optional(),
  targets: z.record(z.string(), z.string()).optional(),
  deletedBy: z.enum(SIDES).optional(),
  /** Shapes that were moved into the deleted frame, each with its place on the side that deleted it. */
  spared: z.record(z.string(), placeSchema).optional(),
  /** The shape is a figure's frame, and the copy holds all of their parts. */
  isWhole: z.boolean().optional(),
  /** Outside any shape: the record's id and the keys that lead to our value, and their value. */
  path: z.array(z.string()).optional(),
  value: z.unknown().optional(),
})

export type Conflict = z.infer<typeof conflictSchema>

export const conflictOf = (record: TLRecord): Conflict | undefined =>
  record.typeName === 'shape' && record.meta?.conflict
    ? conflictSchema.safeParse(record.meta.conflict).data
    : undefined

/** The id of a record of their figure, while both versions are on the board. */
export const copiedIdOf = (id: string): string => id.replace(':', ':theirs:')
const originalIdOf = (id: string): string => id.replace(':theirs:', ':')

/** These shapes, what is in them, and the arrows and bindings at those. */
function withDependants(records: TLRecord[], ids: string[]): string[] {
  const dependants = new Map<string, string[]>()
  const add = (holder: string, id: string): void =>
    void (dependants.get(holder)?.push(id) ?? dependants.set(holder, [id]))
  for (const record of records) {
    if (record.typeName === 'shape') add(record.parentId, record.id)
    if (record.typeName !== 'binding') continue
    add(record.toId, record.fromId)
    add(record.fromId, record.id)
  }
  const all = new Set(ids)
  for (const id of all) for (const dependant of dependants.get(id) ?? []) all.add(dependant)
  return [...all]
}

/** The shape as its copy has it, in its own place. */
function asCopy(shape: TLShape, copy: TLShape): TLShape {
  const [own, fields] = [fieldsIn(shape), fieldsIn(copy)]
  const isKept = (field: string): boolean =>
    field.startsWith('props.')
      ? shape.type === copy.type && (shape.type === 'frame' || !SIZE_FIELDS.includes(field))
      : true
  for (const field of ['id', ...LAYOUT_FIELDS].filter(isKept))
    if (own.has(field)) fields.set(field, own.get(field))
  return recordWith(fields, copy) as TLShape
}

const withValueAt = (tree: unknown, [key, ...rest]: string[], value: unknown): unknown =>
  key === undefined
    ? value
    : {
        ...(tree as object),
        [key]: withValueAt((tree as Record<string, unknown> | undefined)?.[key], rest, value),
      }

interface Settlement {
  put: TLRecord[]
  remove: string[]
}

/** Puts the parts of their figure in the place of ours. */
function withTheirFigure(records: TLRecord[], frame: TLShape, copy: TLShape): Settlement {
  const copied = new Set(withDependants(records, [copy.id]).slice(1))
  const theirs = records
    .filter(({ id }) => copied.has(id))
    .map((record) => ({
      ...record,
      id: originalIdOf(record.id),
      ...(record.typeName === 'shape' && record.parentId === copy.id && { parentId: frame.id }),
      ...(record.typeName === 'binding' && {
        fromId: originalIdOf(record.fromId),
        toId: originalIdOf(record.toId),
      }),
    })) as TLRecord[]
  const kept = new Set<string>(idsOf(theirs))
  const ours = records.filter(
    (record) =>
      record.typeName === 'shape' &&
      record.parentId === frame.id &&
      record.meta.diagram === frame.meta.diagram,
  )
  const replaced = new Set<string>(idsOf(ours))
  const bindings = records.filter((record) => record.typeName === 'binding' && replaced.has(record.fromId))
  const gone = [
    ...withDependants(
      records,
      [...replaced].filter((id) => !kept.has(id)),
    ),
    ...idsOf(bindings),
  ]
  return {
    put: [{ ...frame, props: copy.props } as TLShape, ...theirs],
    remove: gone.filter((id) => !kept.has(id)),
  }
}

/** The records to write and to remove, to settle the conflict that `marker` stands for. */
export function pickSide(records: TLRecord[], marker: TLRecord, side: Side): Settlement {
  const {
    shape: id,
    copy: copyId,
    place,
    targets = {},
    deletedBy,
    spared = {},
    isWhole,
    path,
    value,
  } = conflictOf(marker)!
  const byId = new Map<string | undefined, TLRecord>(records.map((record) => [record.id, record]))
  const [shape, copy] = [id, copyId].map((each) => byId.get(each) as TLShape | undefined)
  const freed = Object.entries(deletedBy === side ? spared : {}).flatMap(([each, home]) =>
    byId.has(each) && byId.has(home.parentId) ? ({ ...byId.get(each), ...home } as TLShape) : [],
  )
  const staying = new Map([...byId, ...freed.map((each) => [each.id, each] as const)])
  // Someone who has deleted our version by hand means to keep the copy.
  const remove = withDependants(
    [...staying.values()],
    [marker.id, ...(shape && copy ? [copy.id] : []), ...(shape && deletedBy === side ? [shape.id] : [])],
  )
  if (side === 'ours' || deletedBy) return { put: freed, remove }
  if (isWhole && shape && copy) {
    const figure = withTheirFigure(records, shape, copy)
    return { put: figure.put, remove: [...remove, ...figure.remove] }
  }
  if (path && byId.has(path[0]))
    return { put: [withValueAt(byId.get(path[0]), path.slice(1), value) as TLRecord], remove }
  if (!shape) return { put: [], remove }

  const mayMove =
    place && byId.has(place.parentId) && !withDependants(records, [shape.id]).includes(place.parentId)
  const bindings = records.flatMap((record) => {
    const toId = record.typeName === 'binding' && record.fromId === id && targets[record.props.terminal]
    return toId && byId.has(toId) ? ({ ...record, toId } as TLRecord) : []
  })
  return {
    put: [{ ...(copy ? asCopy(shape, copy) : shape), ...(mayMove && place) } as TLShape, ...bindings],
    remove,
  }
}
