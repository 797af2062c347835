import { useMutation, type UseMutationOptions, type UseMutationResult } from '@tanstack/react-query'
import { useMemo, useState } from 'react'

/** Deduplicates writes: one with the same input as the pending one shares its result. */
export class PendingWrite {
  /** Only the latest counts: of the writes A, B and A, the third has to undo the second. */
  private latest?: { key: string; result: Promise<unknown> }

  run<Result>(input: unknown, write: () => Promise<Result>): Promise<Result> {
    const key = JSON.stringify([input])
    if (this.latest?.key === key) return this.latest.result as Promise<Result>
    const result = write().finally(() => {
      if (this.latest?.result === result) this.latest = undefined
    })
    this.latest = { key, result }
    return result
  }
}

/** `useMutation`, but a second press while the first is pending sends nothing. `shared` outlasts the component. */
export function useSingleMutation<Result, Input>(
  options: UseMutationOptions<Result, Error, Input>,
  shared?: PendingWrite,
): UseMutationResult<Result, Error, Input> {
  const [own] = useState(() => new PendingWrite())
  const pending = shared ?? own
  const mutation = useMutation(options)
  const send = mutation.mutateAsync
  const senders = useMemo(() => {
    const mutateAsync: typeof send = (...args) => pending.run(args[0], () => send(...args))
    // The failure is in the mutation's state.
    const mutate = (...args: Parameters<typeof send>): void => void mutateAsync(...args).catch(() => {})
    return { mutate, mutateAsync }
  }, [pending, send])
  return { ...mutation, ...senders }
}
