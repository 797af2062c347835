import type { TLShapeId } from '@tldraw/tlschema'
import type { Actor } from '../../../../protocol/actor.ts'
import { agentColorOf } from '../../../../protocol/agent-look.ts'
import { historyStartOf, mayDirectAgents } from '../../../../protocol/guests.ts'
import { idsOf } from '../../../../protocol/lists.ts'
import type { Agent } from '../../../../protocol/operations/steering/agents.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { count, quote, some } from '../../../../protocol/wording.ts'
import type { Caller } from '../../../idempotency-store.ts'
import { internal, type Handler } from '../../core/handler.ts'
import type { AgentRow } from './agents.ts'
import { linksShownTo } from '../../core/visibility.ts'
import { linksTo } from '../../core/shape-links.ts'
import { end, mayResume, MODE_MEANS, resume } from './control.ts'
import type { SteeringDeps } from './deps.ts'
import { authorityOf, mayDirect } from './directors.ts'

/** Seeing what agents do, and limiting them. */

/** After this much silence an agent's state settles. It is worked out when it is read, so it needs no timer. */
const DRAWING = 10_000
const THINKING = 60_000

function describe(deps: SteeringDeps, reader: Actor, rows: AgentRow[]): Agent[] {
  const { agents, listeners, asks, queue, shapes, steeringHooks } = deps
  const webhooks = deps.webhooks.all()
  const builtIn = new Set(steeringHooks.alwaysListening.flatMap((names) => names()))
  const listening = listeners.names().union(builtIn)
  const asking = new Set(asks.pending().map(({ by }) => by))
  const counts = queue.counts()
  const within = (at: number | null, span: number): boolean => at !== null && Date.now() - at < span
  const stateOf = ({ name, workedAt, seenAt }: AgentRow): Agent['state'] => {
    if (asking.has(name)) return 'waiting'
    const hasWork = (counts.get(name)?.leased ?? 0) > 0
    if (within(workedAt, DRAWING) && (hasWork || !builtIn.has(name))) return 'drawing'
    return hasWork || (within(seenAt, THINKING) && !listening.has(name)) ? 'thinking' : 'idle'
  }
  return rows.map((row) => {
    const { name, under, seenAt, cursor, fence } = row
    const webhook = webhooks.get(name)
    return {
      name,
      under: under ?? undefined,
      ...(row.member && { member: row.memberName ?? undefined, shared: row.shared === 1 }),
      mayDirect: mayDirectAgents(reader) && mayDirect(authorityOf(reader), row),
      color: agentColorOf(name),
      state: stateOf(row),
      listening: listening.has(name) || (!!webhook && !webhook.error),
      queued: counts.get(name)?.queued ?? 0,
      stoppedBy: row.stoppedBy ?? (under ? agents.get(under)?.stoppedBy : undefined) ?? undefined,
      mode: row.mode,
      fence: fence
        ? linksShownTo(
            deps,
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

const described = (deps: SteeringDeps, { actor }: Caller, name: string): Agent =>
  describe(deps, actor, [deps.agents.get(name)!])[0]!

export const listAgents: Handler<SteeringDeps, 'listAgents'> = (deps, _input, { actor }) => ({
  agents: describe(deps, actor, deps.agents.present()),
})

export const resumeAgent: Handler<SteeringDeps, 'resumeAgent'> = (deps, { agent }, caller) =>
  deps.idempotency.once(caller, () => {
    const { name } = deps.agents.require(agent)
    if (!mayResume(deps, caller.actor, name)) deps.directors.refuseUnlessDirector(caller.actor.member, name)
    if (resume(deps, caller.actor, name))
      deps.messages.notify(name, {
        kind: 'resume',
        text: `${quote(caller.actor.name)} resumed you. You may change the board again.`,
        guest: caller.actor.guest,
      })
    return described(deps, caller, name)
  })

export const setAgentMode: Handler<SteeringDeps, 'setAgentMode'> = (deps, { agent, mode }, caller) =>
  deps.idempotency.once(caller, () => {
    const name = deps.agents.address(agent)
    deps.directors.refuseUnlessDirector(caller.actor.member, name)
    if (deps.agents.get(name)!.mode !== mode) {
      deps.agents.set(name, 'mode', mode)
      deps.messages.notify(name, { text: MODE_MEANS[mode], guest: caller.actor.guest })
      deps.timeline.record(caller.actor, 'control', `put ${name} in ${mode} mode`)
    }
    return described(deps, caller, name)
  })

export const endAgent: Handler<SteeringDeps, 'endAgent'> = (deps, { agent }, caller) =>
  deps.idempotency.once(caller, () => {
    const { name: ended } = deps.agents.require(agent)
    end(deps, caller.actor, ended)
    return { ended }
  })

export const setFence: Handler<SteeringDeps, 'setFence'> = async (deps, input, caller) => {
  const { agents, timeline, idempotency } = deps
  const shapes = await linksTo(deps, input.shapes)
  return idempotency.once(caller, () => {
    const name = agents.address(input.agent)
    deps.directors.refuseUnlessDirector(caller.actor.member, name)
    agents.set(name, 'fence', shapes.length > 0 ? JSON.stringify(shapes.map(({ record }) => record)) : null)
    const ids = some(idsOf(shapes), 3)
    const text =
      shapes.length > 0
        ? `fenced ${name} to ${shapes.length > 3 ? count(shapes.length, 'shape') : ids}`
        : `lifted ${name}'s fence`
    timeline.record(caller.actor, 'control', text, { shapes })
    const news =
      shapes.length > 0
        ? 'fenced you. You may change only these shapes and what is in them.'
        : 'lifted your fence.'
    deps.messages.notify(name, {
      text: `${quote(caller.actor.name)} ${news}`,
      shapes,
      guest: caller.actor.guest,
    })
    return described(deps, caller, name)
  })
}

function ownerOfWebhook({ agents, directors }: SteeringDeps, agent: string, { actor }: Caller): string {
  const name = agents.find(agent)?.name ?? agent
  if (actor.kind === 'person') directors.refuseUnlessDirector(actor.member, name)
  if (actor.kind === 'agent' ? name === actor.name : actor.role === 'owner') return agents.address(name)
  throw new Problem('forbidden', `Only ${quote(agent)} itself, or an owner, may set its webhook.`)
}

export const setWebhook: Handler<SteeringDeps, 'setWebhook'> = (deps, { agent, url }, caller) =>
  deps.idempotency.once(caller, () => {
    const { actor } = caller
    const name = ownerOfWebhook(deps, agent, caller)
    const secret = deps.webhooks.set(name, url, actor.kind === 'agent' ? actor.grant : undefined)
    deps.timeline.record(actor, 'control', `set a webhook for ${name} at ${new URL(url).host}`)
    return { secret }
  })

export const removeWebhook: Handler<SteeringDeps, 'removeWebhook'> = (deps, { agent }, caller) =>
  deps.idempotency.once(caller, () => ({
    removed: deps.webhooks.remove(ownerOfWebhook(deps, agent, caller)),
  }))

export const timeline: Handler<SteeringDeps, 'timeline'> = (deps, input, { actor }) =>
  deps.timeline.page(input, historyStartOf(actor))

export const report: Handler<SteeringDeps, 'report'> = async (deps, { text, evidence, ...input }, caller) => {
  const shapes = await linksTo(deps, input.shapes)
  return deps.idempotency.once(caller, () => {
    deps.timeline.record(caller.actor, 'report', text, { shapes, evidence })
    return { at: new Date().toISOString() }
  })
}

/** Does nothing. Its reply still tells an agent of a stop or of waiting messages. */
export const peek = internal({ isRead: true }, (): object => ({}))
