import type { TLBinding } from '@tldraw/tlschema'
import { type Changes, shapeOf, shapesIn } from '../../../../canvas/schema.ts'
import type { ShapeLink } from '../../../../protocol/operations/common.ts'
import type { ReceiptEntry } from '../../../../protocol/operations/history.ts'
import { badCursor, Problem } from '../../../../protocol/problem.ts'
import type { Handler } from '../../core/handler.ts'
import { isShownTo } from '../../core/visibility.ts'
import type { HistoryDeps } from './deps.ts'
import { differenceOf, type BoardState, tallyOf } from './differences.ts'
import type { JournalEntry } from './change-history.ts'
import type { Reading } from './readings.ts'
import { agentNamed, offsetIn, requireChange } from './references.ts'

const PAGE = { entries: 10, shapesOfEntry: 8, shapesOfChange: 50 }

export const receipt: Handler<HistoryDeps, 'receipt'> = async (deps, input, { actor }) => {
  const { by, change, cursor, limit } = input
  if (change !== undefined) {
    const start = offsetIn(cursor)
    const end = start + (limit ?? PAGE.shapesOfChange)
    const entry = await changeEntry(deps, requireChange(deps, actor, change), start, end)
    return {
      entries: [entry],
      cursor: end < entry.made + entry.changed + entry.removed ? `${end}` : undefined,
    }
  }
  if (!by && actor.kind !== 'agent') throw new Problem('bad_input', "missing. Give an agent's name.", 'by')
  if (cursor && !/^\d{1,15}-\d{1,15}$/.test(cursor)) throw badCursor()

  // A reading comes after the change whose clock it saw, and `n` orders the readings of one clock.
  const agent = by ? agentNamed(deps, by, 'by') : actor.name
  const [clock = Infinity, n = 0] = cursor ? cursor.split('-').map(Number) : []
  const steps = [
    ...deps.history.entriesOf(agent).map((entry) => ({ ...entry, n: 0 })),
    ...deps.readings.of(agent),
  ]
    .filter(({ at }) => isShownTo(actor, at))
    .filter((step) => step.clock < clock || (step.clock === clock && step.n <= n))
    .toSorted((a, b) => b.clock - a.clock || b.n - a.n)
  const size = limit ?? PAGE.entries
  const next = steps[size]
  return {
    entries: await Array.fromAsync(steps.slice(0, size), (step): ReceiptEntry | Promise<ReceiptEntry> =>
      'total' in step ? readingEntry(step) : changeEntry(deps, step, 0, PAGE.shapesOfEntry),
    ),
    cursor: next && `${next.clock}-${next.n}`,
  }
}

const readingEntry = ({ at, agent, operation, total, shapes }: Reading): ReceiptEntry => ({
  kind: 'reading',
  at: new Date(at).toISOString(),
  by: agent,
  operation,
  read: total,
  shapes: JSON.parse(shapes) as ShapeLink[],
})

async function changeEntry(
  deps: HistoryDeps,
  { id: entry, at, name, operation, clock }: JournalEntry,
  start: number,
  end: number,
): Promise<ReceiptEntry & { kind: 'change' }> {
  const { history, records } = deps
  const changes: Changes = new Map(history.recordsOf(entry).map((id) => [id, history.stepOf(entry, id)]))
  const written = [...changes.values()].map(({ before, after }) => (after ?? before)!)
  const byShape = Map.groupBy(written, (record) => shapeOf(record)[0])
  const boardStateOf = (side: 'before' | 'after'): BoardState => ({
    get(id) {
      const step = history.nextStep(side === 'before' ? entry : entry + 1, id)
      return step ? step.before : records.get(id)
    },
    endsOf: (id) =>
      byShape
        .get(id)!
        .map((record) => changes.get(record.id)![side])
        .filter((record): record is TLBinding => record?.typeName === 'binding'),
  })
  const isUndone = ({ id }: { id: string }): boolean => history.undoneOf(id).has(entry)
  const ids = shapesIn(changes)
  const drawn = written.filter(({ typeName }) => typeName !== 'asset')
  return {
    kind: 'change',
    at: new Date(at).toISOString(),
    by: name,
    operation,
    change: clock,
    ...tallyOf(changes, ids),
    undone: drawn.length > 0 && drawn.every(isUndone),
    shapes: await Array.fromAsync(ids.slice(start, end), async (id) => ({
      ...(await differenceOf(deps, id, [boardStateOf('before'), boardStateOf('after')])),
      undone: byShape.get(id)!.every(isUndone),
    })),
  }
}
