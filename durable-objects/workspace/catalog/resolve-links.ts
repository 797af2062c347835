import type { WikiLink } from '../../../protocol/wiki-links.ts'
import type { Sql } from '../../sql.ts'
import { dropLinks, reclaimKinds } from './dropped-relations.ts'
import { boardsForTarget, shapesCalled } from './items.ts'

/** Resolves the text of `[[links]]` to board and shape ids. Once resolved, a link survives renames. */

type Unbound = {
  rowid: number
  board: string
  record: string
  target: string
  toBoard: string | null
  card: string | null
}

function resolveWhere(sql: Sql, where: string, ...bindings: string[]): void {
  const rows = sql.exec<Unbound>(
    `SELECT rowid, board, record, target, to_board AS toBoard, card FROM relations WHERE by != 'arrow' AND ${where}`,
    ...bindings,
  )
  for (const link of rows.toArray()) {
    const meant = link.toBoard ? undefined : boardsForTarget(sql, {}, link.target, link.board)
    if (meant && meant.boards.length !== 1) continue
    const toBoard = link.toBoard ?? meant!.boards[0]!.board
    const card = meant ? (meant.card ?? null) : link.card
    const [shape, twin] = card ? shapesCalled(sql, toBoard, card) : [{ record: '' }]
    const record = shape && !twin ? shape.record : null
    sql.exec(
      'UPDATE relations SET to_board = ?, card = ?, to_record = coalesce(?, to_record) WHERE rowid = ?',
      ...[toBoard, card, record, link.rowid],
    )
    if (record !== null) reclaimKinds(sql, link.board, link.record)
  }
}

/** Resolves pending links. Call after a board has been created, renamed or removed. */
export const resolveBoardLinks = (sql: Sql): void => resolveWhere(sql, 'to_board IS NULL')

/** Resolves links to a board's shapes. Call after its shapes have changed. */
export const resolveLinksToShapes = (sql: Sql, board: string): void =>
  resolveWhere(
    sql,
    'to_board = ?1 AND NOT EXISTS (SELECT 1 FROM items WHERE items.board = ?1 AND items.record = to_record AND NOT is_gone)',
    board,
  )

export const resolveLinksFromShape = (sql: Sql, board: string, record: string): void =>
  resolveWhere(sql, 'board = ? AND record = ? AND to_record IS NULL', board, record)

/** Replaces a shape's links with those now in its text. A link that remains keeps its resolved ids and its kind. */
export function putLinks(sql: Sql, board: string, record: string, links: WikiLink[]): void {
  dropLinks(
    sql,
    board,
    record,
    links.map(({ target }) => target),
  )
  for (const { target, alias = null } of links)
    sql.exec(
      "INSERT INTO relations (board, record, target, by, alias, start) VALUES (?1, ?2, ?3, 'text', ?4, ?2) ON CONFLICT DO UPDATE SET alias = ?4",
      ...[board, record, target, alias],
    )
  if (links.length > 0) reclaimKinds(sql, board, record)
}
