import type { UseMutationResult } from '@tanstack/react-query'
import { useToasts } from 'tldraw'
import { queries, reasonOf } from '../api.ts'
import { useSingleMutation } from './pending-write.ts'

/** A write to the boards. It is pending until what is on screen has caught up, and a failure is a toast. */
export function useBoardChange<Input = void>(
  failure: string,
  change: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> {
  const { addToast } = useToasts()
  return useSingleMutation({
    mutationFn: change,
    onError: (error) => addToast({ severity: 'error', title: failure, description: reasonOf(error) }),
    onSettled: () => queries.invalidateQueries({ queryKey: ['boards'] }),
  })
}
