import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { Invitation, Session } from '../../protocol/session.ts'
import { fetchJson, reasonOf, SESSION_PATH } from '../api.ts'
import { Loading } from '../board/states.tsx'
import { updatePreferences } from '../person/preferences.ts'
import { DeadEnd } from '../ui/dead-end.tsx'
import { Field, type Fields, Form } from '../ui/form.tsx'
import { FormPage } from './form-page.tsx'
import { AddPasskey } from './way-back.tsx'

/** Moves the secret from the address to the tab's history entry, where a reload still finds it. */
function takeInvite(): string {
  if (location.hash) history.replaceState({ invite: location.hash.slice(1) }, '', location.pathname)
  return (history.state as { invite?: string } | null)?.invite ?? ''
}

const goHome = (): void => location.replace('/')

export function InvitationPage(): ReactNode {
  const [invite] = useState(takeInvite)
  const { data, error } = useQuery({
    queryKey: ['invitation'],
    async queryFn() {
      const invitation = await fetchJson<Invitation>('POST', '/api/session/invitation', { invite })
      return {
        ...invitation,
        session: await fetchJson<Session>('GET', '/api/session').catch(() => undefined),
      }
    },
    staleTime: Infinity,
  })
  const accept = useMutation({
    mutationFn: ({ name }: Fields) =>
      fetchJson<Session>('POST', SESSION_PATH, { name: data!.name ?? name, invite }),
    onSuccess: ({ name }) => updatePreferences({ name }),
  })
  useEffect(() => {
    document.title = 'Invitation · Drawroom'
    // Another invitation pasted into this tab differs only after the #, which loads nothing.
    const reload = (): void => location.reload()
    addEventListener('hashchange', reload)
    return () => removeEventListener('hashchange', reload)
  }, [])

  if (accept.isSuccess)
    return (
      <FormPage
        title={`Welcome, ${accept.data.name}`}
        detail="An invitation works once. With a passkey you can sign in again, here or on another device."
      >
        <div className="form">
          <AddPasskey isPrimary onAdded={goHome} />
          <button className="button outlined" onClick={goHome}>
            Not now
          </button>
        </div>
      </FormPage>
    )
  if (!data)
    return error ? (
      <DeadEnd icon="link" title="This invitation does not work" detail={reasonOf(error)} />
    ) : (
      <Loading />
    )

  const { by, role, name, session } = data
  return (
    <FormPage
      title={name ? `Sign in again as ${name}` : 'Join this Drawroom'}
      detail={`${by} has invited you, as ${role === 'viewer' ? 'a' : 'an'} ${role}.`}
    >
      <Form action={accept}>
        {session?.role && (
          <p>
            This browser is signed in as <strong>{session.name}</strong>. Accepting signs it out of that, and
            uses the invitation up.
          </p>
        )}
        {!name && (
          <Field
            label="Your name"
            name="name"
            required
            autoFocus
            maxLength={LIMITS.nameLength}
            autoComplete="name"
          />
        )}
        <button className="button primary">Accept the invitation</button>
      </Form>
    </FormPage>
  )
}
