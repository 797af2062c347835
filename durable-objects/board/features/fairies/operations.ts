import type { Actor } from '../../../../protocol/actor.ts'
import { historyStartOf } from '../../../../protocol/guests.ts'
import { OPERATIONS, type Input } from '../../../../protocol/operations.ts'
import { UNDO_MINUTES } from '../../../../protocol/operations/common.ts'
import type { Fairy } from '../../../../protocol/operations/fairies.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import type { Handler } from '../../core/handler.ts'
import { end } from '../steering/control.ts'
import type { FairiesDeps } from './deps.ts'
import type { StoredFairy } from './fairies.ts'
import { addFairy, lastingGrantOf, refuseAnotherFairy } from './roster.ts'

/** Leaves out what only the server knows of a fairy. */
const shown = (fairy: StoredFairy): Fairy => OPERATIONS.createFairy.output.parse(fairy)
const mayChange = ({ id, kind, role }: Actor, { keeperId }: StoredFairy): boolean =>
  id === keeperId || (kind === 'person' && role === 'owner')

function requireOwn(fairy: StoredFairy, actor: Actor): StoredFairy {
  if (mayChange(actor, fairy)) return fairy
  throw new Problem(
    'forbidden',
    `${quote(fairy.name)} is ${quote(fairy.keeper)}'s fairy. Only they or an owner may change it.`,
  )
}

export async function createFairy(
  deps: FairiesDeps,
  input: Input<'createFairy'> & { origin: string },
  caller: Caller,
): Promise<Fairy> {
  // From now on the board is told when the fairy's grant changes, even while the fairy is idle.
  await deps.grants.stateOf(lastingGrantOf(caller.actor))
  return deps.idempotency.once(caller, () => shown(addFairy(deps, caller.actor, input)))
}

function activityOf(
  { fairies, queue, fairyHooks }: FairiesDeps,
  { id, name, server }: StoredFairy,
): string | undefined {
  if (server) return `Using ${server}`
  if (fairies.isWaiting(id) && queue.open(name).length > 0) return 'Waiting for a busy model'
  return fairyHooks.isLeading.some((leads) => leads(name)) ? 'Waiting for its team' : undefined
}

export const listFairies: Handler<FairiesDeps, 'listFairies'> = (deps, _input, { actor }) => {
  const { fairies, usage, model } = deps
  return {
    fairies: fairies.all().map((fairy) => ({
      ...shown(fairy),
      isYours: mayChange(actor, fairy),
      activity: activityOf(deps, fairy),
    })),
    ...('setup' in model ? { setup: model.setup } : { model: `${model.provider}/${model.name}` }),
    usage: usage.get(),
  }
}

export const updateFairy: Handler<FairiesDeps, 'updateFairy'> = (
  deps,
  { id, place, ...traits },
  { actor },
) => {
  const { fairies, agents, records } = deps
  const fairy =
    Object.keys(traits).length > 0
      ? { ...requireOwn(fairies.require(id), actor), ...traits }
      : fairies.require(id)
  if (place && !records.pages().some((page) => page.id === place.page))
    throw new Problem('bad_input', 'the board has no such page.', 'place.page')
  fairies.update(fairy)
  if (place) agents.set(agents.address(fairy.name), 'cursor', JSON.stringify(place))
  return shown(fairy)
}

export const removeFairy: Handler<FairiesDeps, 'removeFairy'> = (deps, { id }, caller) =>
  deps.idempotency.once(caller, () => {
    const fairy = requireOwn(deps.fairies.require(id), caller.actor)
    deps.fairies.setRemoved(fairy.id, true)
    end(deps, caller.actor, fairy.name)
    deps.scheduler.schedule('removedFairies', UNDO_MINUTES * 60_000)
    return { removed: fairy.id }
  })

export const restoreFairy: Handler<FairiesDeps, 'restoreFairy'> = (deps, { id }, caller) =>
  deps.idempotency.once(caller, () => {
    const { fairies, agents, timeline } = deps
    const fairy = fairies.removed().find((each) => !each.under && (each.id === id || each.name === id))
    if (!fairy)
      throw new Problem(
        'not_found',
        `no fairy with it was removed in the last ${UNDO_MINUTES} minutes.`,
        'id',
      )
    requireOwn(fairy, caller.actor)
    refuseAnotherFairy(deps, caller.actor, fairy.name)
    fairies.setRemoved(fairy.id, false)
    agents.address(fairy.name)
    timeline.record(caller.actor, 'control', `brought back the fairy ${fairy.name}`)
    return shown(fairy)
  })

export const fairyChat: Handler<FairiesDeps, 'fairyChat'> = ({ fairies }, { id, after }, { actor }) => ({
  lines: fairies.chat(fairies.require(id).id, historyStartOf(actor), after),
})

export const setBudget: Handler<FairiesDeps, 'setBudget'> = ({ usage, timeline }, { tokens }, { actor }) => {
  usage.setBudget(tokens)
  timeline.record(actor, 'control', `set the fairies' budget to ${tokens.toLocaleString('en')} tokens a day`)
  return usage.get()
}
