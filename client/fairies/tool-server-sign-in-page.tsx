import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Output } from '../../protocol/operations.ts'
import { SIGN_IN_PAGE, SIGN_IN_PATH } from '../../protocol/operations/tool-servers.ts'
import { count } from '../../protocol/wording.ts'
import { Gate } from '../access/gate.tsx'
import { fetchJson, reasonOf } from '../api.ts'
import { Loading } from '../board/states.tsx'
import { DeadEnd } from '../ui/dead-end.tsx'

type Response = Record<string, string>

const AGAIN = 'Add the server again from its board.'

function Outcome({ response }: { response: Response }): ReactNode {
  const { data: server, error } = useQuery({
    queryKey: ['tool server sign-in'],
    queryFn: () => fetchJson<Output<'addToolServer'>>('POST', SIGN_IN_PATH, response),
    staleTime: Infinity,
    // A code works once.
    retry: false,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  })
  if (error)
    return (
      <DeadEnd
        icon="warning-triangle"
        title="The server was not added"
        detail={`${reasonOf(error)} ${AGAIN}`}
      />
    )
  if (!server) return <Loading />
  return (
    <DeadEnd
      icon="check-circle"
      title={`${server.name} is added`}
      detail={`The board's fairies can use its ${count(server.tools.length, 'tool')}. You can close this tab.`}
    />
  )
}

/** The page to which an outside server sends the owner back. It takes the code out of the address at once. */
export function toolServerSignInPage(): ReactNode {
  const response = Object.fromEntries(new URLSearchParams(location.search))
  history.replaceState(null, '', SIGN_IN_PAGE)
  if (!response.state)
    return <DeadEnd icon="link" title="This sign-in is over" detail="You can close this tab." />
  return (
    <Gate membersOnly>
      <Outcome response={response} />
    </Gate>
  )
}
