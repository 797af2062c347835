import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { LIMITS } from '../../protocol/limits.ts'
import type { Session } from '../../protocol/session.ts'
import { fetchJson, queries, SESSION_PATH } from '../api.ts'
import { hasChosenName, personName, updatePreferences } from '../person/preferences.ts'
import { UnsentNotice } from '../sync/unsent-notice.tsx'
import { Field, type Fields, Form } from '../ui/form.tsx'
import { isEmbedded } from '../ui/pane.ts'
import { FormPage } from './form-page.tsx'
import { signInByPasskey } from './passkeys.ts'
import { providerLinkOf, ProviderRefusal } from './provider.tsx'

function onSuccess({ name }: Session): Promise<void> {
  updatePreferences({ name })
  return queries.resetQueries()
}

export function SignInPage({ hasEnded, provider }: { hasEnded: boolean; provider?: string }): ReactNode {
  const signIn = useMutation({
    mutationFn: (fields: Fields) => fetchJson<Session>('POST', SESSION_PATH, fields),
    onSuccess,
  })
  const byPasskey = useMutation<Session, Error, Fields>({ mutationFn: signInByPasskey, onSuccess })
  useEffect(() => void (document.title = 'Sign in · Drawroom'), [])
  const name = hasChosenName() ? personName() : ''
  // No autofocus in an iframe, which would steal the parent's focus, or after access ends, when a guest may
  // be typing.
  const takesFocus = !isEmbedded && !hasEnded && !provider
  return (
    <FormPage
      title={hasEnded ? 'Your access has ended' : 'Sign in to Drawroom'}
      detail={
        hasEnded
          ? 'The link that you came by was revoked or has expired, or its board was trashed or deleted. Or your session has ended. A member can sign in again.'
          : 'To join, ask an owner for an invitation. A guest needs a share link.'
      }
    >
      <UnsentNotice />
      <Form action={byPasskey}>
        <ProviderRefusal />
        {provider && (
          <a className="button primary" href={providerLinkOf()}>
            Continue with {provider}
          </a>
        )}
        <button className="button outlined">Use a passkey</button>
      </Form>
      <h2>If this server is yours</h2>
      <Form action={signIn}>
        <Field
          label="Your name"
          name="name"
          required
          maxLength={LIMITS.nameLength}
          autoComplete="username"
          autoFocus={takesFocus && !name}
          defaultValue={name}
        />
        <Field
          label="Owner's secret"
          name="secret"
          type="password"
          autoFocus={takesFocus && !!name}
          required
          autoComplete="current-password"
        />
        <button className={`button ${provider ? 'outlined' : 'primary'}`}>Sign in</button>
      </Form>
    </FormPage>
  )
}
