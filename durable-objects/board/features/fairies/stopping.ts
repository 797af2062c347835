import type { Actor } from '../../../../protocol/actor.ts'
import { LIMITS } from '../../../../protocol/limits.ts'
import { PEOPLE } from '../../../../protocol/operations/steering/messages.ts'
import { Problem } from '../../../../protocol/problem.ts'
import { quote } from '../../../../protocol/wording.ts'
import { logError } from '../../../log.ts'
import { resume } from '../steering/control.ts'
import { authorityOf } from '../steering/directors.ts'
import { failMessage } from '../steering/task-changes.ts'
import { firstFairyFor } from './candidates.ts'
import type { FairiesDeps } from './deps.ts'

/** What a stop does to a fairy, and what undoes it. */

/** Fails the requests of a fairy and its helpers, tells each sender once, and aborts their calls to the model. */
export function dropRequests(deps: FairiesDeps, halted: string): void {
  const { fairies, agents, queue, messages } = deps
  for (const name of agents.family(halted).filter((each) => fairies.has(each))) {
    const owed = new Map<string, number>()
    for (const n of queue.open(name)) {
      const { stop, from, fromKind, to, replyTo } = messages.get(n)!
      if (stop) continue
      failMessage(deps, n, name, 'Stopped.')
      if (fromKind === 'person') owed.set(PEOPLE, n)
      if (fromKind === 'agent' && to && !replyTo) owed.set(from, n)
    }
    for (const [to, replyTo] of owed)
      if (queue.open(to).length < LIMITS.queuedMessages)
        messages.send({ from: name, fromKind: 'agent', to, replyTo, text: 'Stopped.', member: undefined })
  }
  interrupt(deps, agents.family(halted))
}

/** Has those of these agents that are fairies abort the calls that are no longer wanted. Otherwise each would find out only with the model's next words. */
export function interrupt({ fairies, objectOf }: FairiesDeps, names: (string | undefined)[]): void {
  for (const { id, name } of [...fairies.all(), ...fairies.removed()])
    if (names.includes(name))
      objectOf(id)
        .interrupt()
        .catch((error: unknown) => logError('fairy not interrupted', error))
}

/** A person's request resumes the stopped fairy that it is for. With no `to`, it is for all agents. */
export function resumeForRequest(
  deps: FairiesDeps,
  by: Actor,
  to = firstFairyFor(deps, by.name)?.name,
): void {
  if (by.kind === 'person' && to && deps.fairies.has(to)) resume(deps, by, deps.agents.address(to))
}

/** Call before giving a job to an agent. It resumes a fairy for a person, and refuses a job that is not the actor's to give, or that a stopped fairy would never start. */
export function engage(deps: FairiesDeps, by: Actor, name: string, field: string): void {
  deps.directors.refuseUnlessDirector(authorityOf(by), name)
  resumeForRequest(deps, by, name)
  if (deps.fairies.has(name) && deps.agents.get(name)?.stoppedBy)
    throw new Problem('stopped', `${quote(name)} is stopped. A person can resume it.`, field)
}
