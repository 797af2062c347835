import type { WikiLink } from '../../../protocol/wiki-links.ts'
import { boardsMeant, shapesCalled } from './items.ts'

/** How a link's words come to stand for a board's and a shape's ids. Once they do, no rename changes that. */

type Unbound = { rowid: number; board: string; target: string; toBoard: string | null; card: string | null }

function bindWhere(sql: SqlStorage, where: string, ...bindings: string[]): void {
  const rows = sql.exec<Unbound>(
    `SELECT rowid, board, target, to_board AS toBoard, card FROM relations WHERE by != 'arrow' AND ${where}`,
    ...bindings,
  )
  for (const link of rows.toArray()) {
    const meant = link.toBoard ? undefined : boardsMeant(sql, undefined, link.target, link.board)
    if (meant && meant.boards.length !== 1) continue
    const toBoard = link.toBoard ?? meant!.boards[0]!.board
    const card = meant ? (meant.card ?? null) : link.card
    const [shape, twin] = card ? shapesCalled(sql, toBoard, card) : [{ record: '' }]
    const record = shape && !twin ? shape.record : null
    sql.exec(
      'UPDATE relations SET to_board = ?, card = ?, to_record = coalesce(?, to_record) WHERE rowid = ?',
      toBoard,
      card,
      record,
      link.rowid,
    )
  }
}

/** After a board has been made, renamed or taken away. */
export const bindBoards = (sql: SqlStorage): void => bindWhere(sql, 'to_board IS NULL')

/** After a board's shapes have changed. */
export const bindShapes = (sql: SqlStorage, board: string): void =>
  bindWhere(
    sql,
    'to_board = ?1 AND NOT EXISTS (SELECT 1 FROM items WHERE items.board = ?1 AND items.record = to_record AND NOT is_gone)',
    board,
  )

export const bindShape = (sql: SqlStorage, board: string, record: string): void =>
  bindWhere(sql, 'board = ? AND record = ? AND to_record IS NULL', board, record)

/** Makes a shape's links those that are now in its text. One that was there before keeps its ids and its kind. */
export function putLinks(sql: SqlStorage, board: string, record: string, links: WikiLink[]): void {
  sql.exec(
    "DELETE FROM relations WHERE board = ? AND record = ? AND by = 'text' AND target NOT IN (SELECT value FROM json_each(?))",
    ...[board, record, JSON.stringify(links.map(({ target }) => target))],
  )
  for (const { target, alias = null } of links)
    sql.exec(
      "INSERT INTO relations (board, record, target, by, alias, start) VALUES (?1, ?2, ?3, 'text', ?4, ?2) ON CONFLICT DO UPDATE SET alias = ?4",
      ...[board, record, target, alias],
    )
}
