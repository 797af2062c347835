import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Sql } from '../../sql.ts'
import { inScope } from '../scope-sql.ts'
import { IS_LIVE, type Item, itemAt, itemsWhere, placeOf, summaryOf, type CatalogCaller } from './items.ts'
import { requireKind } from './kinds.ts'
import { type Edge, edgesWhere, requireTarget } from './relations.ts'
import { withinBudget } from './within-budget.ts'

type Graph = Output<'graph'>
type Link = Graph['edges'][number]

const BUDGET = 2000
const MOST_PER_BOARD = 1000

const idOf = ({ board, record, name }: Item): string => (record ? `${board}#${name}` : board)

const linkLine = ({ to, kind = 'links to', reason, changed }: Link): string =>
  `  ${kind} ${to}${reason ? ` because ${quote(reason)}` : ''}${changed ? ' (source changed)' : ''}`

/** The graph of links between boards and cards. Only links add depth: a card is at the same depth as its board. */
export function graph(
  sql: Sql,
  { focus, depth: reach = 2, kinds = [], cards = true, budget = BUDGET }: Input<'graph'>,
  caller: CatalogCaller,
): Graph {
  const { scope, origin } = caller
  const wanted = kinds.map((kind) => requireKind(sql, kind, 'kinds').name)
  const boardOf = (item: Item): Item => (item.record ? itemAt(sql, scope, item.board, '')! : item)
  const nodeOf = (item: Item): Item => (cards ? item : boardOf(item))
  const edges = new Map<string, Edge[]>()
  function edgesOn(board: string): Edge[] {
    if (!edges.has(board)) {
      const all = edgesWhere(sql, caller, `(board = ?2 OR to_board = ?2) LIMIT ${MOST_PER_BOARD}`, board)
      const isWanted = ({ relation, start, end }: Edge): boolean =>
        !!end &&
        !start.retiredAt &&
        !end.retiredAt &&
        (wanted.length === 0 || wanted.includes(relation.kind ?? ''))
      edges.set(board, all.filter(isWanted))
    }
    return edges.get(board)!
  }

  const nodes = new Map<string, { item: Item; depth: number }>()
  const links = new Map<string, Link>()
  let more = false
  function add(item: Item, depth: number): boolean {
    const isRoom = nodes.has(idOf(item)) || nodes.size < LIMITS.graphNodes
    if (isRoom && !nodes.has(idOf(item))) nodes.set(idOf(item), { item, depth })
    more ||= !isRoom
    return isRoom
  }
  const isLinked = `EXISTS (SELECT 1 FROM relations WHERE relations.board = items.board
    OR (to_board = items.board AND ${inScope('relations.board')}))`
  const starts = focus
    ? [nodeOf(requireTarget(sql, caller, focus, 'focus').item)]
    : itemsWhere(
        sql,
        scope,
        `${IS_LIVE} AND record = '' ORDER BY ${isLinked} DESC, boards.n DESC LIMIT ${LIMITS.graphNodes + 1}`,
      )
  for (const first of starts) {
    if (!add(first, 0)) break
    const queue = new Map([[idOf(first), { item: first, depth: 0 }]])
    for (const [id, { item, depth }] of queue) {
      const touches = (each: Item): boolean => (item.record ? idOf(each) === id : each.board === id)
      for (const { relation, start, end } of depth < (focus ? reach : 1) ? edgesOn(item.board) : []) {
        const [from, to] = [nodeOf(start), nodeOf(end!)] as const
        if (idOf(from) === idOf(to) || !(touches(from) || touches(to))) continue
        if (![from, to].every((each) => add(each, touches(each) || !focus ? depth : depth + 1))) continue
        const { kind, reason, changed } = relation
        links.set(`${idOf(from)} ${idOf(to)} ${kind}`, {
          from: idOf(from),
          to: idOf(to),
          kind,
          reason,
          changed,
        })
        for (const next of [from, to]
          .filter((each) => !touches(each))
          .flatMap((each) => [each, boardOf(each)]))
          if (!queue.has(idOf(next)) && (!focus || add(next, depth + 1)))
            queue.set(idOf(next), { item: next, depth: depth + 1 })
      }
    }
  }

  const ordered = [...nodes].toSorted(([, a], [, b]) => a.depth - b.depth)
  const leaving = Map.groupBy(links.values(), ({ from }) => from)
  const paragraphs = ordered.values().map(([id, { item }]) => {
    const summary = summaryOf(sql, item)
    return [
      `${id} ${quote(item.label, 80)}${summary && `: ${quote(summary, 200)}`}`,
      ...(leaving.get(id) ?? []).map(linkLine),
    ].join('\n')
  })
  return {
    text: withinBudget(paragraphs, budget, 'Give a focus or a larger budget.') || 'The library is empty.',
    nodes: ordered.map(([id, { item, depth }]) => ({ id, ...placeOf(origin, item), depth })),
    edges: [...links.values()],
    more,
  }
}
