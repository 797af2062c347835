import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { Input, OperationName, Output } from '../../protocol/operations.ts'
import type { Folder } from '../../protocol/operations/library.ts'
import { call } from '../api.ts'

const REFRESH = 3000

/**
 * Agents and other people change the library while it is open. Asking it wakes no board. What has never loaded is
 * not asked for again, or the message that says so would blink.
 */
export const whileOpen = ({ state }: { state: { data: unknown } }): number | false => !!state.data && REFRESH

export function useLibrary<Name extends OperationName>(
  name: Name,
  input: Partial<Input<Name>> | { board: string },
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: ['boards', name, input],
    queryFn: () => call(name, input as never) as Promise<Output<Name>>,
    placeholderData: (earlier) => earlier,
    refetchInterval: whileOpen,
  })
}

export const useFolders = (): Folder[] | undefined => useLibrary('browse', { limit: 1 }).data?.folders

/** Each after its parent, with its depth. */
export const inTreeOrder = (folders: Folder[], parent = '', depth = 0): (Folder & { depth: number })[] =>
  folders
    .filter((folder) => folder.parent === parent)
    .flatMap((folder) => [{ ...folder, depth }, ...inTreeOrder(folders, folder.id, depth + 1)])
