import type { Actor } from '../../../../protocol/actor.ts'
import type { MessageKind } from '../../../../protocol/operations/steering/messages.ts'
import { quote } from '../../../../protocol/wording.ts'
import type { SteeringDeps } from './deps.ts'
import type { Draft } from './messages.ts'

/** Tells other features that a person is giving work to an agent, or with no `to` to all. */
export function noteRequest({ steeringHooks }: SteeringDeps, by: Actor, to: string | undefined): void {
  for (const react of steeringHooks.onRequest) react(by, to)
}

const ERRANDS: Partial<Record<MessageKind, string>> = {
  makeReal: 'to make a sketch real',
  refresh: 'to refresh a shape',
  import: 'to import a file',
}

export const excerptOf = (text: string): string => text && `: ${quote(text.replace(/\s+/g, ' '), 200)}`

/** A message as the timeline has it, without our instructions for the agent. */
export function eventOf(
  { kind, text, words = text }: Pick<Draft, 'kind' | 'text' | 'words'>,
  to = 'all agents',
): string {
  const errand = kind && ERRANDS[kind]
  return `${errand ? `asked ${to} ${errand}` : `told ${to}`}${excerptOf(words)}`
}
