import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useMemo } from 'react'
import type { Config } from '../../protocol/config.ts'
import { isProblem } from '../../protocol/problem.ts'
import type { Session } from '../../protocol/session.ts'
import { fetchJson, reasonOf, SESSION } from '../api.ts'
import { Failed, Loading } from '../board/states.tsx'
import { adoptName } from '../person/preferences.ts'
import { ServerContext } from './server-context.ts'
import { SignInPage } from './sign-in-page.tsx'

type VisitorKind = 'owner' | 'guest' | 'stranger' | 'ended'

async function fetchVisitorKind(): Promise<VisitorKind> {
  try {
    const { name, isOwner } = await fetchJson<Session>('GET', '/api/session')
    adoptName(name)
    return isOwner ? 'owner' : 'guest'
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error
    return error.field === 'cookie' ? 'ended' : 'stranger'
  }
}

/** Shows its children if the visitor has access, and otherwise the sign-in page. */
export function Gate({ ownerOnly, children }: { ownerOnly?: boolean; children: ReactNode }): ReactNode {
  const config = useQuery({
    queryKey: ['config'],
    queryFn: () => fetchJson<Config>('GET', '/api/config'),
    staleTime: Infinity,
  })
  const session = useQuery({
    queryKey: SESSION,
    queryFn: fetchVisitorKind,
    enabled: config.data?.mode === 'hosted',
    staleTime: Infinity,
  })
  const visitor = config.data?.mode === 'local' ? 'owner' : session.data
  const server = useMemo(
    () => config.data && { ...config.data, isOwner: visitor === 'owner' },
    [config.data, visitor],
  )

  if (!visitor || !server) {
    const cause = config.error ?? session.error
    return cause ? <Failed title="Drawroom did not load" detail={reasonOf(cause)} /> : <Loading />
  }
  if (visitor === 'owner' || (visitor === 'guest' && !ownerOnly))
    return <ServerContext value={server}>{children}</ServerContext>
  return <SignInPage hasEnded={visitor === 'ended'} />
}
