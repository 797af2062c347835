import type { Actor } from '../../../protocol/actor.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Input } from '../../../protocol/operations.ts'
import { UNDO_MINUTES } from '../../../protocol/operations/common.ts'
import { ABILITIES, type Fairy, FAIRY_ACTOR, HATS } from '../../../protocol/operations/fairies.ts'
import { PEOPLE } from '../../../protocol/operations/messages.ts'
import { HELPER } from '../../../protocol/operations/teams.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote } from '../../../protocol/wording.ts'
import { refuseIfRestrained } from '../commit/policy.ts'
import { end } from '../operations/control.ts'
import type { Parts } from '../parts.ts'
import { actorOf, type KeptFairy } from './fairies.ts'

/** How fairies come to a board, and leave it. */

const NAMES = ['Fern', 'Moth', 'Pip', 'Wren', 'Thistle', 'Clover', 'Ember', 'Juniper']
/** A helper draws, and neither talks nor hands work on. */
const OF_HELPERS: Fairy['abilities'] = ['scene', 'look', 'draw', 'exec', 'help']

export function requireModel({ model }: Parts): void {
  if ('setup' in model) throw new Problem('not_configured', `No model is set up. ${model.setup}`)
}

/** The link or token that work ends with, if this actor started it. The owner's outlasts the owner's session. */
export const lastingGrantOf = ({ kind, role, grant }: Actor): string | undefined =>
  kind === 'person' && role === 'owner' ? undefined : grant

function freeName({ agents }: Parts): string {
  for (let i = 0; ; i++) {
    const name = NAMES[i % NAMES.length] + (i < NAMES.length ? '' : ` ${Math.floor(i / NAMES.length) + 1}`)
    if (!agents.find(name)) return name
  }
}

/** Throws unless this actor may bring a fairy of this name to the board. */
export function refuseAnotherFairy({ fairies, agents }: Parts, actor: Actor, name: string): void {
  if (actor.id.startsWith(FAIRY_ACTOR))
    throw new Problem('forbidden', 'A fairy cannot add fairies. Ask a person.')
  // It would have none of its maker's limits.
  refuseIfRestrained(agents.restraintsOn(actor))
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
function freeUp(parts: Parts, name: string): void {
  const removed = parts.fairies.removed().find((each) => each.name.toLowerCase() === name.toLowerCase())
  if (removed) void erase(parts, removed)
}

export function addFairy(
  parts: Parts,
  actor: Actor,
  input: Input<'createFairy'> & { origin: string },
): KeptFairy {
  const { fairies, agents, timeline } = parts
  const { name = freeName(parts), personality = '', abilities = [...ABILITIES], origin } = input
  requireModel(parts)
  refuseAnotherFairy(parts, actor, name)
  freeUp(parts, name)
  const uses = (hat: string): number =>
    fairies.all().filter((other) => !other.under && other.hat === hat).length
  const fairy = fairies.add({
    ...{ name: agents.address(name), personality, abilities: [...new Set(abilities)], origin },
    ...{ keeperId: actor.id, keeper: actor.name, grant: lastingGrantOf(actor) },
    hat: input.hat ?? HATS.toSorted((a, b) => uses(a) - uses(b))[0]!,
  })
  timeline.record(actor, 'control', `brought the fairy ${fairy.name}`)
  parts.messages.catchUp(fairy.name)
  parts.scheduler.schedule('fairies', 0)
  return fairy
}

/** A fairy for one task. It is a worker under its lead, and so has the lead's stop, fence and undo. */
export function addHelper(parts: Parts, lead: Actor, origin: string): KeptFairy {
  const { fairies, agents } = parts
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
  freeUp(parts, nameOf(n))
  const helper = fairies.add({
    ...{ name: nameOf(n), under: lead.name, personality, hat, origin },
    ...{ keeperId, keeper: lead.name, grant: lastingGrantOf(lead) },
    abilities: abilities.filter((ability) => OF_HELPERS.includes(ability)),
  })
  agents.noteCall(actorOf(helper))
  return helper
}

async function erase(parts: Parts, { id }: KeptFairy): Promise<void> {
  parts.fairies.remove(id)
  await parts.forgetFairy(id)
}

/** Removes a fairy for good. */
export async function dismiss(parts: Parts, fairy: KeptFairy, by: Pick<Actor, 'name'>): Promise<void> {
  end(parts, by, fairy.name)
  await erase(parts, fairy)
}

/** The board's job for fairies that can no longer be brought back. It gives the delay until it should look again, if it should. */
export async function eraseRemovedFairies(parts: Parts): Promise<number | undefined> {
  const span = UNDO_MINUTES * 60_000
  for (const fairy of parts.fairies.removed(Date.now() - span)) await erase(parts, fairy)
  return parts.fairies.removed().length > 0 ? span : undefined
}
