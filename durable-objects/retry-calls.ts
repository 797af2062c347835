import { Problem } from '../protocol/problem.ts'
import type { Caller } from './idempotency-store.ts'
import { callMethod, interceptCalls } from './intercept-calls.ts'
import { logError } from './log.ts'

/** Milliseconds before each further attempt, at most. */
const DELAYS = [100, 400, 1600]

/** Returns arguments with which a call does no more the second time than the first, or undefined if it has none. */
export type Repeatable = (method: string, args: unknown[]) => unknown[] | undefined

/** A write's arguments with an idempotency key for its caller, who comes first. One that has a key keeps it. */
export function withKey([caller, ...rest]: unknown[]): unknown[] {
  const { key = { value: crypto.randomUUID(), request: '' } } = caller as Caller
  return [{ ...(caller as Caller), key }, ...rest]
}

/**
 * A Durable Object's stub that repeats a call which Cloudflare has cut off, as a deploy does. Every attempt
 * gets a new stub, since one that has thrown may stay broken.
 */
export const withRetries = <Stub>(newStub: () => object, repeatable: Repeatable): Stub =>
  interceptCalls(async (method, given) => {
    const args = repeatable(method, given)
    for (let attempt = 0; ; attempt++) {
      try {
        return await callMethod(newStub(), method, args ?? given)
      } catch (error) {
        const { retryable, overloaded } = Object(error) as { retryable?: boolean; overloaded?: boolean }
        if (!retryable && !overloaded) throw error
        logError(overloaded ? 'object overloaded' : 'call cut off', error, { method, attempt })
        if (overloaded)
          throw new Problem('unavailable', 'The server has too many calls to answer. Try again in a minute.')
        const delay = args && DELAYS[attempt]
        if (!delay)
          throw new Problem(
            'unavailable',
            'The call was cut off. If it was a change, check whether it was made before you send it again.',
          )
        await scheduler.wait((delay * (1 + Math.random())) / 2)
      }
    }
  })
