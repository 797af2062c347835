import type { Actor } from '../../../../protocol/actor.ts'
import type { AgentMode } from '../../../../protocol/operations/steering/agents.ts'
import type { Halt, SteeringDeps } from './deps.ts'

/** Stopping, resuming and ending agents. */

/** The words that may go with "stop" in a message that means no more than that. */
const WITH_STOP =
  /^(stop|please|now|ok|okay|no|hey|wait|just|right|there|it|that|this|all|everything|work|working|drawing)?$/

/** "Stop now", "please stop" and, to Claude, "Claude, stop" are stops. "Stop using red" is a request. */
export function saysStop(text: string, to = ''): boolean {
  const [words, name] = [text, to].map((each) => each.toLowerCase().split(/[\s,.:!]+/)) as [
    string[],
    string[],
  ]
  return words.includes('stop') && words.every((word) => WITH_STOP.test(word) || name.includes(word))
}

/** Ends the work that an agent and its workers have begun. From now on the commit refuses its edits. */
export function halt({ agents, steeringHooks }: SteeringDeps, { name, how }: Halt): void {
  // It always advances, so that work which began after one halt can tell the next.
  agents.set(
    name,
    'halted_at',
    Math.max(Date.now(), agents.haltedAt({ name, under: agents.get(name)?.under ?? undefined }) + 1),
  )
  for (const react of steeringHooks.onHalt) react({ name, how })
}

export function stop(deps: SteeringDeps, person: Actor, name: string): void {
  deps.agents.set(name, 'stopped_by', person.name)
  deps.timeline.record(person, 'control', `stopped ${name}`)
  // A stop is delivered first, so a resume that still waits would seem to come after it.
  for (const n of deps.queue.waiting(name))
    if (deps.messages.get(n)!.kind === 'resume') deps.queue.finish(n, name, 'done')
  halt(deps, { name, how: 'stopped' })
}

/** Whoever stopped another member's agent can take that back. */
export const mayResume = ({ agents, directors }: SteeringDeps, person: Actor, name: string): boolean =>
  directors.mayDirect(person.member, name) || agents.get(name)?.stoppedBy === person.name

/** Returns false if the agent was not stopped. A stop message that it has not yet read is closed. */
export function resume(
  { agents, queue, messages, timeline }: SteeringDeps,
  person: Actor,
  name: string,
): boolean {
  if (!agents.get(name)?.stoppedBy) return false
  agents.set(name, 'stopped_by', null)
  for (const n of queue.open(name)) if (messages.get(n)!.stop) queue.finish(n, name, 'done')
  timeline.record(person, 'control', `resumed ${name}`)
  return true
}

export const MODE_MEANS: Record<AgentMode, string> = {
  plan: 'You are in plan mode: read, talk and keep tasks, then ask with mode "execute" before you change the board.',
  execute: 'You are in execute mode, and may change the board.',
}

export function end(deps: SteeringDeps, by: Pick<Actor, 'name'>, ended: string): void {
  const { agents, queue, tasks, asks, webhooks, cursors, listeners } = deps
  const family = agents.family(ended)
  halt(deps, { name: ended, how: 'ended' })
  for (const name of family) {
    agents.set(name, 'ended', 1)
    agents.set(name, 'must_read', 1)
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
  deps.announce('messages')
  deps.timeline.record(by, 'control', `ended ${ended}`)
}
