import {
  createTLSchema,
  type TLRecord,
  type TLShape,
  type TLShapeId,
  type TLRichText,
} from '@tldraw/tlschema'

/** The records that a board may hold. The room, the editor and exported files all use this one schema. */
export const schema = createTLSchema()

/** One record's part in a write: `before` is missing if it is made, and `after` if it is removed. */
export interface RecordChange {
  before?: TLRecord
  after?: TLRecord
}

/** A write, by record id. */
export type Changes = Map<string, RecordChange>

export const richTextOf = ({ props }: TLShape): TLRichText | undefined =>
  'richText' in props ? props.richText : undefined

/** The shape that a record is, or whose end it binds. */
export const shapeOf = (record: TLRecord): TLShapeId[] =>
  record.typeName === 'shape' ? [record.id] : record.typeName === 'binding' ? [record.fromId] : []

export const shapesIn = (changes: Changes): TLShapeId[] => [
  ...new Set([...changes.values()].flatMap(({ before, after }) => shapeOf((after ?? before)!))),
]

/** Whether it is a record that a tab writes by merely opening the board. */
export const isIncidental = ({ typeName }: TLRecord): boolean =>
  typeName === 'user' || typeName === 'document'
