import { createTLSchema, type TLRecord, type TLShape, type TLRichText } from '@tldraw/tlschema'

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
