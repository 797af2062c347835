import { LIMITS } from '../../../protocol/limits.ts'
import { FAIRY_ACTOR } from '../../../protocol/operations/fairies.ts'
import type { Message } from '../../../protocol/operations/messages.ts'
import type { Caller } from '../../replies.ts'
import type { Parts } from '../parts.ts'
import { serialOf } from '../serial-ids.ts'
import type { KeptFairy, KeyedLine } from './fairies.ts'

/** What a fairy tells its board, between steps and while the model writes. */
export interface Report {
  lines?: KeyedLine[]
  tokens?: number
  /** Messages that it has dealt with, and that get no answer. */
  settled?: { id: string; outcome: 'done' | 'failed' }[]
}

export interface Standing {
  fairy: KeptFairy
  isStopped: boolean
  tokensLeft: number
  /** All that it has yet to deal with, oldest first. `isCall` says that one sets it to work. */
  messages: (Message & { isCall: boolean })[]
}

/** Seconds. It is renewed after each step. */
const LEASE = 2 * LIMITS.stepSeconds

/** The notices that ask for something: a task that is ready, a zone's job, and an answer. Others only tell it how things are. */
const CALLING_NOTICE = /^Task t\d+ |^Zone |^".*?" (answered|dismissed) a\d+ /

/** A message to all would have every fairy do the same job, so it is for the sender's own first fairy, or else the board's. */
function isCallFor(
  { fairies, agents, messages }: Parts,
  fairy: KeptFairy,
  { id, to, from, fromKind, text, deliveries }: Message,
): boolean {
  if (fromKind === 'board') return CALLING_NOTICE.test(text)
  if (to) return true
  // A new fairy is given the recent messages to all, which others may have dealt with.
  const isTaken = deliveries.some(
    ({ agent, status }) => !fairies.has(agent) && (status === 'done' || status === 'delivered'),
  )
  if (isTaken || messages.isAnswered(serialOf('m', id))) return false
  const free = fairies.all().filter(({ name }) => !agents.get(name)?.stoppedBy)
  return fromKind === 'person' && (free.find(({ keeper }) => keeper === from) ?? free[0])?.id === fairy.id
}

/** Gives every open message each time, so that one is not lost if the fairy dies before it has stored it. */
export function fairyPulse(
  parts: Parts,
  { lines = [], tokens, settled = [] }: Report,
  { actor }: Caller,
): Standing {
  const { fairies, usage, queue, messages, agents, announce } = parts
  if (tokens) usage.add(tokens)
  const fairy = fairies.require(actor.id.slice(FAIRY_ACTOR.length))
  const { name } = fairy
  for (const line of lines) fairies.write(fairy.id, line)
  for (const { id, outcome } of settled) queue.finish(serialOf('m', id), name, outcome)
  const isStopped = agents.restraintsOn(actor).stoppedBy !== undefined
  const taken = queue.waiting(name).filter((n) => !isStopped || messages.get(n)!.stop)
  for (const n of taken) queue.lease(n, name, LEASE)
  const waiting = new Set(queue.waiting(name))
  const open = queue
    .open(name)
    .filter((n) => !waiting.has(n))
    .toSorted((a, b) => a - b)
  if (tokens) for (const n of open) queue.renew(n, name, LEASE)
  if (taken.length + settled.length > 0) announce('messages', 'agents')
  if (lines.some(({ change }) => change)) announce('agents')
  const { tokens: used, budget } = usage.get()
  return {
    fairy,
    isStopped,
    tokensLeft: budget - used,
    messages: open
      .map((n) => messages.get(n)!)
      .map((message) => ({ ...message, isCall: isCallFor(parts, fairy, message) })),
  }
}
