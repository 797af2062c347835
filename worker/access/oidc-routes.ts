import { type Context, Hono } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'
import type { CookieOptions } from 'hono/utils/cookie'
import { z } from 'zod'
import { logError } from '../../durable-objects/log.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { actorName } from '../../protocol/actor.ts'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { OIDC_PATH, type OidcRefusal } from '../../protocol/session.ts'
import { clip } from '../../protocol/wording.ts'
import { type App, type Env, isHosted } from '../env.ts'
import { writeCookie } from './cookie.ts'
import { originOf } from './origin.ts'
import { limitAnonymousCalls } from './rate-limits.ts'
import { hashOf } from './secrets.ts'
import { browserOf, memberCalling } from './signing-in.ts'

const COOKIE = 'drawroom_oidc'

/** `next` is the page to go back to. `linkTo` is a member who is adding the account as a way in. */
const pendingSchema = z.record(z.enum(['state', 'nonce', 'verifier', 'next', 'linkTo']), z.string())
type Pending = z.infer<typeof pendingSchema>

const callbackOf = (c: Context<App>): string => `${originOf(c)}${OIDC_PATH}/callback`

const cookieOptionsOf = (c: Context<App>): CookieOptions => ({
  ...{ httpOnly: true, sameSite: 'Lax', path: '/' },
  ...(originOf(c).startsWith('https:') && { prefix: 'host', secure: true }),
})

export const providerHostOf = (env: Env): string | undefined =>
  isHosted(env) && env.OIDC_ISSUER && env.OIDC_CLIENT_ID ? URL.parse(env.OIDC_ISSUER)?.host : undefined

/** A domain does not cover its subdomains. */
export function isListed(email: string, list = ''): boolean {
  // Only ASCII is folded: the Kelvin sign would otherwise pass for a k.
  const folded = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
  const [address, domain] = /^[^@]+@([^@]+)$/.exec(folded(email)) ?? []
  return folded(list)
    .split(/[\s,;]+/)
    .some((entry) => address && [address, domain, `@${domain}`].includes(entry))
}

/** An address of this server's, whatever was given. */
function pageOf(c: Context<App>, path: string, refused?: OidcRefusal): string {
  const origin = originOf(c)
  const given = URL.parse(path, origin)
  const url = given?.origin === origin ? given : new URL(origin)
  if (refused) url.searchParams.set('refused', refused)
  else url.searchParams.delete('refused')
  return url.href
}

async function signIn(c: Context<App>, pending: Pending): Promise<OidcRefusal | undefined> {
  const { claimsOnReturn } = await import('./oidc-provider.ts')
  const { id, email, isVerified, name } = await claimsOnReturn(
    c.env,
    callbackOf(c),
    new URL(c.req.url),
    pending,
  )
  if (!email || !isVerified) return 'unverified'
  if (!isListed(email, c.env.OIDC_ALLOW)) return 'unlisted'
  const names = [name ?? '', email.split('@')[0]!].map(
    (each) => actorName.safeParse(clip(each, LIMITS.nameLength)).data,
  )
  const account = { hash: await hashOf(`oidc ${id}`), email, name: names.find(Boolean) ?? 'Member' }
  // Whoever set out to add the account may have signed out since.
  if (pending.linkTo && pending.linkTo !== (await memberCalling(c)).member) return 'failed'
  const { browser, cookie } = await browserOf(c)
  const result = unwrap(
    await workspaceOf(c.env).sessions.byAccount(browser, account, pending.linkTo || undefined),
  )
  if (typeof result === 'string') return result
  if (result.isFresh) writeCookie(c, cookie)
  return undefined
}

function failed(error: unknown): OidcRefusal {
  logError('company sign-in failed', error)
  return 'failed'
}

/** Signing in with the company's provider. A person is always sent back to a page, which says what went wrong. */
export const oidcRoutes = new Hono<App>()
  .use(`${OIDC_PATH}/*`, limitAnonymousCalls, async (c, next) => {
    if (!providerHostOf(c.env))
      throw new Problem(
        'not_configured',
        'Set OWNER_SECRET, OIDC_ISSUER and OIDC_CLIENT_ID to sign in with a company account.',
      )
    c.header('cache-control', 'no-store')
    return next()
  })
  .get(OIDC_PATH, async (c) => {
    const next = c.req.query('next') ?? '/'
    // Another site must not lead a member into adding whichever account their browser is signed in to.
    const isLinking = c.req.query('link') !== undefined && c.req.header('sec-fetch-site') === 'same-origin'
    const linkTo = isLinking ? (await memberCalling(c)).member! : ''
    const departure = await (await import('./oidc-provider.ts')).depart(c.env, callbackOf(c)).catch(failed)
    if (typeof departure === 'string') return c.redirect(pageOf(c, next, departure))
    const { url, ...kept } = departure
    const pending: Pending = { ...kept, next, linkTo }
    setCookie(c, COOKIE, new URLSearchParams(pending).toString(), { ...cookieOptionsOf(c), maxAge: 600 })
    return c.redirect(url)
  })
  .get(`${OIDC_PATH}/callback`, async (c) => {
    const options = cookieOptionsOf(c)
    const kept = options.prefix ? getCookie(c, COOKIE, options.prefix) : getCookie(c, COOKIE)
    deleteCookie(c, COOKIE, options)
    const pending = pendingSchema.safeParse(Object.fromEntries(new URLSearchParams(kept))).data
    if (!pending) return c.redirect(pageOf(c, '/', 'failed'))
    return c.redirect(pageOf(c, pending.next, await signIn(c, pending).catch(failed)))
  })
