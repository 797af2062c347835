import type { Input, Output } from '../../../protocol/operations.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import { IS_LIVE, type Item, itemsWhere, summaryOf, type CatalogCaller } from './items.ts'
import { edgesWhere } from './relations.ts'
import { withinBudget } from './within-budget.ts'

const BUDGET = 1500
const MOST_PER_BOARD = 50

/**
 * Summarises the pinned boards: first each board, then their relations, then their cards, so a small budget
 * loses the least.
 */
export function brief(sql: Sql, { budget = BUDGET }: Input<'brief'>, caller: CatalogCaller): Output<'brief'> {
  const { scope } = caller
  const boards = itemsWhere(
    sql,
    scope,
    `${IS_LIVE} AND record = '' AND items.board IN (SELECT id FROM boards WHERE pinned) ORDER BY boards.n`,
  )
  const named = ({ board, title, record, name, label }: Item): string =>
    record ? `${board}#${name} ${quote(label, 60)}` : `${board} ${quote(title, 60)}`
  function* lines(): Generator<string> {
    for (const item of boards) yield `Pinned board ${named(item)}: ${quote(summaryOf(sql, item))}`
    for (const { board } of boards)
      for (const { relation, start, end } of edgesWhere(
        sql,
        caller,
        `board = ? LIMIT ${MOST_PER_BOARD}`,
        board,
      ))
        if (end && !start.retiredAt && !end.retiredAt)
          yield `${named(start)} ${relation.kind ?? 'links to'} ${named(end)}${relation.changed ? ' (source changed)' : ''}`
    const cards = `${IS_LIVE} AND items.board = ?2 AND items.kind = 'card' AND retired_at IS NULL ORDER BY edited_at DESC LIMIT ${MOST_PER_BOARD}`
    for (const { board } of boards)
      for (const card of itemsWhere(sql, scope, cards, board))
        yield `Card ${named(card)}: ${quote(card.summary)}`
  }
  return { text: withinBudget(lines(), budget, 'brief takes a larger budget.') }
}
