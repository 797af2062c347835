import type { Actor } from '../../../protocol/actor.ts'
import type { Place } from '../../../protocol/operations/library.ts'
import type { Scope } from '../../../protocol/scope.ts'
import { clip, some } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import { inScope, scopeOf } from '../scope-sql.ts'
import { wordsOf } from '../../../protocol/words.ts'

/** Queries on the indexed boards and shapes, limited to what the caller may see. */

export interface CatalogCaller {
  actor: Actor
  origin: string
  scope: Scope
  /** The id of the board that the call is about. */
  board: string
}

/** The kinds of item that only search finds. */
export type EntryKind = 'page' | 'comment'

export type Item = {
  board: string
  title: string
  /** When its board was put in the trash. */
  trashedAt: string | null
  record: string
  /** A shape's short id. Other items have none. */
  name: string
  kind: 'board' | 'card' | 'shape' | 'arrow' | EntryKind
  label: string
  summary: string
  editedAt: number
  readAt: number | null
  validatedAt: number | null
  dueAt: number | null
  retiredAt: number | null
  link: string | null
  /** Its link, if the code there has changed since it was validated. */
  changedCode: string | null
}

export const ITEM = `items.board, boards.title, boards.trashed_at AS trashedAt, items.record, items.name, items.kind, label, summary,
  edited_at AS editedAt, read_at AS readAt, validated_at AS validatedAt, due_at AS dueAt, retired_at AS retiredAt,
  link, iif(is_code_changed, link, NULL) AS changedCode`
/** An SQL condition that takes the scope as ?1. */
const IS_SEEN = `NOT is_gone AND ${inScope('items.board')}`
export const IS_LIVE = `${IS_SEEN} AND boards.trashed_at IS NULL`
export const JOIN_BOARD = 'CROSS JOIN boards ON boards.id = items.board'

/** The parameters of `where` start at ?2. */
export const itemsWhere = (sql: Sql, scope: Scope, where: string, ...bindings: (string | number)[]): Item[] =>
  sql.all<Item>(`SELECT ${ITEM} FROM items ${JOIN_BOARD} WHERE ${where}`, scopeOf(scope), ...bindings)

/** Finds an item even if its board is in the trash. */
export const itemAt = (sql: Sql, scope: Scope, board: string, record: string): Item | undefined =>
  itemsWhere(sql, scope, `${IS_SEEN} AND items.board = ?2 AND record = ?3`, board, record)[0]

export const placeOf = (
  origin: string,
  { board, title, record, name, kind, label, retiredAt }: Item,
): Place => ({
  board,
  title,
  ...(name && { shape: name }),
  ...(record && { label }),
  url: `${origin}/b/${board}${record && `?${name ? 'shape' : kind}=${encodeURIComponent(record)}`}`,
  retired: retiredAt ? true : undefined,
})

/** Finds items by label: exact matches, or else ignoring case and accents. `where` narrows it, with `within` as ?4. */
function called(sql: Sql, scope: Scope, name: string, where: string, within: string): Item[] {
  const key = wordsOf(name)
  const found = itemsWhere(
    sql,
    scope,
    `${IS_LIVE} AND ${where} AND (label = ?2 OR ?3 != '') AND key = ?3 LIMIT 20`,
    name,
    key,
    within,
  )
  const exact = found.filter(({ label }) => label === name)
  return exact.length > 0 ? exact : found
}

function boardsCalled(sql: Sql, scope: Scope, name: string): Item[] {
  const own = itemAt(sql, scope, name, '')
  return own ? [own] : called(sql, scope, name, "record = '' AND ?4 = ''", '')
}

export function shapesCalled(sql: Sql, board: string, name: string): Item[] {
  const own = itemsWhere(
    sql,
    {},
    `${IS_SEEN} AND items.board = ?2 AND items.name != '' AND ?3 IN (items.name, record)`,
    board,
    name,
  )
  if (own.length > 0) return own
  const found = called(sql, {}, name, "items.board = ?4 AND items.kind IN ('card', 'shape')", board)
  if (found.length === 0)
    return itemsWhere(
      sql,
      {},
      `${IS_SEEN} AND items.board = ?2 AND items.name = ?3 COLLATE NOCASE`,
      board,
      name,
    )
  const cards = found.filter(({ kind }) => kind === 'card')
  return cards.length > 0 ? cards : found
}

/** The boards that `Board` or `Board#Card` could mean. A title may itself have a # in it, and `#Card` is on the board `here`. */
export function boardsForTarget(
  sql: Sql,
  scope: Scope,
  target: string,
  here: string,
): { boards: Item[]; card?: string } {
  const cuts = [...target.matchAll(/#/g)].map(({ index }) => index).toReversed()
  const whole = boardsCalled(sql, scope, target).filter(
    ({ label }) => cuts.length === 0 || label.includes('#'),
  )
  if (whole.length > 0) return { boards: whole }
  for (const cut of cuts.slice(0, 5)) {
    const boards = boardsCalled(sql, scope, target.slice(0, cut).trim() || here)
    if (boards.length > 0) return { boards, card: target.slice(cut + 1).trim() || undefined }
  }
  return { boards: [] }
}

/** A board's README line, or else the start of what is on it. */
export function summaryOf(sql: Sql, { board, record, summary }: Item): string {
  if (record || summary) return summary
  const where = `${IS_SEEN} AND items.board = ?2 AND items.kind IN ('card', 'shape') AND label != '' AND retired_at IS NULL ORDER BY items.n LIMIT 8`
  return some(
    itemsWhere(sql, {}, where, board).map(({ label }) => clip(label, 40)),
    8,
  )
}
