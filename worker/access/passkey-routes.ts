import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server'
import type * as Library from '@simplewebauthn/server'
import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { validate } from '../../protocol/parse.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import type { App } from '../env.ts'
import { hostedWorkspaceOf } from '../operations/access.ts'
import { jsonBodyOf } from '../read-input.ts'
import { originOf } from './origin.ts'
import { limitAnonymousCalls } from './rate-limits.ts'
import { hashOf } from './secrets.ts'
import { browserOf, memberCalling, signInBy } from './signing-in.ts'

/** Loaded on need: Cloudflare gives a Worker one second to start. */
const webAuthn = (): Promise<typeof Library> => import('@simplewebauthn/server')

/** A passkey as it is stored. */
interface Credential {
  id: string
  /** In base 64. */
  publicKey: string
  counter: number
}

/** The library checks the rest. */
const answerSchema = z.looseObject({ id: z.string().max(2000) })

const rpIdOf = (c: Context<App>): string => new URL(originOf(c)).hostname
const storedHashOf = (kind: 'passkey' | 'challenge', value: string): Promise<string> =>
  hashOf(`${kind} ${value}`)

const expectationsOf = (
  c: Context<App>,
  member: string | null,
): {
  expectedOrigin: string
  expectedRPID: string
  expectedChallenge(challenge: string): Promise<boolean>
} => ({
  expectedOrigin: originOf(c),
  expectedRPID: rpIdOf(c),
  expectedChallenge: async (challenge) =>
    hostedWorkspaceOf(c).sessions.useChallenge(await storedHashOf('challenge', challenge), member),
})

/** Each of adding a passkey and signing in with one is two calls: the first gives the browser a challenge to sign. */
export const passkeyRoutes = new Hono<App>()
  .post('/api/passkeys/options', async (c) => {
    const { sessions, membership } = hostedWorkspaceOf(c)
    const { member, name } = await memberCalling(c)
    const own = (await membership.signIns(member!)).filter(({ kind }) => kind === 'passkey')
    const options = await (
      await webAuthn()
    ).generateRegistrationOptions({
      rpName: 'Drawroom',
      rpID: rpIdOf(c),
      userID: new TextEncoder().encode(member).slice(),
      userName: name,
      userDisplayName: name,
      excludeCredentials: own.map(({ data }) => ({ id: (JSON.parse(data!) as Credential).id })),
      // It is all that a member signs in with, so it must name its holder and ask for their PIN or finger.
      authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
    })
    await sessions.keepChallenge(await storedHashOf('challenge', options.challenge), member!)
    return c.json(options)
  })
  .post('/api/passkeys', async (c) => {
    const { sessions } = hostedWorkspaceOf(c)
    const actor = await memberCalling(c)
    const response = validate(answerSchema, await jsonBodyOf(c)) as unknown as RegistrationResponseJSON
    const result = await (
      await webAuthn()
    )
      .verifyRegistrationResponse({ response, ...expectationsOf(c, actor.member!) })
      .catch(() => undefined)
    if (!result?.verified)
      throw new Problem(
        'bad_input',
        'The passkey could not be checked, or took over five minutes. Try again.',
      )
    const { id, publicKey, counter } = result.registrationInfo.credential
    const data = JSON.stringify({ id, publicKey: publicKey.toBase64(), counter } satisfies Credential)
    unwrap(
      await sessions.addPasskey(
        { actor },
        (await browserOf(c)).browser,
        await storedHashOf('passkey', id),
        data,
      ),
    )
    return c.json({})
  })
  .post('/api/session/passkey/options', limitAnonymousCalls, async (c) => {
    const { sessions } = hostedWorkspaceOf(c)
    const options = await (
      await webAuthn()
    ).generateAuthenticationOptions({ rpID: rpIdOf(c), userVerification: 'required' })
    await sessions.keepChallenge(await storedHashOf('challenge', options.challenge), null)
    return c.json(options)
  })
  .post('/api/session/passkey', limitAnonymousCalls, async (c) => {
    const response = validate(answerSchema, await jsonBodyOf(c)) as unknown as AuthenticationResponseJSON
    const hash = await storedHashOf('passkey', response.id)
    const passkey = await hostedWorkspaceOf(c).sessions.passkey(hash)
    if (!passkey)
      throw new Problem(
        'unauthorized',
        'This server does not know that passkey. It may have been removed. Ask an owner for an invitation.',
      )
    const stored = JSON.parse(passkey.data!) as Credential
    const credential = { ...stored, publicKey: Uint8Array.fromBase64(stored.publicKey) }
    const result = await (
      await webAuthn()
    )
      .verifyAuthenticationResponse({ response, credential, ...expectationsOf(c, null) })
      .catch(() => undefined)
    if (!result?.verified)
      throw new Problem(
        'unauthorized',
        'The passkey could not be checked, or took over five minutes. Try again.',
      )
    const data = JSON.stringify({ ...stored, counter: result.authenticationInfo.newCounter })
    return c.json(await signInBy(c, (sessions, browser) => sessions.byPasskey(browser, hash, data)))
  })
