import { LIMITS } from '../../../../protocol/limits.ts'
import { FAIRY_ACTOR } from '../../../../protocol/operations/fairies.ts'
import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal } from '../../core/handler.ts'
import { serialOf } from '../../core/serial-ids.ts'
import { failMessage } from '../steering/task-changes.ts'
import { firstFairyFor } from './candidates.ts'
import type { FairiesDeps } from './deps.ts'
import type { StoredFairy } from './fairies.ts'
import type { FairyStatus, ProgressReport } from './progress.ts'

/** Seconds. It is renewed after each step. */
const LEASE = 2 * LIMITS.stepSeconds

/** A message to all would have every fairy do the same job, so it sets only one to work. */
function isRequestFor(
  deps: FairiesDeps,
  fairy: StoredFairy,
  { id, to, from, fromKind, kind, replyTo, deliveries }: Message,
): boolean {
  const { fairies, agents, messages, queue } = deps
  if (fromKind === 'board') return kind !== undefined && kind !== 'resume'
  // An agent's answer to work that has since been stopped must not set that work going again.
  const asked = fromKind === 'agent' && replyTo ? messages.get(serialOf('m', replyTo)) : undefined
  if (asked && Date.parse(asked.at) <= agents.haltedAt(fairy)) return false
  if (to) return true
  const taker = queue.takerOf(serialOf('m', id))
  if (taker) return taker === fairy.name
  // A new fairy is given the recent messages to all, which others may have dealt with.
  const isTaken = deliveries.some(
    ({ agent, status }) => !fairies.has(agent) && (status === 'done' || status === 'delivered'),
  )
  if (isTaken || messages.answerTo(serialOf('m', id))) return false
  return fromKind === 'person' && firstFairyFor(deps, from)?.id === fairy.id
}

/** Returns every open message each time, so that one is not lost if the fairy dies before it has stored it. */
export const reportFairyProgress = internal(
  { passive: true },
  (deps: FairiesDeps, report: ProgressReport, { actor }: Caller): FairyStatus => {
    const { fairies, usage, queue, messages, agents, fairyHooks, announce } = deps
    const { lines = [], tokens, cached, retryAt, using, accepted = [], overheard = [], settled = [] } = report
    if (tokens) usage.add(tokens, cached)
    if (retryAt) deps.scheduler.schedule('fairies', retryAt - Date.now())
    const fairy = fairies.require(actor.id.slice(FAIRY_ACTOR.length))
    const { name } = fairy
    fairies.setWaiting(fairy.id, retryAt !== undefined)
    for (const line of lines)
      fairies.write(fairy.id, {
        ...line,
        effect: line.change ? deps.timeline.effectOf(line.change) : undefined,
      })
    if (using !== undefined && using?.server !== fairy.server)
      fairies.update({ ...fairy, server: using?.server })
    if (using)
      deps.timeline.record(
        actor,
        'control',
        `used ${quote(using.tool, 80)} of the outside server ${using.server}`,
      )
    for (const react of fairyHooks.onProgress) react(fairy, report)
    for (const id of accepted) queue.noteTaken(serialOf('m', id), name, true)
    for (const id of overheard) {
      queue.noteTaken(serialOf('m', id), name, false)
      queue.finish(serialOf('m', id), name, 'done')
    }
    for (const { id, outcome } of settled) {
      if (outcome === 'failed') failMessage(deps, serialOf('m', id), name, report.ending!.text)
      else queue.finish(serialOf('m', id), name, outcome)
    }
    const isStopped = agents.restraintsOn(actor).stoppedBy !== undefined
    const waiting = new Set(queue.waiting(name))
    const taken = [...waiting].filter((n) => !isStopped || messages.get(n)!.stop)
    for (const n of taken) {
      queue.lease(n, name, LEASE)
      waiting.delete(n)
    }
    const open = queue
      .open(name)
      .filter((n) => !waiting.has(n))
      .toSorted((a, b) => a - b)
    const isLeading = fairyHooks.isLeading.some((leads) => leads(name))
    if (tokens || retryAt || isLeading) for (const n of open) queue.renew(n, name, LEASE)
    if (taken.length + overheard.length + settled.length > 0) announce('messages', 'agents')
    if (lines.some(({ change }) => change)) announce('agents')
    const { steps = [], others = [] } = Object.groupBy(
      open.map((n) => messages.get(n)!),
      ({ kind }) => (kind === 'flowStep' ? 'steps' : 'others'),
    )
    const { tokens: used, budget } = usage.get()
    return {
      fairy,
      isStopped,
      haltedAt: agents.haltedAt(actor),
      isLeading,
      tokensLeft: budget - used,
      servers: fairy.abilities.includes('servers') ? deps.toolServers.all() : [],
      messages: others.map((message) => ({ ...message, isRequest: isRequestFor(deps, fairy, message) })),
      steps,
    }
  },
)
