import { Directors } from './directors.ts'
import { Queue } from './queue.ts'
import { exemptOriginsOf } from '../../../outbound/address-rule.ts'
import { Outbound } from '../../../outbound/guard.ts'
import type { Core } from '../../core/core.ts'
import { AgentCursors } from './agent-cursors.ts'
import { Agents } from './agents.ts'
import { Asks } from './asks.ts'
import type { SteeringDeps, SteeringHooks } from './deps.ts'
import { Messages } from './messages.ts'
import { judgeAgentsWrite } from './policy.ts'
import { Tasks } from './tasks.ts'
import { Timeline } from './timeline.ts'
import { Webhooks } from './webhooks.ts'

export function installSteering(core: Core): SteeringDeps {
  const { sql, hooks, scheduler, announce, listeners } = core
  const steeringHooks: SteeringHooks = {
    onQueued: [],
    onAnswer: [],
    onRequest: [],
    onHalt: [],
    alwaysListening: [],
  }
  const agents = new Agents(sql, announce)
  const queue = new Queue(sql, (agent) => steeringHooks.onQueued.forEach((react) => react(agent)))
  const directors = new Directors(sql, announce)
  const messages = new Messages(sql, agents, directors, queue, announce)
  const webhooks = new Webhooks(sql, { ...core, queue, outbound: new Outbound(exemptOriginsOf(core.env)) })
  const deps: SteeringDeps = {
    ...core,
    ...{ agents, directors, queue, messages, webhooks, steeringHooks },
    cursors: new AgentCursors(core.sockets, agents),
    tasks: new Tasks(sql, announce),
    asks: new Asks(sql, announce),
    timeline: new Timeline(sql, core.shapes, announce),
  }

  steeringHooks.onQueued.push(
    (agent) => listeners.nudge(agent),
    (agent) => webhooks.wake(agent),
  )
  hooks.policies.push((write) => judgeAgentsWrite(deps, write))
  hooks.onLinkChange.push((link, mayDirectAgents) => mayDirectAgents || messages.withdraw(link))
  scheduler.define('webhooks', () => webhooks.deliverDue())
  return deps
}
