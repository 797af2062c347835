import type { Message } from '../../../../protocol/operations/steering/messages.ts'
import type { Directors } from './directors.ts'
import type { Queue } from './queue.ts'
import type { Actor } from '../../../../protocol/actor.ts'
import type { Input } from '../../../../protocol/operations.ts'
import type { Core } from '../../core/core.ts'
import type { LinkDeps } from '../../core/shape-links.ts'
import type { AgentCursors } from './agent-cursors.ts'
import type { Agents } from './agents.ts'
import type { Asks } from './asks.ts'
import type { Messages } from './messages.ts'
import type { Tasks } from './tasks.ts'
import type { Timeline } from './timeline.ts'
import type { Webhooks } from './webhooks.ts'

export interface Halt {
  name: string
  how: 'stopped' | 'ended'
}

/** Where other features plug into steering. */
export interface SteeringHooks {
  /** A message has been queued for an agent. */
  onQueued: ((agent: string) => void)[]
  /** A message is being answered. One may throw a `Problem` to refuse the answer. */
  onAnswer: ((original: Message, answer: Input<'sendMessage'>, by: Actor) => void)[]
  /** A person is giving work to an agent, or with no `to` to all. */
  onRequest: ((by: Actor, to?: string) => void)[]
  /** An agent has been stopped or ended. All that it set going must end before this returns. */
  onHalt: ((halt: Halt) => void)[]
  /** Each gives the names of agents that hear a message without polling for it. */
  alwaysListening: (() => string[])[]
}

/** Steering is how people and agents direct one another: messages, asks, tasks, and limits on agents. */
export interface SteeringDeps
  extends LinkDeps, Pick<Core, 'idempotency' | 'announce' | 'listeners' | 'sockets' | 'workspace'> {
  agents: Agents
  directors: Directors
  cursors: AgentCursors
  queue: Queue
  messages: Messages
  webhooks: Webhooks
  tasks: Tasks
  asks: Asks
  timeline: Timeline
  steeringHooks: SteeringHooks
}
