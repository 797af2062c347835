import { createMigrationSequence } from '@tldraw/store'
import { createTLSchema, defaultShapeSchemas, type TLGeoShape, type TLRecord } from '@tldraw/tlschema'
import { T } from '@tldraw/validate'
import { CARD_TYPES } from '../protocol/cards.ts'
import { cardProps, type CardShape, isCard } from './record.ts'
import { rectangleFor } from './rectangle.ts'

const carried = T.object({ type: T.literalEnum(...CARD_TYPES), props: T.object(cardProps) })

function toCard(record: TLRecord): TLRecord {
  if (record.typeName !== 'shape' || record.type !== 'geo' || !record.meta.syncedCard) return record
  const { syncedCard, ...meta } = record.meta
  if (!carried.isValid(syncedCard)) return record
  const { type, props } = syncedCard as unknown as CardShape
  const { w, h } = record.props
  return { ...record, type, meta, props: { ...props, w, h, fit: props.fit && h === props.h } }
}

function toRectangle(record: TLRecord): TLRecord {
  if (!isCard(record)) return record
  const syncedCard = { type: record.type, props: { ...record.props } }
  return { ...rectangleFor(record), meta: { ...record.meta, syncedCard } } satisfies TLGeoShape
}

/**
 * The room migrates each record down for a client whose schema is older. So a client with only tldraw's own shapes
 * gets a rectangle for each card, and can move or resize it.
 */
const forStockClients = createMigrationSequence({
  sequenceId: 'drawroom.cards',
  retroactive: true,
  sequence: [
    {
      id: 'drawroom.cards/1',
      scope: 'record',
      filter: ({ typeName }) => typeName === 'shape',
      up: (record) => toCard(record as TLRecord),
      down: (record) => toRectangle(record as TLRecord),
    },
  ],
})

/** The records that a board may hold: tldraw's own, and cards. */
export const schema = createTLSchema({
  shapes: {
    ...defaultShapeSchemas,
    ...Object.fromEntries(CARD_TYPES.map((type) => [type, { props: cardProps }])),
  },
  migrations: [forStockClients],
})
