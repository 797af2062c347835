import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import type { Input } from '../../../../protocol/operations.ts'
import { UNDO_MINUTES } from '../../../../protocol/operations/common.ts'
import { ABILITIES, type Fairy, FAIRY_ACTOR, HATS } from '../../../../protocol/operations/fairies.ts'
import { PEOPLE } from '../../../../protocol/operations/steering/messages.ts'
import { HELPER } from '../../../../protocol/operations/teams.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { end } from '../steering/control.ts'
import type { FairiesDeps } from './deps.ts'
import { actorOf, type StoredFairy } from './fairies.ts'

/** How fairies come to a board, and leave it. */

const NAMES = ['Fern', 'Moth', 'Pip', 'Wren', 'Thistle', 'Clover', 'Ember', 'Juniper']
/** A helper draws, and neither talks nor hands work on. */
const OF_HELPERS: Fairy['abilities'] = ['scene', 'look', 'draw', 'exec', 'help']

export function requireModel({ model }: FairiesDeps): void {
  if ('setup' in model) throw new Problem('not_configured', `No model is set up. ${model.setup}`)
}

/** The grant that work ends with, if this actor started it. A member's outlasts their session. */
export const lastingGrantOf = ({ kind, guest, member, grant }: Actor): string | undefined =>
  kind === 'person' && !guest ? member : grant

function freeName({ agents }: FairiesDeps): string {
  for (let i = 0; ; i++) {
    const name = NAMES[i % NAMES.length] + (i < NAMES.length ? '' : ` ${Math.floor(i / NAMES.length) + 1}`)
    if (!agents.find(name)) return name
  }
}

/** Throws unless this actor may bring a fairy of this name to the board. */
export function refuseAnotherFairy({ fairies, agents }: FairiesDeps, actor: Actor, name: string): void {
  if (actor.id.startsWith(FAIRY_ACTOR))
    throw new Problem('forbidden', 'A fairy cannot add fairies. Ask a person.')

  if (fairies.all().filter(({ under }) => !under).length >= LIMITS.fairies)
    throw new Problem('too_large', `A board has ${LIMITS.fairies} fairies at most. Remove one.`)

  if (
    fairies.has(name) ||
    (agents.find(name)?.seenAt && !agents.find(name)!.ended) ||
    /\/|^(all|everyone|\*)$/i.test(name) ||
    name.toLowerCase() === PEOPLE
  )
    throw new Problem(
      'taken',
      `${quote(name)} could be taken for another agent, or for everyone. Choose another.`,
      'name',
    )
}

/** A removed fairy gives up its name, and with it the chance to come back. */
function freeUp(deps: FairiesDeps, name: string): void {
  const removed = deps.fairies.removed().find((each) => each.name.toLowerCase() === name.toLowerCase())
  if (removed) void erase(deps, removed)
}

export function addFairy(
  deps: FairiesDeps,
  actor: Actor,
  input: Input<'createFairy'> & { origin: string },
): StoredFairy {
  const { fairies, agents, timeline } = deps
  const { name = freeName(deps), personality = '', abilities = [...ABILITIES], origin } = input
  requireModel(deps)
  refuseAnotherFairy(deps, actor, name)
  freeUp(deps, name)
  const uses = (hat: string): number =>
    fairies.all().filter((other) => !other.under && other.hat === hat).length
  const fairy = fairies.add({
    ...{ name: agents.address(name), personality, abilities: [...new Set(abilities)], origin },
    ...{ keeperId: actor.id, keeper: actor.name, grant: lastingGrantOf(actor) },
    hat: input.hat ?? HATS.toSorted((a, b) => uses(a) - uses(b))[0]!,
  })
  deps.directors.claim({
    name: fairy.name,
    member: actor.member,
    memberName: actor.memberName,
    isShared: true,
  })
  timeline.record(actor, 'control', `brought the fairy ${fairy.name}`)
  deps.messages.welcome(fairy.name)
  deps.scheduler.schedule('fairies', 0)
  return fairy
}

/** A fairy for one task. It is a worker under its lead, and so has the lead's stop, fence and undo. */
export function addHelper(deps: FairiesDeps, lead: Actor, origin: string): StoredFairy {
  const { fairies, agents } = deps
  const {
    personality = '',
    hat = 'antennae',
    abilities = OF_HELPERS,
    keeperId = lead.id,
  } = fairies.all().find(({ name }) => name === lead.name) ?? {}
  const nameOf = (n: number): string => `${lead.name}/${HELPER} ${n}`
  let n = 1
  // A stop that a person gave an earlier helper outlasts it.
  while (fairies.has(nameOf(n)) || agents.find(nameOf(n))?.stoppedBy) n++
  freeUp(deps, nameOf(n))
  const helper = fairies.add({
    ...{ name: nameOf(n), under: lead.name, personality, hat, origin },
    ...{ keeperId, keeper: lead.name, grant: lastingGrantOf(lead) },
    abilities: abilities.filter((ability) => OF_HELPERS.includes(ability)),
  })
  agents.noteCall(actorOf(helper))
  return helper
}

async function erase(deps: FairiesDeps, { id }: StoredFairy): Promise<void> {
  deps.fairies.remove(id)
  await deps.objectOf(id).forget()
}

/** Removes a fairy for good. */
export async function dismiss(deps: FairiesDeps, fairy: StoredFairy, by: Pick<Actor, 'name'>): Promise<void> {
  end(deps, by, fairy.name)
  await erase(deps, fairy)
}

/** The board's job for fairies that can no longer be brought back. Returns the delay until its next run, or undefined if it needs none. */
export async function eraseRemovedFairies(deps: FairiesDeps): Promise<number | undefined> {
  const span = UNDO_MINUTES * 60_000
  for (const fairy of deps.fairies.removed(Date.now() - span)) await erase(deps, fairy)
  return deps.fairies.removed().length > 0 ? span : undefined
}
