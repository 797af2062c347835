import type { Actor } from '../../../../protocol/actor.ts'
import { PLAN } from '../../../../protocol/commands.ts'
import { mayDirectAgents, noAgentsForGuest } from '../../../../protocol/guests.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import type { Input, Output } from '../../../../protocol/operations.ts'
import { PEOPLE, type Leased, type Message } from '../../../../protocol/operations/steering/messages.ts'
import { badCursor, Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal, type Handler } from '../../core/handler.ts'
import { expandCommand, putInPlanMode } from './commands.ts'
import { mayResume, resume, saysStop, stop } from './control.ts'
import type { SteeringDeps } from './deps.ts'
import { authorityOf } from './directors.ts'
import type { Draft } from './messages.ts'
import { isShownTo } from '../../core/visibility.ts'
import { serialId, serialOf } from '../../core/serial-ids.ts'
import { linksTo } from '../../core/shape-links.ts'
import { eventOf, excerptOf, noteRequest } from './requests.ts'
import { failMessage } from './task-changes.ts'

const RESUME = /^resume[\s.!]*$/i
const ALL = /^(all|everyone|\*)$/i
const PAGE_SIZE = 50
const INBOX_SIZE = 20
/** Characters of text and ids in one inbox reply, so that a model's reply is not cut and a leased message lost. */
const INBOX_LENGTH = 6000

export async function sendMessage(
  deps: SteeringDeps,
  input: Input<'sendMessage'> & Pick<Draft, 'kind' | 'words' | 'members'>,
  caller: Caller,
): Promise<Output<'sendMessage'>> {
  const { messages, agents, queue, timeline, idempotency } = deps
  const { actor } = caller
  const mayRunCommand =
    !input.kind && input.to?.toLowerCase() !== PEOPLE && (actor.kind === 'person' || !input.replyTo)
  const command = mayRunCommand ? await expandCommand(deps, input.text) : undefined
  const { text, kind, words, members } = command
    ? { ...input, text: command.text, kind: 'command' as const, words: input.text }
    : input
  const isStop = !kind && saysStop(text, input.to)
  if (input.failed && !input.replyTo) throw new Problem('bad_input', 'it goes with `replyTo`.', 'failed')
  // An answer may settle a step of a flow.
  if (!mayDirectAgents(actor) && (input.to?.toLowerCase() !== PEOPLE || input.replyTo))
    throw noAgentsForGuest()
  const shapes = await linksTo(deps, input.shapes)
  return idempotency.once(caller, () => {
    const original =
      input.replyTo === undefined ? undefined : requireMessage(deps, actor, input.replyTo, 'replyTo')
    if (original) for (const react of deps.steeringHooks.onAnswer) react(original, input, actor)
    const replyTo = original && serialOf('m', original.id)
    const given = input.to ?? (original && (original.fromKind === 'agent' ? original.from : PEOPLE))
    const to = given && recipientOf(deps, given)
    const isDirect = actor.kind === 'person' && to !== PEOPLE && !kind
    const addressed = to ? [to] : agents.present().flatMap(({ name, under }) => (under ? [] : name))
    const isResume = isDirect && RESUME.test(text)
    if (isResume)
      for (const name of addressed.filter((each) => mayResume(deps, actor, each))) resume(deps, actor, name)
    else if (actor.kind === 'person' && to !== PEOPLE && !isStop) noteRequest(deps, actor, to)
    const n = messages.send({
      ...{ from: actor.name, fromKind: actor.kind, guest: actor.guest, member: authorityOf(actor) },
      ...{ to, kind: isResume ? 'resume' : kind, text, words, members, shapes, stop: isStop, replyTo },
    })

    if (command?.name === PLAN && actor.kind === 'person' && to !== PEOPLE)
      putInPlanMode(deps, actor, addressed)
    if (replyTo && actor.kind === 'agent') {
      if (input.failed) failMessage(deps, replyTo, actor.name, text)
      else queue.finish(replyTo, actor.name, 'done')
    }
    if (!to && isStop) for (const name of addressed) if (name !== actor.name) queue.add(n, name, null)
    if (isDirect && isStop) for (const name of addressed) stop(deps, actor, name)
    else
      timeline.record(
        actor,
        'message',
        original ? `answered${excerptOf(text)}` : eventOf({ kind, text, words }, to),
        { shapes },
      )
    return { id: serialId('m', n) }
  })
}

/** Returns undefined for all agents. A name that only a person has used means the people, and not a future agent. */
function recipientOf({ agents, messages }: SteeringDeps, given: string): string | undefined {
  if (given.toLowerCase() === PEOPLE) return PEOPLE
  if (agents.find(given)) return agents.address(given)
  if (ALL.test(given)) return undefined
  if (messages.isPerson(given)) return PEOPLE
  return agents.address(agents.meant(given))
}

function requireMessage({ messages }: SteeringDeps, actor: Actor, id: string, field: string): Message {
  const message = messages.get(serialOf('m', id))
  const isOwn = actor.kind === 'agent' && message?.deliveries.some(({ agent }) => agent === actor.name)
  if (message && (isOwn || isShownTo(actor, message.at))) return message
  throw new Problem('not_found', `there is no message ${quote(id)}.`, field)
}

export const listMessages: Handler<SteeringDeps, 'listMessages'> = (
  { messages },
  { cursor, limit = PAGE_SIZE, ...filter },
  { actor },
) => {
  const upTo = cursor ? serialOf('m', cursor) : Number.MAX_SAFE_INTEGER
  if (!upTo) throw badCursor()
  const page = messages.page(upTo, limit + 1, filter).filter(({ at }) => isShownTo(actor, at))
  return { messages: page.slice(0, limit), cursor: page[limit]?.id }
}

/** A look at the inbox, with no waiting. `releaseAt` is when a lease next ends, and so when to look again. */
export function inbox(
  deps: SteeringDeps,
  input: Input<'inbox'>,
  caller: Caller,
): Output<'inbox'> & { releaseAt?: number } {
  const { queue, idempotency, announce } = deps
  const { actor } = caller

  const { ack = [], release = [], renew = [], lease = LIMITS.leaseSeconds, limit = INBOX_SIZE } = input
  const own = (id: string, field: string): number => {
    if (requireMessage(deps, actor, id, field).deliveries.some(({ agent }) => agent === actor.name))
      return serialOf('m', id)
    throw new Problem('not_found', `${quote(id)} was not sent to ${quote(actor.name)}.`, field)
  }
  // An empty reply is not kept under a key, as the same call goes on to wait.
  const isEmpty = queue.waiting(actor.name).length === 0
  return idempotency.once(isEmpty && !idempotency.recall(caller) ? { actor } : caller, () => {
    for (const id of ack) queue.finish(own(id, 'ack'), actor.name, 'done')
    for (const id of renew) queue.renew(own(id, 'renew'), actor.name, lease)
    const messages = take(deps, actor, limit, lease)
    for (const id of release) queue.release(own(id, 'release'), actor.name)
    if (ack.length + release.length + messages.length > 0) announce('messages', 'agents')
    return { messages, more: queue.waiting(actor.name).length, releaseAt: queue.nextRelease(actor.name) }
  })
}

/** `inbox` for a long poll, which must not restart a session that has just been ended. */
export const inboxAgain = internal({ passive: true }, (...args: Parameters<typeof inbox>) => inbox(...args))

function take({ queue, messages }: SteeringDeps, { name }: Actor, limit: number, seconds: number): Leased[] {
  const taken: Leased[] = []
  let length = 0
  for (const n of queue.waiting(name).slice(0, limit)) {
    const { status: _status, deliveries: _deliveries, ...message } = messages.get(n)!
    const shapes = idsOf(message.shapes)
    length += message.text.length + shapes.join().length
    if (taken.length > 0 && length > INBOX_LENGTH) break
    taken.push({ ...message, shapes, attempt: queue.lease(n, name, seconds) })
  }
  return taken
}
