import { type Context, Hono } from 'hono'
import { timingSafeEqual } from 'hono/utils/buffer'
import type { Cookies } from '../../durable-objects/workspace/sessions.ts'
import { workspaceOf } from '../../durable-objects/workspace/stub.ts'
import { accessEnded, type Identity } from '../../protocol/identity.ts'
import { validate } from '../../protocol/parse.ts'
import { Problem, unwrap } from '../../protocol/problem.ts'
import { type Session, sessionInput } from '../../protocol/session.ts'
import { type App, isHosted } from '../env.ts'
import { jsonBodyOf } from '../read-input.ts'
import { clearCookie, readCookie, writeCookie } from './cookie.ts'
import { forget, notSignedIn, sessionHashOf, requestContextOf } from './identify.ts'
import { signInLocally } from './local.ts'
import { addressOf, limitAnonymousCalls } from './rate-limits.ts'
import { hashOf, randomSecret } from './secrets.ts'

const sessionOf = ({ id, name, passes }: Identity): Session => ({
  id: id.replace('person:', ''),
  name,
  isOwner: passes.some(({ role }) => role === 'owner'),
})

async function cookiesOf(c: Context<App>, fresh: string): Promise<Cookies> {
  const held = readCookie(c)
  return { held: held && (await sessionHashOf(c.env, held)), fresh: await sessionHashOf(c.env, fresh) }
}

async function signInAsOwner(c: Context<App>, name: string, secret: string): Promise<Identity> {
  const fresh = randomSecret()
  // A secret is often pasted, or stored, with a line break after it.
  const isRight = await timingSafeEqual(secret.trim(), c.env.OWNER_SECRET!.trim())
  const attempt = { name, address: addressOf(c), isRight }
  const { identity, isFresh } = unwrap(
    await workspaceOf(c.env).access.signIn(await cookiesOf(c, fresh), attempt),
  )
  if (isFresh) writeCookie(c, fresh)
  return identity
}

async function rename(c: Context<App>, name: string): Promise<Identity> {
  const cookie = readCookie(c)
  if (!cookie) throw notSignedIn()
  const identity = await workspaceOf(c.env).access.rename(await sessionHashOf(c.env, cookie), name)
  if (!identity) throw accessEnded('person')
  return identity
}

/** How a browser becomes a person: by name, by the owner's secret, or by a share link. */
export const sessionRoutes = new Hono<App>()
  .post('/api/session', async (c) => {
    const { name, secret } = validate(sessionInput, await jsonBodyOf(c))
    if (!isHosted(c.env)) return c.json(sessionOf(signInLocally(c, name)))
    return c.json(sessionOf(await (secret === undefined ? rename(c, name) : signInAsOwner(c, name, secret))))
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
    const fresh = randomSecret()
    const { access } = workspaceOf(c.env)
    const cookies = isHosted(c.env) && (await cookiesOf(c, fresh))
    const entry = cookies && unwrap(await access.follow(cookies, await hashOf(c.req.param('secret'))))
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
    if (cookies.held) forget(cookies.held)
    // Setting a cookie that the browser holds already lets it last as long as the new grant.
    writeCookie(c, entry.isFresh ? fresh : readCookie(c)!)
    return c.redirect(`/b/${entry.board}${query}`)
  })
