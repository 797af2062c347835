import { compact, type Metadata, type Section } from '../../../protocol/metadata.ts'
import { isInScope } from '../../../protocol/scope.ts'
import type { Sql } from '../../sql.ts'
import type { CatalogCaller } from './items.ts'
import { findKind, listKinds, setKind } from './kinds.ts'
import { clearRelation, targetTo, type RelationRow } from './relations.ts'
import { resolveLinksFromShape } from './resolve-links.ts'

/** The part of a board's metadata that the workspace keeps. */
export type Relations = Pick<Metadata, 'relations' | 'kinds'>

/** In a file, the target of an arrow's own relation. */
const ARROW = '#'

/** A link in a text is left out unless it has a kind or a reason, since the text gives it again. */
export function exportRelations(sql: Sql, _input: object, { board, scope }: CatalogCaller): Relations {
  const rows = sql.all<RelationRow>(
    "SELECT * FROM relations WHERE board = ? AND (by != 'text' OR coalesce(kind, reason) IS NOT NULL)",
    board,
  )
  const entryOf = ({
    by,
    kind,
    reason,
    to_board: other,
    to_record: shape,
  }: RelationRow): Section<'relations'>[string][string] => ({
    ...compact({ isConnection: by === 'connection', kind, reason }),
    ...(by !== 'arrow' &&
      !scope.only &&
      isInScope(scope, other ?? board) &&
      compact({ board: other === board ? null : other, shape })),
  })
  const kinds = listKinds(sql).kinds.filter(
    ({ name, builtIn }) => !builtIn && rows.some(({ kind }) => kind === name),
  )
  return {
    relations: Object.fromEntries(
      Array.from(
        Map.groupBy(rows, ({ record }) => record),
        ([record, own]) => [
          record,
          Object.fromEntries(own.map((row) => [row.target || ARROW, entryOf(row)])),
        ],
      ),
    ),
    kinds: Object.fromEntries(kinds.map(({ name, meaning, flags }) => [name, { meaning, flags }])),
  }
}

export interface ImportedRelations extends Relations {
  /** The board's other relations are removed. One that stays keeps its flag. */
  isExact: boolean
  /** The shapes that each arrow among them joins. */
  ends: Record<string, [string | null, string | null]>
}

/** Call it once the board's shapes are indexed. */
export function importRelations(
  sql: Sql,
  { relations = {}, kinds = {}, isExact, ends }: ImportedRelations,
  { board, scope }: CatalogCaller,
): object {
  for (const [name, kind] of scope.only ? [] : Object.entries(kinds))
    if (!findKind(listKinds(sql), name)) setKind(sql, { name, ...kind })
  const known = listKinds(sql)
  for (const { record, target } of isExact
    ? sql.all<RelationRow>('SELECT * FROM relations WHERE board = ?', board)
    : [])
    if (!Object.hasOwn(relations[record] ?? {}, target || ARROW)) clearRelation(sql, board, record, target)

  for (const [record, targets] of Object.entries(relations)) {
    for (const [written, { isConnection, kind, reason, board: other, shape }] of Object.entries(targets)) {
      const isRewritten =
        !isConnection &&
        (other ?? shape) &&
        !sql.has(
          'SELECT 1 FROM relations WHERE board = ? AND record = ? AND target = ?',
          board,
          record,
          written,
        )
      const rewritten = isRewritten && targetTo(sql, board, record, other ?? board, shape ?? '')
      const target = written === ARROW ? '' : rewritten || written
      const key = { board, record, target }
      if (!target && ends[record])
        sql.insertIfNew('relations', {
          ...key,
          by: 'arrow',
          start: ends[record][0],
          to_board: board,
          to_record: ends[record][1],
        })
      if (target && isConnection) sql.insertIfNew('relations', { ...key, by: 'connection', start: record })
      const where = 'WHERE board = ?1 AND record = ?2 AND target = ?3'
      sql.exec(
        `UPDATE relations SET kind = ?4, reason = ?5 ${where}`,
        board,
        record,
        target,
        kind && findKind(known, kind)?.name,
        reason,
      )
      // The target may have been renamed since it was written, or may be in a file that is yet to be loaded.
      if (target && !scope.only && isInScope(scope, other ?? board) && (other ?? shape))
        sql.exec(
          `UPDATE relations SET to_board = ?4, to_record = ?5, card = coalesce(card, nullif(?5, '')) ${where}`,
          board,
          record,
          target,
          other ?? board,
          shape ?? '',
        )
    }
    resolveLinksFromShape(sql, board, record)
  }
  return {}
}
