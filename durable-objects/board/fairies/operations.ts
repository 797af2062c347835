import type { Actor } from '../../../protocol/actor.ts'
import { LIMITS } from '../../../protocol/limits.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import { ABILITIES, type Fairy, FAIRY_ACTOR, HATS } from '../../../protocol/operations/fairies.ts'
import { PEOPLE } from '../../../protocol/operations/messages.ts'
import { Problem } from '../../../protocol/problem.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Caller } from '../../replies.ts'
import { refuseIfRestrained } from '../commit/policy.ts'
import { end } from '../operations/control.ts'
import type { Parts } from '../parts.ts'
import type { KeptFairy } from './fairies.ts'

const NAMES = ['Fern', 'Moth', 'Pip', 'Wren', 'Thistle', 'Clover', 'Ember', 'Juniper']

const shown = ({ id, name, keeper, personality, hat, abilities }: KeptFairy): Fairy => ({
  id,
  name,
  keeper,
  personality,
  hat,
  abilities,
})
const mayChange = ({ id, kind, role }: Actor, { keeperId }: KeptFairy): boolean =>
  id === keeperId || (kind === 'person' && role === 'owner')

function requireOwn({ fairies }: Parts, reference: string, actor: Actor): KeptFairy {
  const fairy = fairies.require(reference)
  if (mayChange(actor, fairy)) return fairy
  throw new Problem(
    'forbidden',
    `${quote(fairy.name)} is ${quote(fairy.keeper)}'s fairy. Only they or the server's owner may change it.`,
  )
}

function freeName({ agents }: Parts): string {
  for (let i = 0; ; i++) {
    const name = NAMES[i % NAMES.length] + (i < NAMES.length ? '' : ` ${Math.floor(i / NAMES.length) + 1}`)
    if (!agents.find(name)) return name
  }
}

export const createFairy = (
  parts: Parts,
  input: Input<'createFairy'> & { origin: string },
  caller: Caller,
): Fairy =>
  parts.replies.once(caller, () => {
    const { fairies, agents, timeline, model } = parts
    const { actor } = caller
    if ('setup' in model) throw new Problem('not_configured', `No model is set up. ${model.setup}`)
    if (actor.id.startsWith(FAIRY_ACTOR))
      throw new Problem('forbidden', 'A fairy cannot add fairies. Ask a person.')
    // It would have none of its maker's limits.
    refuseIfRestrained(agents.restraintsOn(actor))
    const others = fairies.all()
    if (others.length >= LIMITS.fairies)
      throw new Problem('too_large', `A board has ${LIMITS.fairies} fairies at most. Remove one.`)
    const { name = freeName(parts), personality = '', abilities = [...ABILITIES], origin } = input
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
    const uses = (hat: string): number => others.filter((other) => other.hat === hat).length
    const fairy = fairies.add({
      ...{ name: agents.address(name), personality, abilities: [...new Set(abilities)], origin },
      ...{
        keeperId: actor.id,
        keeper: actor.name,
        hat: input.hat ?? HATS.toSorted((a, b) => uses(a) - uses(b))[0]!,
      },
      // The owner's fairies outlast the owner's session.
      grant: actor.kind === 'person' && actor.role === 'owner' ? undefined : actor.grant,
    })
    timeline.record(actor, 'control', `brought the fairy ${fairy.name}`)
    parts.messages.catchUp(fairy.name)
    parts.scheduler.schedule('fairies', 0)
    return shown(fairy)
  })

export const listFairies = (
  { fairies, usage, model }: Parts,
  _input: object,
  { actor }: Caller,
): Output<'listFairies'> => ({
  fairies: fairies.all().map((fairy) => ({ ...shown(fairy), isYours: mayChange(actor, fairy) })),
  ...('setup' in model ? model : { model: `${model.provider}/${model.name}` }),
  usage: usage.get(),
})

export function updateFairy(
  parts: Parts,
  { id, place, ...traits }: Input<'updateFairy'>,
  { actor }: Caller,
): Fairy {
  const { fairies, agents, records } = parts
  const fairy =
    Object.keys(traits).length > 0 ? { ...requireOwn(parts, id, actor), ...traits } : fairies.require(id)
  if (place && !records.pages().some((page) => page.id === place.page))
    throw new Problem('bad_input', 'the board has no such page.', 'place.page')
  fairies.update(fairy)
  if (place) agents.set(agents.address(fairy.name), 'cursor', JSON.stringify(place))
  return shown(fairy)
}

export async function dismiss(parts: Parts, fairy: KeptFairy, by: Pick<Actor, 'name'>): Promise<void> {
  parts.fairies.remove(fairy.id)
  end(parts, by, fairy.name)
  await parts.forgetFairy(fairy.id)
}

export async function removeFairy(
  parts: Parts,
  { id }: Input<'removeFairy'>,
  caller: Caller,
): Promise<Output<'removeFairy'>> {
  const fairy = requireOwn(parts, id, caller.actor)
  const reply = parts.replies.keep(caller, () => ({ removed: fairy.id }))
  await dismiss(parts, fairy, caller.actor)
  return reply
}

export const fairyChat = ({ fairies }: Parts, { id, after }: Input<'fairyChat'>): Output<'fairyChat'> => ({
  lines: fairies.chat(fairies.require(id).id, after),
})

export function setBudget(
  { usage, timeline }: Parts,
  { tokens }: Input<'setBudget'>,
  { actor }: Caller,
): Output<'setBudget'> {
  usage.setBudget(tokens)
  timeline.record(actor, 'control', `set the fairies' budget to ${tokens.toLocaleString('en')} tokens a day`)
  return usage.get()
}
