import { LIMITS } from '../../protocol/limits.ts'
import type { Output } from '../../protocol/operations.ts'
import type { Scope } from '../../protocol/scope.ts'
import type { Sql } from '../sql.ts'
import { startOf } from './library.ts'
import { inScope, scopeOf } from './scope-sql.ts'

const PAGE_SIZE = 50

/** `text` follows the name, and never has a board's title, which not every reader may know. */
export function logAccessChange(sql: Sql, by: string, text: string, board?: string | null): void {
  const n = sql.insertNumbered('access_log', { at: Date.now(), by, text, board })
  sql.exec('DELETE FROM access_log WHERE n <= ?', n - LIMITS.keptAccessChanges)
}

/** What is about a board outside `scope` is left out. */
export function readAccessLog(sql: Sql, scope: Scope, cursor?: string): Output<'listAccessChanges'> {
  const rows = sql.all<{ n: number; at: number; by: string; text: string; title: string | null }>(
    `SELECT access_log.n, at, by, text, title FROM access_log LEFT JOIN boards ON boards.id = board
     WHERE access_log.n <= ?2 AND (board IS NULL OR ${inScope('board')}) ORDER BY access_log.n DESC LIMIT ?3`,
    ...[scopeOf(scope), startOf(cursor), PAGE_SIZE + 1],
  )
  return {
    changes: rows.slice(0, PAGE_SIZE).map(({ at, by, text, title }) => ({
      at: new Date(at).toISOString(),
      by,
      text,
      board: title || undefined,
    })),
    cursor: rows[PAGE_SIZE]?.n.toString(),
  }
}
