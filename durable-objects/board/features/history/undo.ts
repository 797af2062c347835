import { isShapeId, type TLPage, type TLShapeId } from '@tldraw/tlschema'
import { shapesIn } from '../../../../canvas/schema.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import { mayDirectAgents } from '../../../../protocol/guests.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { count, quote, some } from '../../../../protocol/wording.ts'
import type { Handler } from '../../core/handler.ts'
import { COPY } from '../../core/journal.ts'
import { requireKnownShapes } from '../../core/shape-links.ts'
import { journalStartFor } from '../../core/visibility.ts'
import { type JournalEntry, UNDO } from './change-history.ts'
import type { HistoryDeps } from './deps.ts'
import { planUndo, type UndoPlan } from './plan-undo.ts'
import { agentNamed, requireChange } from './references.ts'

type Reply = Output<'undo'>

interface Work {
  entries: JournalEntry[]
  /** The agent whose work it is. */
  author?: string
  notes: string[]
}

export const undo: Handler<HistoryDeps, 'undo'> = (deps, input, caller) => {
  const { history, records, journal, shapes, commit, idempotency } = deps
  const { actor } = caller
  const { entries, author, notes } = workOf(deps, input, actor)
  const plan = planUndo(
    { history, source: records, lastSeen: (id) => journal.lastSeen(id), nameOf: (id) => shapes.nameOf(id) },
    entries.map(({ id }) => id),
    input.shapes && requireKnownShapes(deps, input.shapes),
  )
  return idempotency.keep(caller, () => {
    const { clock } = commit(actor, UNDO, plan.changes)
    const outcome = outcomeOf(deps, plan)
    if (plan.changes.size === 0) {
      const nothing = outcome.left.length === 0 ? ['Nothing of it is left to undo.'] : []
      return { clock, ...outcome, notes: [...notes, ...nothing] }
    }
    if (entries[0]!.operation === UNDO && !input.shapes)
      for (const record of history.unwrittenBy(entries[0]!.id)) plan.taken.set(record, [entries[0]!.id])
    history.markUndone(clock, plan.taken)
    // A message wakes the agent, which is for a guest to do only if their link allows it.
    if (author && mayDirectAgents(actor)) tell(deps, author, actor, input, outcome)
    return { clock, change: clock, ...outcome, notes }
  })
}

const isOwn = ({ actorId, name }: JournalEntry, actor: Actor): boolean =>
  actorId === actor.id && (!actor.under || name === actor.name)

const notYours = (whose: string): Problem =>
  new Problem(
    'forbidden',
    `An agent may undo only its own and its workers' work, and this is that of ${quote(whose)}. Ask a person.`,
  )

function workOf(deps: HistoryDeps, { change, agent }: Input<'undo'>, actor: Actor): Work {
  if ((change === undefined) === (agent === undefined))
    throw new Problem('bad_input', 'Give either `change`, the clock of a change, or `agent`, a name.')
  if (change !== undefined) {
    const entry = requireChange(deps, actor, change)
    if (actor.kind === 'agent' && !isOwn(entry, actor)) throw notYours(entry.name)
    return { entries: [entry], author: entry.kind === 'agent' ? entry.name : undefined, notes: [] }
  }

  const author = agentNamed(deps, agent!, 'agent')
  const isAgent = actor.kind === 'agent'
  if (isAgent && author !== actor.name && !author.startsWith(`${actor.name}/`)) throw notYours(author)
  const start = journalStartFor(deps, actor)
  return {
    author,
    // Taking back its undos would bring its work back, and what it copied into a new board is not its work.
    entries: deps.history
      .entriesOf(author)
      .filter(({ clock, operation }) => clock > start && operation !== UNDO && operation !== COPY)
      .filter((entry) => !isAgent || isOwn(entry, actor)),
    notes: start > 0 ? [`The journal starts after clock ${start}, so any work up to then stays.`] : [],
  }
}

function outcomeOf(
  { shapes, records, journal }: HistoryDeps,
  plan: UndoPlan,
): Pick<Reply, 'undone' | 'left'> {
  const { changes, units, left } = plan
  const nameOf = (id: string): string =>
    isShapeId(id)
      ? shapes.nameOf(id as TLShapeId)
      : id.startsWith('page:')
        ? `page ${quote(((records.get(id) ?? journal.lastSeen(id)) as TLPage).name)}`
        : id
  const howOf = (id: string): Reply['undone'][number]['how'] => {
    const change = changes.get(id)
    return change && !change.after ? 'removed' : change && !change.before ? 'restored' : 'reverted'
  }
  const pages = [...changes.keys()].filter((id) => id.startsWith('page:'))
  return {
    undone: [...shapesIn(changes), ...pages]
      .filter((id) => units.has(id))
      .map((id) => ({ id: nameOf(id), how: howOf(id) })),
    left: [...left].map(([id, why]) => ({ id: nameOf(id), why })),
  }
}

/** A worker may be gone by now, so its agent hears too. */
function tell(
  { agents, messages }: HistoryDeps,
  author: string,
  actor: Actor,
  { change, shapes }: Input<'undo'>,
  { undone, left }: Pick<Reply, 'undone' | 'left'>,
): void {
  if (actor.kind === 'agent' && actor.name === author) return
  const done = [...Map.groupBy(undone, ({ how }) => how)].map(([how, all]) => {
    const ids = idsOf(all)
    return `${how} ${some(ids, 12)}`
  })
  const stays = left.length > 0 ? ` ${count(left.length, 'shape')} stayed, in whole or in part.` : ''
  const under = actor.kind === 'person' ? agents.get(author)?.under : undefined
  for (const name of under ? [author, under] : [author]) {
    const whose = name === author ? 'your' : `your worker ${quote(author)}'s`
    const what = `${shapes ? 'part of ' : ''}${whose} ${change === undefined ? 'work' : `change ${change}`}`
    messages.notify(name, {
      text: `${quote(actor.name)} undid ${what}: ${done.join('; ') || 'no shape'}.${stays}`,
      guest: actor.guest,
    })
  }
}
