import type { TLShapeId } from '@tldraw/tlschema'
import type { Actor } from '../../../protocol/actor.ts'
import { agentColorOf } from '../../../protocol/agent-look.ts'
import { historyStartOf } from '../../../protocol/guests.ts'
import type { Input, Output } from '../../../protocol/operations.ts'
import type { Agent, AgentMode } from '../../../protocol/operations/agents.ts'
import { Problem } from '../../../protocol/problem.ts'
import { count, quote, some } from '../../../protocol/wording.ts'
import type { Caller } from '../../idempotency-store.ts'
import type { AgentRow } from '../agents/agents.ts'
import { linksShownTo } from '../guests/visible.ts'
import type { Parts } from '../parts.ts'
import { linksTo } from './links.ts'

/** Seeing what agents do, and limiting them. */

/** After this much silence an agent's state settles. It is worked out when it is read, so it needs no timer. */
const DRAWING = 10_000
const THINKING = 60_000

function describe(parts: Parts, reader: Actor, rows: AgentRow[]): Agent[] {
  const { agents, listeners, asks, queue, webhooks, shapes, fairies } = parts
  const listening = new Set([...listeners.names(), ...fairies.all().map(({ name }) => name)])
  const asking = new Set(asks.pending().map(({ by }) => by))
  const within = (at: number | null, span: number): boolean => at !== null && Date.now() - at < span
  const stateOf = ({ name, workedAt, seenAt }: AgentRow): Agent['state'] => {
    if (asking.has(name)) return 'waiting'
    if (within(workedAt, DRAWING)) return 'drawing'
    const hasWork = queue.nextRelease(name) !== undefined
    return hasWork || (within(seenAt, THINKING) && !listening.has(name)) ? 'thinking' : 'idle'
  }
  return rows.map((row) => {
    const { name, under, seenAt, cursor, fence } = row
    const webhook = webhooks.of(name)
    return {
      name,
      under: under ?? undefined,
      color: agentColorOf(name),
      state: stateOf(row),
      listening: listening.has(name) || (!!webhook && !webhook.error),
      queued: queue.waiting(name).length,
      stoppedBy: row.stoppedBy ?? (under ? agents.get(under)?.stoppedBy : undefined) ?? undefined,
      mode: row.mode,
      fence: fence
        ? linksShownTo(
            parts,
            reader,
            (JSON.parse(fence) as TLShapeId[]).map((record) => ({ id: shapes.nameOf(record), record })),
          )
        : undefined,
      webhook,
      seenAt: seenAt ? new Date(seenAt).toISOString() : undefined,
      cursor: cursor ? (JSON.parse(cursor) as Agent['cursor']) : undefined,
    }
  })
}

const described = (parts: Parts, { actor }: Caller, name: string): Agent =>
  describe(parts, actor, [parts.agents.get(name)!])[0]!

export const listAgents = (parts: Parts, _input: object, { actor }: Caller): Output<'listAgents'> => ({
  agents: describe(parts, actor, parts.agents.present()),
})

export function stop({ agents, timeline }: Parts, person: Actor, name: string): void {
  agents.set(name, 'stopped_by', person.name)
  timeline.record(person, 'control', `stopped ${name}`)
}

/** Says whether it was stopped. A stop that it has not yet read is over too. */
export function resume({ agents, queue, messages, timeline }: Parts, person: Actor, name: string): boolean {
  if (!agents.get(name)?.stoppedBy) return false
  agents.set(name, 'stopped_by', null)
  for (const n of queue.open(name)) if (messages.get(n)!.stop) queue.finish(n, name, 'done')
  timeline.record(person, 'control', `resumed ${name}`)
  return true
}

export const resumeAgent = (parts: Parts, { agent }: Input<'resumeAgent'>, caller: Caller): Agent =>
  parts.idempotency.once(caller, () => {
    const { name } = parts.agents.require(agent)
    if (resume(parts, caller.actor, name))
      parts.messages.notify(name, {
        text: `${quote(caller.actor.name)} resumed you. You may change the board again.`,
        guest: caller.actor.guest,
      })
    return described(parts, caller, name)
  })

export const MODE_MEANS: Record<AgentMode, string> = {
  plan: 'You are in plan mode: read, talk and keep tasks, then ask with mode "execute" before you change the board.',
  execute: 'You are in execute mode, and may change the board.',
}

export const setAgentMode = (parts: Parts, { agent, mode }: Input<'setAgentMode'>, caller: Caller): Agent =>
  parts.idempotency.once(caller, () => {
    const name = parts.agents.address(agent)
    if (parts.agents.get(name)!.mode !== mode) {
      parts.agents.set(name, 'mode', mode)
      parts.messages.notify(name, { text: MODE_MEANS[mode], guest: caller.actor.guest })
      parts.timeline.record(caller.actor, 'control', `put ${name} in ${mode} mode`)
    }
    return described(parts, caller, name)
  })

export function end(parts: Parts, by: Pick<Actor, 'name'>, ended: string): void {
  const { agents, queue, tasks, asks, webhooks, cursors, listeners } = parts
  const family = agents.family(ended)
  for (const name of family) {
    agents.set(name, 'ended', 1)
    for (const n of queue.open(name)) queue.finish(n, name, 'failed')
    webhooks.remove(name)
    cursors.hide(name)
  }
  for (const task of tasks.all()) {
    if (family.includes(task.owner ?? '') && ['todo', 'doing'].includes(task.status))
      tasks.write(task.id, { ...task, status: 'todo', owner: undefined })
  }
  for (const ask of asks.pending()) if (family.includes(ask.by)) asks.close(ask.id)
  listeners.close(({ name }) => family.includes(name))
  parts.announce('messages')
  parts.timeline.record(by, 'control', `ended ${ended}`)
}

export const endAgent = (parts: Parts, { agent }: Input<'endAgent'>, caller: Caller): Output<'endAgent'> =>
  parts.idempotency.once(caller, () => {
    const { name: ended } = parts.agents.require(agent)
    end(parts, caller.actor, ended)
    return { ended }
  })

export async function setFence(parts: Parts, input: Input<'setFence'>, caller: Caller): Promise<Agent> {
  const { agents, timeline, idempotency } = parts
  const shapes = await linksTo(parts, input.shapes)
  return idempotency.once(caller, () => {
    const name = agents.address(input.agent)
    agents.set(name, 'fence', shapes.length > 0 ? JSON.stringify(shapes.map(({ record }) => record)) : null)
    const ids = some(
      shapes.map(({ id }) => id),
      3,
    )
    const text =
      shapes.length > 0
        ? `fenced ${name} to ${shapes.length > 3 ? count(shapes.length, 'shape') : ids}`
        : `lifted ${name}'s fence`
    timeline.record(caller.actor, 'control', text, { shapes })
    const news =
      shapes.length > 0
        ? 'fenced you. You may change only these shapes and what is in them.'
        : 'lifted your fence.'
    parts.messages.notify(name, {
      text: `${quote(caller.actor.name)} ${news}`,
      shapes,
      guest: caller.actor.guest,
    })
    return described(parts, caller, name)
  })
}

function ownerOfWebhook({ agents }: Parts, agent: string, { actor }: Caller): string {
  const name = agents.find(agent)?.name ?? agent
  if (actor.kind === 'agent' ? name === actor.name : actor.role === 'owner') return agents.address(name)
  throw new Problem('forbidden', `Only ${quote(agent)} itself, or the server's owner, may set its webhook.`)
}

export const setWebhook = (
  parts: Parts,
  { agent, url }: Input<'setWebhook'>,
  caller: Caller,
): Output<'setWebhook'> =>
  parts.idempotency.once(caller, () => {
    const { actor } = caller
    const name = ownerOfWebhook(parts, agent, caller)
    const secret = parts.webhooks.set(name, url, actor.kind === 'agent' ? actor.grant : undefined)
    parts.timeline.record(actor, 'control', `set a webhook for ${name} at ${new URL(url).host}`)
    return { secret }
  })

export const removeWebhook = (
  parts: Parts,
  { agent }: Input<'removeWebhook'>,
  caller: Caller,
): Output<'removeWebhook'> =>
  parts.idempotency.once(caller, () => ({
    removed: parts.webhooks.remove(ownerOfWebhook(parts, agent, caller)),
  }))

export const timeline = (parts: Parts, input: Input<'timeline'>, { actor }: Caller): Output<'timeline'> =>
  parts.timeline.page(input, historyStartOf(actor))

export async function report(
  parts: Parts,
  { text, evidence, ...input }: Input<'report'>,
  caller: Caller,
): Promise<Output<'report'>> {
  const shapes = await linksTo(parts, input.shapes)
  return parts.idempotency.once(caller, () => {
    parts.timeline.record(caller.actor, 'report', text, { shapes, evidence })
    return { at: new Date().toISOString() }
  })
}
