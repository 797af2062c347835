import { type TLAsset, type TLRecord, type TLShape, type TLShapeId, type TLRichText } from '@tldraw/tlschema'

export { schema } from '../cards/schema.ts'

/** A change to one record: `before` is missing if it is created, and `after` if it is removed. */
export interface RecordChange {
  before?: TLRecord
  after?: TLRecord
}

/** A write, by record id. */
export type Changes = Map<string, RecordChange>

export const richTextOf = ({ props }: TLShape): TLRichText | undefined =>
  'richText' in props ? props.richText : undefined

/** The shape that a record affects: itself, or for a binding, the arrow. */
export const shapeOf = (record: TLRecord): TLShapeId[] =>
  record.typeName === 'shape' ? [record.id] : record.typeName === 'binding' ? [record.fromId] : []

export const shapesIn = (changes: Changes): TLShapeId[] => [
  ...new Set([...changes.values()].flatMap(({ before, after }) => shapeOf((after ?? before)!))),
]

/** Whether it is a record that a tab writes by merely opening the board. */
export const isIncidental = ({ typeName }: TLRecord): boolean =>
  typeName === 'user' || typeName === 'document'

/** The address of an asset's image or video. A bookmark's `src` is that of its page. */
export const mediaOf = (asset: TLAsset): string | null =>
  asset.type === 'bookmark' ? asset.props.image : asset.props.src

export const withMedia = (asset: TLAsset, address: string | null): TLAsset =>
  ({
    ...asset,
    props: { ...asset.props, ...(asset.type === 'bookmark' ? { image: address ?? '' } : { src: address }) },
  }) as TLAsset
