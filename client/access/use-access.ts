import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import type { Output } from '../../protocol/operations.ts'
import { call, queries } from '../api.ts'

type Listing = 'listMembers' | 'listInvites' | 'listSignIns' | 'listTokens' | 'listAllLinks' | 'listBackups'

export const refetchGrants = (): Promise<void> => queries.invalidateQueries({ queryKey: ['grants'] })

/** A list that `refetchGrants` fetches again. */
export const useAccess = <Name extends Listing>(name: Name, enabled = true): UseQueryResult<Output<Name>> =>
  useQuery({
    queryKey: ['grants', name],
    queryFn: () => call(name, {} as never) as Promise<Output<Name>>,
    enabled,
  })
