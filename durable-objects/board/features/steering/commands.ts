import type { Actor } from '../../../../protocol/actor.ts'
import { commandIn, instructionOf } from '../../../../protocol/commands.ts'
import type { SteeringDeps } from './deps.ts'

/** What a message that runs a command gives its agent, and shows to people. Undefined for any other text, such as "/tmp is full". */
export async function expandCommand(
  { workspace }: SteeringDeps,
  words: string,
): Promise<{ name: string; text: string } | undefined> {
  const { name, rest = '' } = commandIn(words) ?? {}
  const text = name && (await workspace.textOfCommand(name))
  return text ? { name, text: instructionOf(name, text, rest) } : undefined
}

/** For `/plan`. It passes over the agents that the person may not direct. */
export function putInPlanMode(
  { agents, directors, timeline }: SteeringDeps,
  person: Actor,
  names: string[],
): void {
  for (const name of names) {
    if (agents.get(name)!.mode === 'plan' || !directors.mayDirect(person.member, name)) continue
    agents.set(name, 'mode', 'plan')
    timeline.record(person, 'control', `put ${name} in plan mode`)
  }
}
