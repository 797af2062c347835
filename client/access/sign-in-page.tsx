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

export function SignInPage({ hasEnded }: { hasEnded: boolean }): ReactNode {
  const signIn = useMutation({
    mutationFn: (fields: Fields) => fetchJson<Session>('POST', SESSION_PATH, fields),
    onSuccess({ name }) {
      updatePreferences({ name })
      return queries.resetQueries()
    },
  })
  useEffect(() => void (document.title = 'Sign in · Drawroom'), [])
  const name = hasChosenName() ? personName() : ''
  // No autofocus in an iframe, which would steal the parent's focus, or after access ends, when a guest may
  // be typing.
  const takesFocus = !isEmbedded && !hasEnded
  return (
    <FormPage
      title={hasEnded ? 'Your access has ended' : 'Sign in to Drawroom'}
      detail={
        hasEnded
          ? 'The link that you came by was revoked or has expired, or its board was trashed or deleted. Ask for a new link. If this server is yours, sign in.'
          : "Guests come by a share link: ask the board's owner for one. If this server is yours, give its secret."
      }
    >
      <UnsentNotice />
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
        <button className="button primary">Sign in</button>
      </Form>
    </FormPage>
  )
}
