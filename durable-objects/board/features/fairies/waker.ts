import { halt } from '../steering/control.ts'
import type { FairiesDeps } from './deps.ts'
import { actorOf } from './fairies.ts'
import { dismiss } from './roster.ts'

/** How soon a fairy whose object died in the middle of a request is set going again. */
const WATCH = 10_000

/** How soon one whose grant was paused is. */
const WATCH_PAUSED = 600_000

const BOARD = { name: 'Drawroom' }

/** Removes the fairies of a grant that has ended, and calls off the work of those whose grant is paused. */
export async function reviewFairies(deps: FairiesDeps, grant: string): Promise<void> {
  const own = deps.fairies.all().filter((fairy) => fairy.grant === grant && !fairy.under)
  const state = own.length > 0 && (await deps.grants.stateOf(grant))
  for (const fairy of own) {
    if (state === 'ended') await dismiss(deps, fairy, BOARD)
    else if (state === 'paused') halt(deps, { name: fairy.name, how: 'stopped' })
    else deps.scheduler.schedule('fairies', 0)
  }
}

/** Wakes each fairy that has a message to deal with. Returns the delay until its next run, or undefined if it needs none. */
export async function wakeFairies(deps: FairiesDeps): Promise<number | undefined> {
  const { fairies, queue, agents, messages, info } = deps
  const busy = fairies.all().filter(({ name }) => {
    // What is sent to a stopped fairy waits until it is resumed.
    const isDue = (n: number): boolean => !agents.get(name)?.stoppedBy || messages.get(n)!.stop === true
    return queue.open(name).some(isDue)
  })

  const states = await Promise.all(
    busy.map(async (fairy) => {
      const state = await deps.grants.stateOf(fairy.grant)
      const board = info.summary().id
      if (state === 'active') await deps.objectOf(fairy.id).wake({ board, actor: actorOf(fairy) })
      if (state === 'ended') await dismiss(deps, fairy, BOARD)
      return state
    }),
  )
  if (states.includes('active')) return WATCH
  return states.includes('paused') ? WATCH_PAUSED : undefined
}
