import { UNDO_MINUTES } from '../../../protocol/operations/common.ts'
import type { Sql } from '../../sql.ts'

/**
 * A relation follows its target, however the link to it is written. Someone who retypes a link passes through
 * texts that lead nowhere, so the old link's kind is kept for a while.
 */

const oldest = (): number => Date.now() - UNDO_MINUTES * 60_000

/** Removes a shape's text links, except those to these targets. */
export function dropLinks(sql: Sql, board: string, record: string, kept: string[]): void {
  const dropped = `FROM relations WHERE board = ?1 AND record = ?2 AND by = 'text' AND target NOT IN (SELECT value FROM json_each(?3))`
  const bindings = [board, record, JSON.stringify(kept)]
  if (!sql.has(`SELECT 1 ${dropped}`, ...bindings)) return
  sql.exec('DELETE FROM dropped_relations WHERE at < ?', oldest())
  sql.exec(
    `REPLACE INTO dropped_relations SELECT board, record, to_board, to_record, kind, reason, is_changed, was, ?4
     ${dropped} AND to_record IS NOT NULL AND coalesce(kind, reason) IS NOT NULL`,
    ...[...bindings, Date.now()],
  )
  sql.exec(`DELETE ${dropped}`, ...bindings)
}

/** Gives a shape's links the kinds of its dropped links to the same places. */
export function reclaimKinds(sql: Sql, board: string, record: string): void {
  const isSame = `(relations.board, relations.record, relations.to_board, relations.to_record) =
    (dropped.board, dropped.record, dropped.to_board, dropped.to_record) AND by != 'arrow'`
  const isOwn = 'dropped.board = ?1 AND dropped.record = ?2'
  if (!sql.has(`SELECT 1 FROM dropped_relations AS dropped WHERE ${isOwn}`, board, record)) return
  sql.exec(
    `UPDATE relations SET kind = (SELECT name FROM kinds WHERE name = dropped.kind), reason = dropped.reason,
       is_changed = dropped.is_changed, was = dropped.was
     FROM dropped_relations AS dropped
     WHERE ${isOwn} AND ${isSame} AND at >= ?3 AND coalesce(relations.kind, relations.reason) IS NULL`,
    ...[board, record, oldest()],
  )
  sql.exec(
    `DELETE FROM dropped_relations AS dropped WHERE ${isOwn} AND EXISTS (SELECT 1 FROM relations WHERE ${isSame})`,
    ...[board, record],
  )
}
