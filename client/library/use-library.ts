import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import type { Folder } from '../../protocol/operations/library.ts'
import { call } from '../api.ts'

const REFRESH = 3000

/**
 * A `refetchInterval` that polls for others' changes to the library, which wakes no board. A query that has
 * never loaded is not polled, or its error message would blink.
 */
export const pollOnceLoaded = ({ state }: { state: { data: unknown } }): number | false =>
  !!state.data && REFRESH

export function useLibrary<Name extends OperationName>(
  name: Name,
  input: Partial<Input<Name>> | { board: string },
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: ['boards', name, input],
    queryFn: () => call(name, input as never) as Promise<Output<Name>>,
    placeholderData: (earlier) => earlier,
    refetchInterval: pollOnceLoaded,
  })
}

export const useFolders = (): Folder[] | undefined => useLibrary('browse', { limit: 1 }).data?.folders

/** Folders in depth-first order, each with its depth. */
export const inTreeOrder = (folders: Folder[], parent = '', depth = 0): (Folder & { depth: number })[] =>
  folders
    .filter((folder) => folder.parent === parent)
    .flatMap((folder) => [{ ...folder, depth }, ...inTreeOrder(folders, folder.id, depth + 1)])
