import type { TLShapeId } from '@tldraw/tlschema'
import type { Handler } from '../../core/handler.ts'
import { journalStartFor } from '../../core/visibility.ts'
import { UNDO } from './change-history.ts'
import type { HistoryDeps } from './deps.ts'

export const listAuthors: Handler<HistoryDeps, 'listAuthors'> = (deps, _input, { actor }) => {
  const { history, readings, agents } = deps
  const changes = history.agentsSince(journalStartFor(deps, actor))
  const touched = Map.groupBy(touchesOf(deps), ({ agent }) => agent)
  const names = new Set([...changes.keys(), ...readings.readers(), ...touched.keys()])
  return {
    authors: [...names].toSorted().map((name) => ({
      name,
      under: agents.get(name)?.under ?? undefined,
      changes: changes.get(name) ?? 0,
      records: touched.get(name)?.map(({ id }) => id) ?? [],
    })),
  }
}

/** The shapes that an agent touched last. An undo gives a shape back to whoever had it before. */
function touchesOf({ shapes, history, agents }: HistoryDeps): { id: TLShapeId; agent: string }[] {
  return [...Map.groupBy(shapes.rows(), ({ changedClock }) => changedClock)].flatMap(([clock, rows]) => {
    const entry = history.entryAt(clock)
    if (entry?.operation === UNDO) {
      return rows.flatMap(({ id }) => {
        const earlier = history.lastNotUndone(id)
        return earlier?.kind === 'agent' ? { id, agent: earlier.name } : []
      })
    }
    // A person may go by an agent's name, so the name decides only where the journal cannot.
    const agent = rows[0]!.changer
    return (entry ? entry.kind === 'agent' : agents.get(agent)) ? rows.map(({ id }) => ({ id, agent })) : []
  })
}
