import type { TLRecord } from '@tldraw/tlschema'
import { sourceOf } from '../../../../canvas/editor/source.ts'
import { replaceDrawing } from '../../../../canvas/formats/replace-drawing.ts'
import { shapesIn } from '../../../../canvas/schema.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import type { Snapshot } from '../../../../protocol/operations/history.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { fatesIn } from '../../core/fates.ts'
import type { Handler } from '../../core/handler.ts'
import type { HistoryDeps } from './deps.ts'
import { differenceOf, type BoardState, tallyOf } from './differences.ts'
import { offsetIn } from './references.ts'
import type { SnapshotRow } from './snapshots.ts'

const PAGE_SIZE = 50

function described({ n: _n, takerId: _takerId, ...row }: SnapshotRow): Snapshot {
  return { ...row, at: new Date(row.at).toISOString() }
}

export const listSnapshots: Handler<HistoryDeps, 'listSnapshots'> = ({ snapshots }, _input, { actor }) => ({
  snapshots: snapshots.shownTo(actor).map(described),
})

export const takeSnapshot: Handler<HistoryDeps, 'takeSnapshot'> = (deps, { name }, caller) => {
  const { snapshots, records, shapes, timeline, idempotency } = deps
  return idempotency.keep(caller, () => {
    const row = snapshots.take(caller.actor, name, { clock: records.clock, shapes: shapes.count() })
    timeline.record(caller.actor, 'control', `took the snapshot ${quote(name)}`)
    return described(row)
  })
}

function boardStateOf(records: TLRecord[]): BoardState {
  const { get, bindingsOf } = sourceOf(records)
  return { get, endsOf: (id) => bindingsOf(id).filter(({ fromId }) => fromId === id) }
}

export const compareSnapshot: Handler<HistoryDeps, 'compareSnapshot'> = async (
  deps,
  { snapshot, to, cursor },
  { actor },
) => {
  const { snapshots, records } = deps
  const start = offsetIn(cursor)
  const earlier = snapshots.recordsOf(snapshots.require(actor, snapshot, 'snapshot'))
  const later = to ? snapshots.recordsOf(snapshots.require(actor, to, 'to')) : records.all()
  const changes = replaceDrawing(later, earlier)
  const ids = shapesIn(changes).toSorted()
  const moments: [BoardState, BoardState] = [boardStateOf(earlier), boardStateOf(later)]
  const end = start + PAGE_SIZE
  return {
    ...tallyOf(changes, ids),
    shapes: await Array.fromAsync(ids.slice(start, end), (id) => differenceOf(deps, id, moments)),
    cursor: end < ids.length ? `${end}` : undefined,
  }
}

export const restoreSnapshot: Handler<HistoryDeps, 'restoreSnapshot'> = (deps, { snapshot }, caller) => {
  const { snapshots, records, history, agents, messages, timeline, commit, idempotency } = deps
  const { actor } = caller
  const row = snapshots.require(actor, snapshot, 'snapshot')
  const changes = replaceDrawing(snapshots.recordsOf(row), records.all())
  return idempotency.keep(caller, () => {
    const { clock } = commit(actor, 'restoreSnapshot', changes)
    const fates = fatesIn(deps, changes)
    if (changes.size === 0) return { clock, ...fates }
    const what = `restored the snapshot ${quote(row.name)}`
    timeline.record(actor, 'control', what)
    const authors = [...history.agentsSince(row.clock).keys()].map((name) => agents.get(name)?.under ?? name)
    for (const name of mayDirectAgents(actor) ? new Set(authors) : []) {
      if (actor.kind === 'person' || name !== (actor.under ?? actor.name))
        messages.notify(name, {
          text: `${quote(actor.name)} ${what}, from before your latest work. Read the board again.`,
          guest: actor.guest,
        })
    }
    return { clock, change: clock, ...fates }
  })
}

export const deleteSnapshot: Handler<HistoryDeps, 'deleteSnapshot'> = (
  { snapshots, timeline, idempotency },
  { snapshot },
  caller,
) => {
  const { actor } = caller
  const row = snapshots.require(actor, snapshot, 'snapshot')
  if (actor.kind === 'agent' && row.takerId !== actor.id)
    throw new Problem(
      'forbidden',
      `An agent may delete only its own snapshots, and ${quote(row.by)} took this one.`,
    )
  return idempotency.keep(caller, () => {
    snapshots.delete(row)
    timeline.record(actor, 'control', `deleted the snapshot ${quote(row.name)}`)
    return { deleted: row.id }
  })
}
