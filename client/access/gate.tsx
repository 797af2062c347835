import { useQuery } from '@tanstack/react-query'
import { type ReactNode, useMemo } from 'react'
import { FIRST_OWNER, hasRole } from '../../protocol/actor.ts'
import type { Config } from '../../protocol/config.ts'
import { isProblem } from '../../protocol/problem.ts'
import type { Session } from '../../protocol/session.ts'
import { fetchJson, reasonOf, SESSION, signIn } from '../api.ts'
import { Failed, Loading } from '../board/states.tsx'
import { adoptName, updatePreferences } from '../person/preferences.ts'
import { type Server, ServerContext } from './server-context.ts'
import { SignInPage } from './sign-in-page.tsx'

type Visitor = Pick<Server, 'role' | 'member'> | 'stranger' | 'ended'

/** In local mode, a browser with no session would count as an agent. */
const fetchLocalVisitor = (): Promise<Visitor> => signIn().then(() => ({ role: 'owner' }))

async function fetchVisitor(): Promise<Visitor> {
  try {
    const { id, name, role } = await fetchJson<Session>('GET', '/api/session')
    // A member has one name, whichever browser they are in.
    if (role && id !== FIRST_OWNER) updatePreferences({ name })
    else adoptName(name)
    return { role, member: role && id }
  } catch (error) {
    if (!isProblem(error, 'unauthorized')) throw error
    return error.field === 'cookie' ? 'ended' : 'stranger'
  }
}

/** Shows its children if the visitor has access, and otherwise the sign-in page. */
export function Gate({ membersOnly, children }: { membersOnly?: boolean; children: ReactNode }): ReactNode {
  const config = useQuery({
    queryKey: ['config'],
    queryFn: () => fetchJson<Config>('GET', '/api/config'),
    staleTime: Infinity,
  })
  const session = useQuery({
    queryKey: SESSION,
    queryFn: config.data?.mode === 'local' ? fetchLocalVisitor : fetchVisitor,
    enabled: config.isSuccess,
    staleTime: Infinity,
  })
  const visitor = session.data
  const server = useMemo(() => {
    const { role, member } = typeof visitor === 'object' ? visitor : {}
    return (
      config.data && {
        ...config.data,
        role,
        member,
        isOwner: role === 'owner',
        isEditor: !!role && hasRole({ role }, 'editor'),
      }
    )
  }, [config.data, visitor])

  if (!visitor || !server) {
    const cause = config.error ?? session.error
    return cause ? <Failed title="Drawroom did not load" detail={reasonOf(cause)} /> : <Loading />
  }
  if (typeof visitor === 'object' && (visitor.role || !membersOnly))
    return <ServerContext value={server}>{children}</ServerContext>
  return <SignInPage hasEnded={visitor === 'ended'} provider={server.provider} />
}
