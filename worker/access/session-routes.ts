import { type Context, Hono } from 'hono'
import { timingSafeEqual } from 'hono/utils/buffer'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { accessEnded, type Identity } from '../../protocol/identity.ts'
import { validate } from '../../protocol/parse.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { type Session, sessionInput } from '../../protocol/session.ts'
import { type App, isHosted } from '../env.ts'
import { hostedWorkspaceOf } from '../operations/access.ts'
import { jsonBodyOf } from '../read-input.ts'
import { clearCookie, readCookie, writeCookie } from './cookie.ts'
import { forget, notSignedIn, sessionHashOf, requestContextOf } from './identify.ts'
import { signInLocally } from './local.ts'
import { addressOf, limitAnonymousCalls } from './rate-limits.ts'
import { hashOf } from './secrets.ts'
import { browserOf, sessionOf, signInBy } from './signing-in.ts'

async function signInAsOwner(c: Context<App>, name: string, secret: string): Promise<Session> {
  // A secret is often pasted, or stored, with a line break after it.
  const isRight = await timingSafeEqual(secret.trim(), c.env.OWNER_SECRET!.trim())
  return signInBy(c, (sessions, browser) =>
    sessions.bySecret(browser, { name, address: addressOf(c), isRight }),
  )
}

async function rename(c: Context<App>, name: string): Promise<Identity> {
  const cookie = readCookie(c)
  if (!cookie) throw notSignedIn()
  const identity = await workspaceOf(c.env).sessions.rename(await sessionHashOf(c.env, cookie), name)
  if (!identity) throw accessEnded('person')
  return identity
}

/** How a browser becomes a person: by name, by the owner's secret, by an invitation or by a share link. */
export const sessionRoutes = new Hono<App>()
  .post('/api/session', async (c) => {
    const { name, secret, invite } = validate(sessionInput, await jsonBodyOf(c))
    if (invite !== undefined) {
      const hash = await hashOf(invite.trim())
      return c.json(await signInBy(c, (sessions, browser) => sessions.byInvite(browser, hash, name)))
    }
    if (!isHosted(c.env)) return c.json(sessionOf(signInLocally(c, name)))
    return c.json(
      secret === undefined ? sessionOf(await rename(c, name)) : await signInAsOwner(c, name, secret),
    )
  })
  // A POST, so that the secret is in no address.
  .post('/api/session/invitation', limitAnonymousCalls, async (c) => {
    const { invite } = validate(sessionInput.pick({ invite: true }).required(), await jsonBodyOf(c))
    return c.json(unwrap(await hostedWorkspaceOf(c).sessions.describeInvite(await hashOf(invite.trim()))))
  })
  .get('/api/session', async (c) => {
    const { identity } = await requestContextOf(c)
    if (identity.kind !== 'person')
      throw new Problem('not_found', 'Only a person has a session. POST here to start one.')
    return c.json(sessionOf(identity))
  })
  .delete('/api/session', async (c) => {
    const cookie = readCookie(c)
    if (cookie && isHosted(c.env))
      await workspaceOf(c.env).access.end('hash', await sessionHashOf(c.env, cookie))
    clearCookie(c)
    return c.json({})
  })
  // A browser is always redirected, so that the secret is never the address of a page.
  .get('/s/:secret', limitAnonymousCalls, async (c) => {
    const { browser, cookie } = await browserOf(c)
    const entry =
      isHosted(c.env) &&
      unwrap(await workspaceOf(c.env).sessions.byLink(browser, await hashOf(c.req.param('secret'))))
    const pane = new URLSearchParams(
      [...new URL(c.req.url).searchParams].filter(([name]) => name === 'embed' || name === 'theme'),
    )
    const query = pane.size > 0 ? `?${pane}` : ''
    c.header('cache-control', 'no-store')
    c.header('referrer-policy', 'no-referrer')
    if (!entry && c.req.header('accept')?.includes('text/html')) return c.redirect(`/link-ended${query}`)
    if (!entry)
      throw new Problem(
        'unauthorized',
        'This link was revoked, has expired or is cut short, or its board is in the trash. Ask for a new link.',
      )
    if (browser.held) forget(browser.held)
    // Setting a cookie that the browser holds already lets it last as long as the new grant.
    writeCookie(c, entry.isFresh ? cookie : readCookie(c)!)
    return c.redirect(`/b/${entry.board}${query}`)
  })
