import type { TLBinding, TLRecord, TLShape, TLShapeId } from '@tldraw/tlschema'
import { typeOf } from '../../../../canvas/outline/entry-fields.ts'
import { textOf } from '../../../../canvas/scene/changes.ts'
import { toPage } from '../../../../canvas/scene/to-page.ts'
import type { Changes } from '../../../../canvas/schema.ts'
import { isCard } from '../../../../cards/record.ts'
import type { Difference, ShapeState, Tally } from '../../../../protocol/operations/history.ts'
import { describeTextChange } from '../../../../protocol/text-changes.ts'
import { clip, quote, some } from '../../../../protocol/wording.ts'
import type { HistoryDeps } from './deps.ts'
import { aspectsBetween } from './revert-fields.ts'

/** A shape before and after, for receipts and for comparing snapshots. */

/** The board at one moment. */
export interface BoardState {
  get(id: string): TLRecord | undefined
  /** Those of an arrow's bindings that are known. */
  endsOf(id: TLShapeId): TLBinding[]
}

const TEXT_SHOWN = 200
/** The aspects that a state shows, and that a summary therefore need not name. */
const SHOWN = ['type', 'geo', 'title', 'text', 'place', 'size', 'color']

function fateIn(changes: Changes, id: TLShapeId): Difference['fate'] {
  const change = changes.get(id)
  return change && !change.after ? 'removed' : change && !change.before ? 'made' : 'changed'
}

export function tallyOf(changes: Changes, ids: TLShapeId[]): Tally {
  const tally = { made: 0, changed: 0, removed: 0 }
  for (const id of ids) tally[fateIn(changes, id)]++
  return tally
}

export async function differenceOf(
  { shapes, texts }: Pick<HistoryDeps, 'shapes' | 'texts'>,
  record: TLShapeId,
  [earlier, later]: [BoardState, BoardState],
): Promise<Difference> {
  const nameOf = (id: TLShapeId): string => shapes.nameOf(id)
  const [old, current] = [earlier.get(record), later.get(record)] as (TLShape | undefined)[]
  const before = old && stateOf(old, earlier, nameOf)
  const after = current && stateOf(current, later, nameOf)
  const link = { id: nameOf(record), record, before, after }
  if (before && after) {
    const titleOf = (shape: TLShape): string => (isCard(shape) ? shape.props.title : '')
    const words = {
      title: describeTextChange(titleOf(old), titleOf(current)),
      text: await texts.changeBetween(old, current),
    }
    return { ...link, fate: 'changed', summary: contrast(before, after, words, aspectsBetween(old, current)) }
  }
  const state = after ?? before
  const summary = state ? [state.type, state.text && quote(state.text, 60)].filter(Boolean).join(' ') : ''
  return { ...link, fate: after ? 'made' : 'removed', summary }
}

function stateOf(shape: TLShape, moment: BoardState, nameOf: (id: TLShapeId) => string): ShapeState {
  const props = shape.props as { w?: number; h?: number; growY?: number; color?: string }
  const state = { type: typeOf(shape), text: clip(textOf(shape), TEXT_SHOWN), color: props.color }
  if (shape.type === 'arrow') {
    const ends = new Map(moment.endsOf(shape.id).map((end) => [end.props.terminal, nameOf(end.toId)]))
    return { ...state, from: ends.get('start'), to: ends.get('end') }
  }
  const { x, y } = toPage(shape, (id) => moment.get(id))({ x: 0, y: 0 })
  const parent = moment.get(shape.parentId)
  return {
    ...state,
    x: Math.round(x) + 0,
    y: Math.round(y) + 0,
    w: props.w && Math.round(props.w),
    h: props.h && Math.round(props.h + (props.growY ?? 0)),
    in: parent?.typeName === 'shape' ? nameOf(parent.id) : undefined,
  }
}

const FACETS: Record<string, (state: ShapeState) => string | undefined> = {
  type: ({ type }) => type,

  place: ({ x, y }) => (x === undefined ? undefined : `${x},${y}`),
  size: ({ w, h }) => (w === undefined ? undefined : [w, h].filter(Boolean).join('x')),
  in: (state) => state.in,
  color: ({ color }) => color,
  from: ({ from }) => from,
  to: ({ to }) => to,
}

/** `text "DB" → "Orders", place 0,0 → 40,0, fill` */
function contrast(
  before: ShapeState,
  after: ShapeState,
  words: Record<string, string | undefined>,
  aspects: string[],
): string {
  const shown = [
    ...Object.entries(words).flatMap(([facet, change]) => (change ? `${facet} ${change}` : [])),
    ...Object.entries(FACETS)
      .filter(([, read]) => read(before) !== read(after))
      .map(([facet, read]) => `${facet} ${read(before) ?? 'none'} → ${read(after) ?? 'none'}`),
  ]
  const others = aspects
    .filter((aspect) => shown.length === 0 || !SHOWN.includes(aspect))
    .map((aspect) => (aspect.startsWith('meta.') ? 'metadata' : aspect))
  return some([...shown, ...new Set(others)], 8) || (after.type === 'arrow' ? 'route' : 'order')
}
