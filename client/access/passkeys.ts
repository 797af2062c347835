import { startAuthentication, startRegistration } from '@simplewebauthn/browser'
import { Problem } from '../../protocol/problem.ts'
import type { Session } from '../../protocol/session.ts'
import { fetchJson, SESSION_PATH } from '../api.ts'
import { refetchGrants } from './use-access.ts'

/** Runs the browser's own dialog, and turns its failure into words for a person. */
async function ask<Answer>(dialog: Promise<Answer>): Promise<Answer> {
  return dialog.catch(({ name }: Error) => {
    const reasons: Record<string, string> = {
      NotAllowedError: 'The passkey was not used: it was cancelled, or took too long.',
      InvalidStateError: 'This device has a passkey of yours already.',
    }
    throw new Problem(
      'bad_input',
      reasons[name] ??
        'Passkeys do not work here. They need a browser that has them, and an address with HTTPS or localhost.',
    )
  })
}

export async function addPasskey(): Promise<void> {
  const optionsJSON = await fetchJson<never>('POST', '/api/passkeys/options')
  await fetchJson('POST', '/api/passkeys', await ask(startRegistration({ optionsJSON })))
  await refetchGrants()
}

export async function signInByPasskey(): Promise<Session> {
  const optionsJSON = await fetchJson<never>('POST', '/api/session/passkey/options')
  return fetchJson(
    'POST',
    SESSION_PATH.replace('session', 'session/passkey'),
    await ask(startAuthentication({ optionsJSON })),
  )
}
