import { noSuchBoard } from '../../protocol/board-id.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { idsOf } from '../../protocol/lists.ts'
import type { BoardSummary } from '../../protocol/operations/boards.ts'
import { badCursor, Problem } from '../../protocol/problem.ts'
import { isInScope, type Scope } from '../../protocol/scope.ts'
import { clip, didYouMean, quote, some } from '../../protocol/wording.ts'
import type { Sql } from '../sql.ts'
import { forgetBoard, indexBoard } from './catalog/intake.ts'
import { inScope, scopeOf } from './scope-sql.ts'

export const BOARD_COLUMNS = 'id, title, shapes, created_at AS createdAt, updated_at AS updatedAt'

export function startOf(cursor: string | undefined): number {
  if (cursor && !/^\d{1,15}$/.test(cursor)) throw badCursor()
  return cursor ? Number(cursor) : Number.MAX_SAFE_INTEGER
}

function onlyOne(title: string, boards: BoardSummary[]): BoardSummary | undefined {
  if (boards.length <= 1) return boards[0]
  const ids = some(idsOf(boards), 10)
  throw new Problem('ambiguous', `several boards have the title ${quote(title)}. Use an id: ${ids}.`, 'board')
}

export class Library {
  constructor(private readonly sql: Sql) {}

  /** Lists a new board, which may have the id of a deleted one. */
  add(board: BoardSummary): BoardSummary {
    this.sql.exec('DELETE FROM boards WHERE id = ?', board.id)
    return this.put(board)
  }

  /** Lists a board or brings it up to date. A report older than what is listed changes nothing. */
  put(board: BoardSummary): BoardSummary {
    this.sql.exec(
      `INSERT INTO boards (id, title, shapes, created_at, updated_at, is_indexed) VALUES (?, ?, ?, ?, ?, 1)
       ON CONFLICT (id) DO UPDATE SET title = excluded.title, shapes = excluded.shapes, updated_at = excluded.updated_at
       WHERE NOT deleted AND excluded.updated_at >= updated_at`,
      ...[board.id, board.title, board.shapes, board.createdAt, board.updatedAt],
    )
    indexBoard(this.sql, board.id)
    return board
  }

  remove(id: string): void {
    this.sql.exec(
      "UPDATE boards SET deleted = 1, title = '', readme = '', policy = '', pinned = 0 WHERE id = ?",
      id,
    )
    forgetBoard(this.sql, id)
  }

  /** Lists boards by creation and not by last change, so that edits between two pages skip no board. */
  page(limit: number, cursor: string | undefined, scope: Scope): { boards: BoardSummary[]; cursor?: string } {
    const rows = this.sql.all<BoardSummary & { n: number }>(
      `SELECT n, ${BOARD_COLUMNS} FROM boards WHERE NOT deleted AND trashed_at IS NULL AND n <= ?2
         AND ${inScope('id')} ORDER BY n DESC LIMIT ?3`,
      scopeOf(scope),
      startOf(cursor),
      limit + 1,
    )
    return {
      boards: rows.slice(0, limit).map(({ n: _n, ...board }) => board),
      cursor: rows[limit]?.n.toString(),
    }
  }

  withId(id: string, scope: Scope = {}): BoardSummary | undefined {
    if (!isInScope(scope, id)) return undefined
    return this.sql.first<BoardSummary>(
      `SELECT ${BOARD_COLUMNS} FROM boards WHERE id = ? AND NOT deleted`,
      id,
    )
  }

  /** Here and in the next two, boards in the trash are included. */
  count(): number {
    return this.sql.value('SELECT count(*) FROM boards WHERE NOT deleted')
  }

  /** Boards are numbered in the order that they were made. */
  lastNumber(): number {
    return this.sql.value('SELECT coalesce(max(n), 0) FROM boards')
  }

  after(n: number, limit: number): { n: number; id: string }[] {
    return this.sql.all('SELECT n, id FROM boards WHERE n > ? AND NOT deleted ORDER BY n LIMIT ?', n, limit)
  }

  /** Boards that were made before the library had an index. */
  unindexed(limit: number): string[] {
    return this.sql.values<string>(
      'SELECT id FROM boards WHERE NOT is_indexed AND NOT deleted LIMIT ?',
      limit,
    )
  }

  markIndexed(id: string): void {
    this.sql.exec('UPDATE boards SET is_indexed = 1 WHERE id = ?', id)
  }

  /** The one board with this title, if any. Here and below, no result or error depends on a board outside `scope`. */
  titled(title: string, scope: Scope): BoardSummary | undefined {
    const board = onlyOne(title, this.allTitled(title, scope))
    if (!board && !scope.only && this.sql.has('SELECT 1 FROM boards WHERE id = ? AND deleted', title))
      throw noSuchBoard(title, ' That board was deleted.')
    return board
  }

  /** The one board with this title, if that is in the trash. */
  trashed(title: string, scope: Scope): BoardSummary | undefined {
    return this.allTitled(title, scope).length > 0
      ? undefined
      : onlyOne(title, this.allTitled(title, scope, true))
  }

  require(title: string, scope: Scope): BoardSummary {
    const board = this.titled(title, scope)
    if (board) return board
    if (scope.only) throw noSuchBoard(title, ` Your access is to ${some(scope.only, 5)} only.`)
    if (this.allTitled(title, scope, true).length > 0)
      throw noSuchBoard(title, ' One that has it is in the trash; fileBoard restores it.')
    const titles = this.page(500, undefined, scope).boards.map((other) => other.title)
    throw noSuchBoard(
      title,
      `${didYouMean(title, titles)} List the boards, or draw with "create": true to make it.`,
    )
  }

  /** An unused title for a copy, so that the original can still be found by its title. */
  titleForCopy(title: string, scope: Scope): string {
    for (let n = 1; ; n++) {
      const suffix = n > 1 ? ` (copy ${n})` : ' (copy)'
      const copy = clip(title, LIMITS.titleLength - suffix.length) + suffix
      if (this.allTitled(copy, scope).length === 0) return copy
    }
  }

  private allTitled(title: string, scope: Scope, isTrashed = false): BoardSummary[] {
    return this.sql.all<BoardSummary>(
      `SELECT ${BOARD_COLUMNS} FROM boards
       WHERE title = ?2 AND NOT deleted AND (trashed_at IS NOT NULL) = ?3 AND ${inScope('id')} LIMIT 100`,
      ...[scopeOf(scope), title, isTrashed],
    )
  }
}
