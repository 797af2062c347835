import type { Input, Output } from '../../../protocol/operations.ts'
import type { Sql } from '../../sql.ts'
import { updateDueDates } from './folders.ts'
import { IS_LIVE, type Item, itemAt, itemsWhere, placeOf, type CatalogCaller } from './items.ts'
import { type Edge, edgesWhere, type Found, requireTarget } from './relations.ts'

/** What is due for review, and why. Only a person's review resets a card's validation date. */

const LISTED = 20
const COUNTED = 1000
const SHOWN_LENGTH = 2000
const TRACED = { depth: 8, steps: 200 }
const FLAGS = 'kind IN (SELECT name FROM kinds WHERE flags)'

const keyOf = ({ board, record }: Item): string => `${board} ${record}`
const timeOf = (at: number | null): string | undefined => (at ? new Date(at).toISOString() : undefined)

const withClocks = (origin: string, item: Item): Omit<Output<'review'>, 'asked'> => ({
  ...placeOf(origin, item),
  ...{
    readAt: timeOf(item.readAt),
    editedAt: timeOf(item.editedAt),
    validatedAt: timeOf(item.validatedAt),
    dueAt: timeOf(item.dueAt),
  },
})

export function listReviews(
  sql: Sql,
  { limit = LISTED, retired }: Input<'listReviews'>,
  caller: CatalogCaller,
): Output<'listReviews'> {
  const { scope, origin } = caller
  const isWaiting = `NOT EXISTS (SELECT 1 FROM items WHERE items.board = relations.board AND items.record = start AND coalesce(asked_at, retired_at))`
  const flags = edgesWhere(sql, caller, `is_changed AND ${isWaiting} LIMIT ${COUNTED}`).filter(
    ({ relation }) => relation.changed,
  )
  const flagged = Map.groupBy(flags, ({ start }) => keyOf(start))
  const late = itemsWhere(
    sql,
    scope,
    `${IS_LIVE} AND due_at <= ?2 AND retired_at IS NULL AND asked_at IS NULL ORDER BY due_at LIMIT ${COUNTED}`,
    Date.now(),
  )
  const drifted = itemsWhere(
    sql,
    scope,
    `${IS_LIVE} AND link IS NOT NULL AND is_code_changed AND retired_at IS NULL AND asked_at IS NULL LIMIT ${COUNTED}`,
  )
  const reasons = [...[...flagged.values()].map(([first]) => first!.start), ...drifted, ...late]
  const due = [...new Map(reasons.map((item) => [keyOf(item), item])).values()]
  const listed = retired
    ? itemsWhere(sql, scope, `${IS_LIVE} AND retired_at IS NOT NULL ORDER BY retired_at DESC LIMIT ?2`, limit)
    : due.slice(0, limit)
  return {
    due: Math.min(due.length, COUNTED),
    cards: listed.map((item) => ({
      ...withClocks(origin, item),
      ...sql.one<{ text: string }>(
        'SELECT substr(text, 1, ?) AS text FROM items WHERE board = ? AND record = ?',
        SHOWN_LENGTH,
        item.board,
        item.record,
      ),
      code: item.changedCode ?? undefined,
      changed: flagged.get(keyOf(item))?.flatMap(({ relation }) => relation.to ?? []) ?? [],
    })),
  }
}

export function review(
  sql: Sql,
  { outcome, record }: Input<'review'> & Found,
  { board, scope, origin }: CatalogCaller,
): Output<'review'> {
  const change = {
    correct: 'validated_at = ?1, asked_at = NULL',
    refresh: 'asked_at = ?1',
    retire: 'retired_at = ?1',
    restore: 'retired_at = nullif(?1, ?1)',
  }[outcome]
  sql.exec(`UPDATE items SET ${change} WHERE board = ?2 AND record = ?3`, Date.now(), board, record)
  if (outcome === 'correct')
    sql.exec('UPDATE relations SET is_changed = 0 WHERE board = ? AND start = ?', board, record)
  updateDueDates(sql, board)
  return withClocks(origin, itemAt(sql, scope, board, record)!)
}

/** Walks relations breadth first, visiting each item once. */
function follow(
  from: Item,
  edgesAt: (item: Item) => Edge[],
  side: 'start' | 'end',
): Output<'trace'>['impact'] {
  const reached = new Map([[keyOf(from), { item: from, depth: 1 }]])
  const steps: Output<'trace'>['impact'] = []
  for (const { item, depth } of reached.values()) {
    if (depth > TRACED.depth || steps.length >= TRACED.steps) break
    for (const { relation, [side]: next } of edgesAt(item)) {
      if (next && reached.has(keyOf(next))) continue
      steps.push({ ...relation, depth })
      if (next) reached.set(keyOf(next), { item: next, depth: depth + 1 })
    }
  }
  return steps.slice(0, TRACED.steps)
}

export function trace(sql: Sql, { shape }: Input<'trace'>, caller: CatalogCaller): Output<'trace'> {
  const { item } = requireTarget(sql, caller, `${caller.board}#${shape}`, 'shape')
  const under = ({ board, record }: Item): Edge[] =>
    edgesWhere(sql, caller, `board = ? AND start = ? AND ${FLAGS}`, board, record)
  const over = ({ board, record }: Item): Edge[] =>
    edgesWhere(
      sql,
      caller,
      `to_board = ?1 AND (to_record = ?2 OR (to_record = '' AND board != ?1)) AND ${FLAGS}`,
      board,
      record,
    )
  return {
    ...withClocks(caller.origin, item),
    evidence: follow(item, under, 'end'),
    impact: follow(item, over, 'start'),
    mentions: edgesWhere(
      sql,
      caller,
      `to_board = ? AND to_record = ? AND NOT coalesce(${FLAGS}, 0) LIMIT ${TRACED.steps}`,
      item.board,
      item.record,
    ).map(({ relation }) => relation),
  }
}
