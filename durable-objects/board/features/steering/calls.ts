import { type Actor, hasRole } from '../../../../protocol/actor.ts'
import { FLOW_ACTOR } from '../../../../protocol/flows.ts'
import { GUEST_MARK } from '../../../../protocol/message-text.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import { count, quote } from '../../../../protocol/wording.ts'
import type { SteeringDeps } from './deps.ts'

/**
 * Lists the calling agent as present, and if it has just come, queues it the recent messages to all. A session that
 * has just been ended starts again only with `scene` or `inbox`, and never with work from before the end.
 */
export function noteCall(
  { agents, directors, messages }: SteeringDeps,
  actor: Actor,
  operation: string,
): void {
  if (actor.kind !== 'agent' || agents.haltedAt(actor) > (actor.startedAt ?? Infinity)) return
  const isBuiltIn = actor.id === FLOW_ACTOR || actor.id.startsWith(FAIRY_ACTOR)
  if (operation !== 'scene' && operation !== 'inbox' && !isBuiltIn && agents.isJustEnded(actor)) return
  const isNew = agents.noteCall(actor)
  if (actor.id !== FLOW_ACTOR) directors.claim(actor)
  if (isNew) messages.welcome(actor.under ?? actor.name)
}

/** What an agent is told on any reply: that it was ended or is stopped, or that messages wait. It leases nothing. */
export function steeringFor(
  { agents, queue, messages }: SteeringDeps,
  actor: Actor,
  wasEnded: boolean,
): string | undefined {
  // A viewer has no inbox, and nothing to stop.
  if (actor.kind !== 'agent' || !hasRole(actor, 'editor')) return undefined
  if (wasEnded)
    return 'ENDED: a person ended your session. Leave this board, unless your user tells you to go on.'
  const { stoppedBy } = agents.restraintsOn(actor)
  const waiting = queue.waiting(actor.name)
  const first = waiting[0] === undefined ? undefined : messages.get(waiting[0])
  if (stoppedBy) {
    const backlog = waiting.length - (first?.stop ? 1 : 0)
    const rest = backlog > 0 ? ` ${count(backlog, 'other message')} in your inbox.` : ''
    return `STOP: ${quote(stoppedBy)} said "stop". Your writes are refused until a person resumes you.${rest}`
  }
  if (!first) return undefined
  const preview = `${first.id} from ${quote(first.from)}${first.guest ? ` ${GUEST_MARK}` : ''}: ${quote(first.text, 200)}`
  return `${count(waiting.length, 'message')} in your inbox. ${waiting.length > 1 ? 'First, ' : ''}${preview}`
}
