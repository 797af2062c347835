import type { ReactNode } from 'react'
import { sortedBy } from '../../protocol/lists.ts'
import type { SignIn } from '../../protocol/operations/members.ts'
import { count } from '../../protocol/wording.ts'
import { factsOf, GrantRow } from '../access/grant-row.tsx'
import { providerLinkOf, ProviderRefusal } from '../access/provider.tsx'
import { useServer } from '../access/server-context.ts'
import { refetchGrants, useAccess } from '../access/use-access.ts'
import { AddPasskey } from '../access/way-back.tsx'
import { call } from '../api.ts'
import { ago } from '../library/ago.ts'
import { useLibraryAction } from '../ui/use-library-action.ts'
import { Section } from './section.tsx'

const KINDS: Record<SignIn['kind'], string> = {
  session: 'Session',
  passkey: 'Passkey',
  oidc: 'Company account',
}

/** The command signs in anew each time that it runs, so there can be many. */
const MOST_SESSIONS = 10

export function SignIns(): ReactNode {
  const { provider } = useServer()
  const { data, error } = useAccess('listSignIns')
  const endOthers = useLibraryAction('They were not signed out', () =>
    call('revokeSignIn', { id: 'others' }).then(refetchGrants),
  )
  const {
    current = [],
    others = [],
    keys = [],
  } = Object.groupBy(data?.signIns ?? [], ({ kind, isCurrent }) =>
    isCurrent ? 'current' : kind === 'session' ? 'others' : 'keys',
  )
  const latest = sortedBy(others, ({ lastUsedAt, createdAt }) => -Date.parse(lastUsedAt ?? createdAt)).slice(
    0,
    MOST_SESSIONS,
  )
  return (
    <Section id="sign-ins" title="Your sessions and passkeys" error={error}>
      <div className="form">
        <ProviderRefusal />
      </div>
      <ul className="grants" aria-labelledby="sign-ins">
        {[...keys, ...current, ...latest].map(({ id, kind, name, createdAt, lastUsedAt, isCurrent }) => (
          <GrantRow
            key={id}
            title={`${KINDS[kind]}: ${name}`}
            facts={[isCurrent && 'This browser', `Added ${ago(createdAt)}`, ...factsOf({ lastUsedAt })]}
            verb={kind === 'session' ? 'End' : 'Remove'}
            revoke={isCurrent ? undefined : () => call('revokeSignIn', { id })}
          />
        ))}
      </ul>
      <div className="settings-line">
        <AddPasskey />
        {provider && !keys.some(({ kind }) => kind === 'oidc') && (
          <a className="button outlined" href={providerLinkOf({ link: '' })}>
            Add your {provider} account
          </a>
        )}
        {others.length > 0 && (
          <button className="button outlined" onClick={() => endOthers.mutate()}>
            End {count(others.length, 'other session')}
          </button>
        )}
      </div>
    </Section>
  )
}
