import type { Actor } from '../../../../protocol/actor.ts'
import type { FairiesDeps } from './deps.ts'
import type { StoredFairy } from './fairies.ts'

/** Who could be given a job of this actor's, with the likeliest to do it first in each list. */
export function candidatesFor(
  { fairies, agents, listeners }: FairiesDeps,
  actor: Actor,
): { fairies: StoredFairy[]; listening: string[]; seen: string[] } {
  const free = agents.present().filter(({ under, stoppedBy }) => !under && !stoppedBy)
  const seen = free
    .filter(({ name, seenAt }) => seenAt && !fairies.has(name) && name !== actor.name)
    .toSorted((a, b) => b.seenAt! - a.seenAt!)
    .map(({ name }) => name)
  const listening = listeners.names()
  return {
    fairies: fairies
      .all()
      .filter(({ name }) => free.some((agent) => agent.name === name))
      .toSorted((a, b) => Number(b.keeperId === actor.id) - Number(a.keeperId === actor.id)),
    listening: seen.filter((name) => listening.has(name)),
    seen,
  }
}
