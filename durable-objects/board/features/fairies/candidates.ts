import type { Actor } from '../../../../protocol/actor.ts'
import { sortedBy } from '../../../../protocol/lists.ts'
import { authorityOf } from '../steering/directors.ts'
import type { FairiesDeps } from './deps.ts'
import type { StoredFairy } from './fairies.ts'

/** The fairies that take requests: first those that are not stopped, and of each sort the sender's own. */
function fairiesFor({ fairies, agents }: FairiesDeps, isOwn: (fairy: StoredFairy) => boolean): StoredFairy[] {
  const leads = fairies.all().filter(({ under }) => !under)
  return sortedBy(leads, (fairy) => (agents.get(fairy.name)?.stoppedBy ? 2 : 0) + (isOwn(fairy) ? 0 : 1))
}

/** The one fairy that takes a person's message to all agents. */
export const firstFairyFor = (deps: FairiesDeps, person: string): StoredFairy | undefined =>
  fairiesFor(deps, ({ keeper }) => keeper === person)[0]

/** Who could be given a job of this actor's, with the likeliest to do it first in each list. Only a person's job resumes a stopped fairy. */
export function candidatesFor(
  deps: FairiesDeps,
  actor: Actor,
): { fairies: StoredFairy[]; listening: string[]; seen: string[] } {
  const { fairies, agents, listeners } = deps
  const seen = agents
    .present()
    .filter(
      ({ name, under, stoppedBy, seenAt }) =>
        seenAt && !under && !stoppedBy && !fairies.has(name) && name !== actor.name,
    )
    .filter(({ name }) => deps.directors.mayDirect(authorityOf(actor), name))
    .toSorted((a, b) => b.seenAt! - a.seenAt!)
    .map(({ name }) => name)
  const listening = listeners.names()
  return {
    fairies: fairiesFor(deps, ({ keeperId }) => keeperId === actor.id).filter(
      ({ name }) => actor.kind === 'person' || !agents.get(name)?.stoppedBy,
    ),
    listening: seen.filter((name) => listening.has(name)),
    seen,
  }
}
