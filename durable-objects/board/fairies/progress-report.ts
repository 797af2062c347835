import { LIMITS } from '../../../protocol/limits.ts'
import { FAIRY_ACTOR } from '../../../protocol/operations/fairies.ts'
import type { Message } from '../../../protocol/operations/messages.ts'
import { quote } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import { moveTask } from '../operations/task-changes.ts'
import type { Parts } from '../parts.ts'
import { serialId, serialOf } from '../serial-ids.ts'
import type { KeptFairy, KeyedLine } from './fairies.ts'
import type { ToolServer } from './tool-servers.ts'

/** What a fairy tells its board, between steps and while the model writes. */
export interface ProgressReport {
  lines?: KeyedLine[]
  tokens?: number
  /** The outside tool that it is about to call, or null once it has. */
  using?: { server: string; tool: string } | null
  /** Messages that it has begun on. */
  accepted?: string[]
  /** How its run ended, which is how its part of a team's work ends. */
  ending?: { text: string; outcome: 'done' | 'failed' }
  /** Messages that it has dealt with, and that get no answer. */
  settled?: { id: string; outcome: 'done' | 'failed' }[]
}

export interface FairyStatus {
  fairy: KeptFairy
  isStopped: boolean
  /** Whether tasks that it has handed out are still open. */
  isLeading: boolean
  tokensLeft: number
  servers: ToolServer[]
  /** All that it has yet to deal with, oldest first. `isCall` says that one sets it to work. */
  messages: (Message & { isCall: boolean })[]
  /** The steps of flows, which it does beside that. */
  steps: Message[]
}

/** Seconds. It is renewed after each step. */
const LEASE = 2 * LIMITS.stepSeconds

/** A message to all would have every fairy do the same job, so it is for the sender's own first fairy, or else the board's. */
function isCallFor(
  { fairies, agents, messages }: Parts,
  fairy: KeptFairy,
  { id, to, from, fromKind, kind, deliveries }: Message,
): boolean {
  if (fromKind === 'board') return kind !== undefined
  if (to) return true
  // A new fairy is given the recent messages to all, which others may have dealt with.
  const isTaken = deliveries.some(
    ({ agent, status }) => !fairies.has(agent) && (status === 'done' || status === 'delivered'),
  )
  if (isTaken || messages.answerTo(serialOf('m', id))) return false
  const free = fairies.all().filter(({ name, under }) => !under && !agents.get(name)?.stoppedBy)
  return fromKind === 'person' && (free.find(({ keeper }) => keeper === from) ?? free[0])?.id === fairy.id
}

/** A fairy need not keep its team's task up to date, and a helper cannot. One that has asked a person is not done. */
function moveShares(parts: Parts, fairy: KeptFairy, { accepted = [], ending }: ProgressReport): void {
  const { teams, asks } = parts
  for (const { message, task } of accepted.length > 0 ? teams.all() : [])
    if (
      task?.status === 'todo' &&
      task.owner === fairy.name &&
      accepted.includes(serialId('m', message ?? 0))
    )
      moveTask(parts, fairy, task, { status: 'doing', owner: fairy.name })
  if (!ending || (ending.outcome === 'done' && asks.pending().some(({ by }) => by === fairy.name))) return
  for (const { task } of teams.doneBy(fairy.name))
    moveTask(parts, fairy, task, { status: ending.outcome, note: ending.text })
}

/** Gives every open message each time, so that one is not lost if the fairy dies before it has stored it. */
export function reportFairyProgress(parts: Parts, report: ProgressReport, { actor }: Caller): FairyStatus {
  const { fairies, usage, queue, messages, agents, teams, announce } = parts
  const { lines = [], tokens, using, settled = [] } = report
  if (tokens) usage.add(tokens)
  const fairy = fairies.require(actor.id.slice(FAIRY_ACTOR.length))
  const { name } = fairy
  for (const line of lines) fairies.write(fairy.id, line)
  if (using !== undefined && using?.server !== fairy.server)
    fairies.update({ ...fairy, server: using?.server })
  if (using)
    parts.timeline.record(
      actor,
      'control',
      `used ${quote(using.tool, 80)} of the outside server ${using.server}`,
    )
  moveShares(parts, fairy, report)
  for (const { id, outcome } of settled) queue.finish(serialOf('m', id), name, outcome)
  const isStopped = agents.restraintsOn(actor).stoppedBy !== undefined
  const taken = queue.waiting(name).filter((n) => !isStopped || messages.get(n)!.stop)
  for (const n of taken) queue.lease(n, name, LEASE)
  const waiting = new Set(queue.waiting(name))
  const open = queue
    .open(name)
    .filter((n) => !waiting.has(n))
    .toSorted((a, b) => a - b)
  const isLeading = teams.isLeading(name)
  if (tokens || isLeading) for (const n of open) queue.renew(n, name, LEASE)
  if (taken.length + settled.length > 0) announce('messages', 'agents')
  if (lines.some(({ change }) => change)) announce('agents')
  const { steps = [], others = [] } = Object.groupBy(
    open.map((n) => messages.get(n)!),
    ({ kind }) => (kind === 'flowStep' ? 'steps' : 'others'),
  )
  const { tokens: used, budget } = usage.get()
  return {
    fairy,
    isStopped,
    isLeading,
    tokensLeft: budget - used,
    servers: fairy.abilities.includes('servers') ? parts.toolServers.all() : [],
    messages: others.map((message) => ({ ...message, isCall: isCallFor(parts, fairy, message) })),
    steps,
  }
}
