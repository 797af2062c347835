import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { BoardSummary } from '../../../protocol/operations/boards.ts'
import type { LibraryEntry } from '../../../protocol/operations/library.ts'
import { Problem } from '../../../protocol/problem.ts'
import type { Sql } from '../../sql.ts'
import { changePrivacy, MAKER } from '../board-privacy.ts'
import { BOARD_COLUMNS, startOf } from '../library.ts'
import { inScope, scopeOf } from '../scope-sql.ts'
import { resolveBoardLinks } from './resolve-links.ts'
import { allFolders, updateDueDates, requireFolder, spotIn } from './folders.ts'
import { indexBoard } from './intake.ts'
import { itemAt, placeOf, summaryOf, type CatalogCaller } from './items.ts'
import { backlinksOf } from './relations.ts'

/** Browsing and filing boards. A caller who is limited to some boards is shown no folders. */

type Row = BoardSummary & {
  n: number
  folder: string
  readme: string
  pinned: number
  trashedAt: string | null
  source: string | null
  spot: string | null
  thumbnail: string | null
  isPrivate: number
  maker: string
  members: string
}

const COLUMNS = `n, ${BOARD_COLUMNS}, folder, readme, pinned, trashed_at AS trashedAt, source, spot, thumbnail,
  is_private AS isPrivate, ${MAKER} AS maker, members`
const PAGE_SIZE = 30
const MOST_BACKLINKS = 20

const entryOf = (
  { origin, scope }: CatalogCaller,
  { n: _n, source: _source, isPrivate, maker, members, ...row }: Row,
): LibraryEntry => ({
  ...row,
  url: `${origin}/b/${row.id}`,
  folder: scope.only ? '' : row.folder,
  pinned: row.pinned === 1 && !row.trashedAt,
  private: isPrivate === 1,
  ...(!scope.only && { maker, members: JSON.parse(members) as string[] }),
  trashedAt: row.trashedAt ?? undefined,
  thumbnail: row.thumbnail ? `/api/boards/${row.id}/thumbnail?v=${row.thumbnail}` : undefined,
  spot: scope.only ? undefined : spotIn(row.spot),
})

const rowOf = (sql: Sql, id: string): Row => sql.one<Row>(`SELECT ${COLUMNS} FROM boards WHERE id = ?`, id)

export function browse(
  sql: Sql,
  { folder, only, cursor, limit = PAGE_SIZE }: Input<'browse'>,
  caller: CatalogCaller,
): Output<'browse'> {
  const { scope } = caller
  const folders = scope.only ? [] : allFolders(sql)
  const within = folder === undefined ? null : requireFolder(folders, folder, 'folder')
  const conditions = [
    `NOT deleted AND n <= ?3 AND trashed_at IS ${only === 'trashed' ? 'NOT' : ''} NULL`,
    inScope('id'),
    !scope.only && within !== null && 'folder = ?2',
    only === 'pinned' && 'pinned',
  ]
  const rows = sql.all<Row>(
    `SELECT ${COLUMNS} FROM boards WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY n DESC LIMIT ?4`,
    ...[scopeOf(scope), within, startOf(cursor), limit + 1],
  )
  return {
    boards: rows.slice(0, limit).map((row) => entryOf(caller, row)),
    folders,
    cursor: rows[limit]?.n.toString(),
  }
}

export function describeBoard(sql: Sql, _input: object, caller: CatalogCaller): Output<'describeBoard'> {
  const { board, scope, origin } = caller
  const row = rowOf(sql, board)
  const source = row.source && itemAt(sql, scope, row.source, '')
  const cards = "SELECT count(*) AS cards FROM items WHERE board = ? AND kind = 'card' AND NOT is_gone"
  return {
    ...entryOf(caller, row),
    ...sql.one<{ cards: number }>(cards, board),
    policy: caller.actor.guest
      ? undefined
      : sql.value<string>('SELECT policy FROM boards WHERE id = ?', board),
    summary: summaryOf(sql, itemAt(sql, scope, board, '')!),
    source: source ? placeOf(origin, source) : undefined,
    backlinks: backlinksOf(sql, caller)
      .slice(0, MOST_BACKLINKS)
      .map(({ from }) => from),
  }
}

export function thumbnail(sql: Sql, _input: object, { board }: CatalogCaller): Output<'thumbnail'> {
  const [row] = sql.exec<{ svg: ArrayBuffer }>('SELECT svg FROM thumbnails WHERE board = ?', board)
  const bytes = new Uint8Array(
    row?.svg ?? new TextEncoder().encode('<svg xmlns="http://www.w3.org/2000/svg"/>'),
  )
  return { name: `${board}.svg`, type: 'image/svg+xml', bytes, caption: '' }
}

export function fileBoard(sql: Sql, change: Input<'fileBoard'>, caller: CatalogCaller): LibraryEntry {
  const { board } = caller
  if (change.private !== undefined || change.members) changePrivacy(sql, board, caller.actor, change)
  const before = rowOf(sql, board)
  const folder = requireFolder(allFolders(sql), change.folder ?? before.folder, 'folder')
  const { readme = before.readme, pinned = before.pinned === 1, trashed = before.trashedAt !== null } = change
  const spot = change.spot ? JSON.stringify(change.spot) : folder === before.folder ? before.spot : null
  const trashedAt = trashed ? (before.trashedAt ?? new Date().toISOString()) : null
  sql.exec(
    'UPDATE boards SET folder = ?, readme = ?, pinned = ?, trashed_at = ?, spot = ? WHERE id = ?',
    ...[folder, readme, pinned, trashedAt, spot, board],
  )
  if (
    sql.value<number>('SELECT count(*) FROM boards WHERE pinned AND trashed_at IS NULL') > LIMITS.pinnedBoards
  ) {
    if (change.pinned)
      throw new Problem('too_large', `${LIMITS.pinnedBoards} boards are pinned already. Unpin one.`, 'pinned')
    // It has come back from the trash, and its place among the pins has been taken.
    sql.exec('UPDATE boards SET pinned = 0 WHERE id = ?', board)
  }
  indexBoard(sql, board)
  if (change.trashed !== undefined) resolveBoardLinks(sql)
  if (folder !== before.folder) updateDueDates(sql, board)
  return entryOf(caller, rowOf(sql, board))
}
