import type { Input, Output } from '../../../protocol/operations.ts'
import type { Sql } from '../../sql.ts'
import { inScope } from '../scope-sql.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import { REFRESH_HOURS, sourceOf } from '../../../protocol/operations/relations.ts'
import { updateDueDates } from './folders.ts'
import { IS_LIVE, type Item, itemAt, itemsWhere, placeOf, type CatalogCaller } from './items.ts'
import { type Edge, edgesWhere, FLAGS, type Found, requireTarget } from './relations.ts'

/** What is due for review, and why. Only a person's review resets a card's validation date. */

const LISTED = 20
const COUNTED = 1000
const SHOWN_LENGTH = 2000
const TRACED = { depth: 8, steps: 200 }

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

/** Whether, at the time ?2, an agent has been asked to refresh an item and still has time to. */
const IS_WITH_AGENT = `(asked_at IS NOT NULL AND asked_of IS NOT NULL AND asked_at > ?2 - ${REFRESH_HOURS * 3_600_000})`
/** A request that no agent was there for goes to one that comes soon. */
const IS_WAITING = `asked_at IS NOT NULL AND retired_at IS NULL
  AND (${IS_WITH_AGENT} OR asked_at > ?2 - ${LIMITS.broadcastMinutes * 60_000})`

/** What is due: first what its sources have flagged, then what its code has, then what is past its time. */
function dueItems(sql: Sql, caller: CatalogCaller, now: number): Item[] {
  const isSetAside = `EXISTS (SELECT 1 FROM items WHERE items.board = relations.board AND items.record = start
    AND (retired_at IS NOT NULL OR ${IS_WITH_AGENT}))`
  const flagged = [
    'is_changed',
    `to_board IN (SELECT id FROM boards WHERE trashed_at IS NOT NULL) AND ${FLAGS}`,
  ]
    .flatMap((why) =>
      edgesWhere(
        sql,
        caller,
        `${why} AND ${inScope("coalesce(to_board, '')")} AND NOT ${isSetAside} LIMIT ${COUNTED}`,
        now,
      ),
    )
    .flatMap(({ relation, start }) => (relation.changed ? start : []))
  const others = ['link IS NOT NULL AND is_code_changed', 'due_at <= ?2 ORDER BY due_at'].flatMap((why) =>
    itemsWhere(
      sql,
      caller.scope,
      `${IS_LIVE} AND retired_at IS NULL AND NOT ${IS_WITH_AGENT} AND ${why} LIMIT ${COUNTED}`,
      now,
    ),
  )
  return [...new Map([...flagged, ...others].map((item) => [keyOf(item), item])).values()].slice(0, COUNTED)
}

function cardOf(
  sql: Sql,
  caller: CatalogCaller,
  item: Item,
  now: number,
): Output<'listReviews'>['cards'][number] {
  const { board, record, changedCode, dueAt } = item
  const { text, askedAt, asked } = sql.one<{ text: string; askedAt: number | null; asked: string | null }>(
    'SELECT substr(text, 1, ?) AS text, asked_at AS askedAt, asked_of AS asked FROM items WHERE board = ? AND record = ?',
    ...[SHOWN_LENGTH, board, record],
  )
  const flags = edgesWhere(sql, caller, 'board = ? AND start = ?', board, record)
    .map(({ relation }) => relation)
    .filter(({ changed }) => changed)
  return {
    ...withClocks(caller.origin, item),
    text,
    code: changedCode ?? undefined,
    changed: flags.flatMap(({ to }) => to ?? []),
    sources: flags.map(sourceOf),
    aged: dueAt !== null && dueAt <= now,
    askedAt: timeOf(askedAt),
    asked: (askedAt && asked) || undefined,
  }
}

export function listReviews(
  sql: Sql,
  { limit = LISTED, retired, waiting }: Input<'listReviews'>,
  caller: CatalogCaller,
): Output<'listReviews'> {
  const { scope } = caller
  const now = Date.now()
  const due = dueItems(sql, caller, now)
  const asked = itemsWhere(sql, scope, `${IS_LIVE} AND ${IS_WAITING} ORDER BY asked_at LIMIT ${COUNTED}`, now)
  const listed = retired
    ? itemsWhere(sql, scope, `${IS_LIVE} AND retired_at IS NOT NULL ORDER BY retired_at DESC LIMIT ?2`, limit)
    : (waiting ? asked : due).slice(0, limit)
  return {
    due: due.length,
    waiting: asked.length,
    boards: Array.from(
      Map.groupBy(due, ({ board }) => board),
      ([board, { length }]) => ({ board, due: length }),
    ),
    cards: listed.map((item) => cardOf(sql, caller, item, now)),
  }
}

/** For a refresh, `to` is the agent that was asked, if there was one. */
export function review(
  sql: Sql,
  { outcome, record, to }: Input<'review'> & Found,
  { board, scope, origin }: CatalogCaller,
): Output<'review'> {
  const change = {
    correct: 'validated_at = ?1, asked_at = NULL',
    refresh: 'asked_at = ?1',
    retire: 'retired_at = ?1',
    restore: 'retired_at = NULL, asked_at = NULL',
  }[outcome]
  sql.exec(
    `UPDATE items SET ${change}, asked_of = ?2 WHERE board = ?3 AND record = ?4`,
    Date.now(),
    to,
    board,
    record,
  )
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
      `to_board = ?2 AND (to_record = ?3 OR (to_record = '' AND board != ?2)) AND ${FLAGS}`,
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
