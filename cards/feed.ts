import type { TLBinding, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { type CardShape, isCard } from './record.ts'

interface Records {
  get(id: TLShapeId): TLRecord | undefined
  /** The bindings from or to the shape. */
  bindingsOf(id: TLShapeId): TLBinding[]
}

/** The table that has an arrow to a card. Of several, every tab and the server choose the same one. */
export function feedOf(card: TLShapeId, records: Records): CardShape | undefined {
  return records
    .bindingsOf(card)
    .filter(({ props }) => props.terminal === 'end')
    .flatMap(({ fromId }) => records.bindingsOf(fromId).filter(({ props }) => props.terminal === 'start'))
    .map(({ toId }) => records.get(toId))
    .filter(isCard)
    .filter(({ type }) => type === 'table')
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))[0]
}
