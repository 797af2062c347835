import type { ObjectsEnv } from '../../env.ts'
import { exemptOriginsOf } from '../../outbound/address-rule.ts'
import { Outbound } from '../../outbound/guard.ts'
import type { GrantState } from '../../workspace/access.ts'
import type { BoardInfo } from '../board-info.ts'
import type { Announce } from '../announcer.ts'
import { Fairies } from '../fairies/fairies.ts'
import { ToolServers } from '../fairies/tool-servers.ts'
import { Usage } from '../fairies/usage.ts'
import type { Scheduler } from '../scheduler.ts'
import type { ShapeTable } from '../shape-table.ts'
import { Teams } from '../teams/teams.ts'
import { Agents } from './agents.ts'
import { Asks } from './asks.ts'
import { Listeners } from './listeners.ts'
import { Messages } from './messages.ts'
import { Queue } from './queue.ts'
import { Tasks } from './tasks.ts'
import { Timeline } from './timeline.ts'
import { Webhooks } from './webhooks.ts'

/** The features by which people and agents direct one another. */
export interface AgentParts {
  agents: Agents
  listeners: Listeners
  queue: Queue
  messages: Messages
  webhooks: Webhooks
  tasks: Tasks
  asks: Asks
  timeline: Timeline
  fairies: Fairies
  usage: Usage
  toolServers: ToolServers
  teams: Teams
}

interface Needs {
  info: BoardInfo
  shapes: ShapeTable
  scheduler: Scheduler
  announce: Announce

  grantState(grant: string): Promise<GrantState>
}

export function assembleAgents(
  ctx: DurableObjectState,
  env: ObjectsEnv,
  { info, shapes, scheduler, announce, grantState }: Needs,
): AgentParts {
  const { sql } = ctx.storage
  const agents = new Agents(sql, announce)
  const listeners = new Listeners(ctx, announce)
  const fairies = new Fairies(sql, announce)
  const tasks = new Tasks(sql, announce)
  const queue = new Queue(sql, (agent) => {
    listeners.nudge(agent)
    webhooks.wake(agent)
    if (fairies.has(agent)) scheduler.schedule('fairies', 0)
  })
  const webhooks: Webhooks = new Webhooks(sql, {
    announce,
    outbound: new Outbound(exemptOriginsOf(env)),
    schedule: (delay) => scheduler.schedule('webhooks', delay),
    grantState,
    payloadFor(agent) {
      const queued = queue.waiting(agent).length
      return queued > 0 ? { type: 'inbox', board: info.summary().id, agent, queued } : undefined
    },
  })
  return {
    agents,
    listeners,
    queue,
    webhooks,
    fairies,
    usage: new Usage(sql, announce),
    toolServers: new ToolServers(sql, announce),
    messages: new Messages(sql, agents, queue, announce),
    tasks,
    teams: new Teams(sql, tasks, announce),
    asks: new Asks(sql, announce),
    timeline: new Timeline(sql, shapes, announce),
  }
}
