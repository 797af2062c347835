import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { count } from '../../protocol/wording.ts'
import type { Busy } from '../models/failures.ts'

/** The next try at a provider that was busy. The board's alarm wakes the fairy for it. */
export interface Retry {
  tries: number
  at: number
  /** For the chat. */
  text: string
}

const FIRST_WAIT = 2000

const spanOf = (ms: number): string =>
  ms < 120_000 ? count(Math.ceil(ms / 1000), 'second') : count(Math.round(ms / 60_000), 'minute')

/** Waits as long as the provider says, or else twice as long as the last time. Throws if it is time to give up. */
export function nextRetry({ reason, wait: asked }: Busy, last: Retry | undefined): Retry {
  const tries = last?.tries ?? 0
  // The random part keeps a team's fairies from all coming back at once.
  const wait = asked ?? FIRST_WAIT * 2 ** tries * (0.75 + Math.random() / 4)
  if (tries >= LIMITS.modelRetries) throw new Problem('unavailable', `${reason} I tried ${tries + 1} times.`)
  if (wait > LIMITS.retryMinutes * 60_000)
    throw new Problem('unavailable', `${reason} It takes no request for ${spanOf(wait)}.`)
  return { tries: tries + 1, at: Date.now() + wait, text: `${reason} I will try again in ${spanOf(wait)}.` }
}

export const isWaiting = (retry: Retry | undefined): retry is Retry => !!retry && retry.at > Date.now()

export function soonestOf(retries: (Retry | undefined)[]): number | undefined {
  const times = retries.filter(isWaiting).map(({ at }) => at)
  return times.length > 0 ? Math.min(...times) : undefined
}
