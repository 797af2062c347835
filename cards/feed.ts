import type { TLBinding, TLRecord, TLShapeId } from '@tldraw/tlschema'
import { LIMITS } from '../protocol/limits.ts'
import { chosenNameOf } from '../protocol/shape-names.ts'
import { type CardProps, type CardShape, isCard } from './record.ts'

interface Records {
  get(id: TLShapeId): TLRecord | undefined
  /** The bindings from or to the shape. */
  bindingsOf(id: TLShapeId): TLBinding[]
}

/** The tables at the other end of the arrows whose `ends` are on a card, in an order that every tab and the server share. */
function tablesAround(card: TLShapeId, records: Records, ends: string[]): CardShape[] {
  const others = records
    .bindingsOf(card)
    .filter(({ props }) => ends.includes(props.terminal))
    .flatMap(({ fromId, props }) =>
      records.bindingsOf(fromId).filter((other) => other.props.terminal !== props.terminal),
    )
  return Array.from(new Set(others.map(({ toId }) => toId)), (id) => records.get(id))
    .filter(isCard)
    .filter(({ type }) => type === 'table')
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
}

/** The table that has an arrow to a chart. */
export const feedOf = (card: TLShapeId, records: Records): CardShape | undefined =>
  tablesAround(card, records, ['end'])[0]

/** The tables that an app reads, each by its id or, if a person drew it, its title. An arrow may point either way. */
export const tablesOfApp = (card: TLShapeId, records: Records): [string, CardProps][] =>
  tablesAround(card, records, ['start', 'end'])
    .slice(0, LIMITS.appTables)
    .map(({ id, props }, i) => [chosenNameOf(id) ?? (props.title || `table${i + 1}`), props])
