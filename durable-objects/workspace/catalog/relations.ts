import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { Relation } from '../../../protocol/operations/relations.ts'
import { Problem } from '../../../protocol/problem.ts'
import { isInScope } from '../../../protocol/scope.ts'
import { quote, some } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import { inScope, scopeOf } from '../scope-sql.ts'
import { boardsForTarget, type Item, itemAt, placeOf, shapesCalled, type CatalogCaller } from './items.ts'
import { requireKind } from './kinds.ts'

export type RelationRow = {
  board: string
  record: string
  target: string
  by: Relation['by']
  alias: string | null
  start: string | null
  to_board: string | null
  to_record: string | null
  card: string | null
  kind: string | null
  reason: string | null
  is_changed: number
}

/** An SQL condition: a change to the relation's target flags its start. */
export const FLAGS = 'kind IN (SELECT name FROM kinds WHERE flags)'

/** A relation with the items at its ends. It has an `end` only if that was found. */
export interface Edge {
  relation: Relation
  start: Item
  end?: Item
}

/** A shape that its board has looked up and just reported to the index. */
export interface Found {
  record: string
  ends?: [string | null, string | null]
}

/**
 * Resolves a link's target. A link to a board outside the caller's scope is resolved within the scope, so it
 * reveals nothing.
 */
function endOf(
  sql: Sql,
  { scope }: CatalogCaller,
  row: RelationRow,
): { status: Relation['status']; item?: Item } {
  const bound = row.to_board ? itemAt(sql, scope, row.to_board, '') : undefined
  const { boards, card } = bound
    ? { boards: [bound], card: row.card }
    : boardsForTarget(sql, scope, row.target, row.board)
  const [board, twin] = boards
  if (!board || twin) return { status: twin ? 'ambiguous' : 'missing' }
  if (board.trashedAt && board.board !== row.board) return { status: 'trashed', item: board }
  if (!card && row.by !== 'arrow') return { status: 'found', item: board }
  const shape = bound && row.to_record ? itemAt(sql, scope, board.board, row.to_record) : undefined
  const shapes = shape ? [shape] : card ? shapesCalled(sql, board.board, card) : []
  return shapes.length === 1
    ? { status: 'found', item: shapes[0] }
    : { status: shapes.length > 1 ? 'ambiguous' : 'missing', item: board }
}

/** The matching relations whose start the caller may see. The parameters of `where` start at ?2. */
export function edgesWhere(
  sql: Sql,
  caller: CatalogCaller,
  where: string,
  ...bindings: (string | number)[]
): Edge[] {
  const { scope, origin } = caller
  const rows = sql.all<RelationRow & { flags: number | null }>(
    `SELECT *, ${FLAGS} AS flags FROM relations WHERE ${inScope('board')} AND ${where}`,
    ...[scopeOf(scope), ...bindings],
  )
  return rows.flatMap((row) => {
    const holder = itemAt(sql, scope, row.board, row.record)
    const start = row.start === row.record ? holder : row.start && itemAt(sql, scope, row.board, row.start)
    if (!holder || !start || (start.trashedAt && start.board !== caller.board)) return []
    const { status, item } = endOf(sql, caller, row)
    // Hide a broken connection from guests: its target is in no shape's text, and may be a deleted card's
    // title.
    if (caller.actor.guest && row.by === 'connection' && status !== 'found') return []
    // The trash stores no flag, so that restoring the board is all it takes to clear it.
    const isNewlyTrashed =
      status === 'trashed' && row.flags === 1 && Date.parse(item!.trashedAt!) > (start.validatedAt ?? 0)
    const relation: Relation = {
      ...{
        by: row.by,
        shape: holder.name,
        record: row.record,
        target: row.target || undefined,
        alias: row.alias ?? undefined,
      },
      ...{
        status,
        from: placeOf(origin, start),
        to: item && placeOf(origin, item),
        kind: row.kind ?? undefined,
        reason: row.reason ?? undefined,
      },
      changed: isNewlyTrashed || (row.is_changed === 1 && isInScope(scope, row.to_board ?? '')),
    }
    return { relation, start, end: status === 'found' ? item : undefined }
  })
}

export const backlinksOf = (sql: Sql, caller: CatalogCaller): Relation[] =>
  edgesWhere(sql, caller, 'to_board = ?2 AND board != ?2 LIMIT 1000', caller.board).map(
    ({ relation }) => relation,
  )

export const listRelations = (sql: Sql, _input: object, caller: CatalogCaller): Output<'listRelations'> => ({
  relations: edgesWhere(sql, caller, 'board = ? ORDER BY rowid', caller.board).map(
    ({ relation }) => relation,
  ),
  backlinks: backlinksOf(sql, caller),
})

/** The one board or shape that `Board` or `Board#Card` means to this caller. */
export function requireTarget(
  sql: Sql,
  { scope, board }: CatalogCaller,
  target: string,
  field: string,
): { item: Item; card?: string } {
  const { boards, card } = boardsForTarget(sql, scope, target, board)
  const found = boards.length === 1 && card ? shapesCalled(sql, boards[0]!.board, card) : boards
  if (found.length === 1) return { item: found[0]!, card }
  const ids = found.map((item) => (item.record ? `${item.board}#${item.name}` : item.board))
  if (found.length > 1)
    throw new Problem(
      'ambiguous',
      `${quote(target)} could be any of these: ${some(ids, 10)}. Use an id.`,
      field,
    )
  throw new Problem(
    'not_found',
    `there is no ${boards.length > 0 ? 'card' : 'board'} ${quote(target)}. search finds ids.`,
    field,
  )
}

/** How a shape's link or connection to a place is written, if it has one. */
export const targetTo = (
  sql: Sql,
  ...key: [board: string, record: string, toBoard: string, toRecord: string]
): string | undefined =>
  sql.values<string>(
    "SELECT target FROM relations WHERE board = ? AND record = ? AND to_board = ? AND to_record = ? AND by != 'arrow'",
    ...key,
  )[0]

const bare = (target: string): string => target.replace(/^\[\[(.*?)(\|.*)?]]$/, '$1').trim()

/** Binds a link that is ambiguous only for those who can see a private board of the same title. */
function bindInScope(sql: Sql, caller: CatalogCaller, row: RelationRow): void {
  if (row.to_board || caller.scope.only) return
  const { status, item } = endOf(sql, caller, row)
  if (status !== 'found') return
  sql.exec(
    "UPDATE relations SET to_board = ?, to_record = ?, card = nullif(?, '') WHERE board = ? AND record = ? AND target = ?",
    ...[item!.board, item!.record, item!.name, row.board, row.record, row.target],
  )
}

/** Finds the shape's existing link or connection to this place, or adds a connection. Returns its stored target. */
function connect(sql: Sql, caller: CatalogCaller, record: string, target: string): string {
  const { board } = caller
  const own = sql.all<RelationRow>('SELECT * FROM relations WHERE board = ? AND record = ?', board, record)
  const written = own.find((row) => row.target === target)
  if (written) {
    bindInScope(sql, caller, written)
    return target
  }
  const { item, card = null } = requireTarget(sql, caller, target, 'to')
  const same = targetTo(sql, board, record, item.board, item.record)
  if (same) return same
  if (own.filter(({ by }) => by === 'connection').length >= LIMITS.shapeLinks)
    throw new Problem('too_large', `a shape has ${LIMITS.shapeLinks} connections at most.`, 'shape')
  sql.exec(
    "INSERT INTO relations (board, record, target, by, start, to_board, to_record, card) VALUES (?1, ?2, ?3, 'connection', ?2, ?4, ?5, ?6)",
    ...[board, record, target, item.board, item.record, card],
  )
  return target
}

export function relate(
  sql: Sql,
  { to, kind, reason, record, ends }: Input<'relate'> & Found,
  caller: CatalogCaller,
): Relation {
  const { board } = caller
  const name = kind && requireKind(sql, kind, 'kind').name
  if (!to && !ends) throw new Problem('bad_input', 'missing. Only an arrow has its own end.', 'to')
  if (!to && ends!.includes(null)) throw new Problem('bad_input', 'the arrow must join two shapes.', 'shape')
  if (!to)
    sql.exec(
      "INSERT OR IGNORE INTO relations (board, record, target, by, start, to_board, to_record) VALUES (?1, ?2, '', 'arrow', ?3, ?1, ?4)",
      ...[board, record, ...ends!],
    )
  const key = [board, record, to ? connect(sql, caller, record, bare(to)) : '']
  sql.exec(
    `UPDATE relations SET is_changed = is_changed AND coalesce(?4, kind) IN (SELECT name FROM kinds WHERE flags),
       kind = coalesce(?4, kind), reason = nullif(coalesce(?5, reason), '') WHERE board = ?1 AND record = ?2 AND target = ?3`,
    ...[...key, name, reason],
  )
  return edgesWhere(sql, caller, 'board = ? AND record = ? AND target = ?', ...key)[0]!.relation
}

export function unrelate(
  sql: Sql,
  { to = '', record }: Input<'unrelate'> & Found,
  caller: CatalogCaller,
): Output<'unrelate'> {
  const { board, scope } = caller
  const target = bare(to)
  if (clearRelation(sql, board, record, target)) return { removed: true }
  // The place may have been renamed since the relation was written.
  const { boards, card } = boardsForTarget(sql, scope, target, board)
  const [place, twin] = boards.length === 1 && card ? shapesCalled(sql, boards[0]!.board, card) : boards
  const written = place && !twin ? targetTo(sql, board, record, place.board, place.record) : undefined
  return { removed: written !== undefined && clearRelation(sql, board, record, written) }
}

/** Removes a relation, or for a link in a text only its kind and reason. Returns whether there was one. */
export function clearRelation(sql: Sql, ...key: [board: string, record: string, target: string]): boolean {
  const where = 'WHERE board = ? AND record = ? AND target = ?'
  const { rowsWritten } = sql.exec(
    `UPDATE relations SET kind = NULL, reason = NULL, is_changed = 0 ${where}`,
    ...key,
  )
  sql.exec(`DELETE FROM relations ${where} AND by != 'text'`, ...key)
  return rowsWritten > 0
}
