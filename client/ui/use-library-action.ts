import type { UseMutationResult } from '@tanstack/react-query'
import { useToasts } from 'tldraw'
import { refetchLibrary } from '../api.ts'
import { useSingleMutation } from './pending-write.ts'
import { failureToast } from './toasts.ts'

/** A write to the library. It stays pending until the lists have been refetched, and a failure shows a toast. */
export function useLibraryAction<Input = void>(
  failure: string,
  change: (input: Input) => Promise<unknown>,
): UseMutationResult<unknown, Error, Input> {
  const { addToast } = useToasts()
  return useSingleMutation({
    mutationFn: change,
    onError: (error) => addToast(failureToast(failure, error)),
    onSettled: refetchLibrary,
  })
}
