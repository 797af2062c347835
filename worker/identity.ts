import { type Context, Hono } from 'hono'
import { getCookie, setCookie } from 'hono/cookie'
import { createMiddleware } from 'hono/factory'
import { z } from 'zod'
import { type Actor, actorName } from '../protocol/actor.ts'
import { validate } from '../protocol/parse.ts'
import { sessionInput } from '../protocol/session.ts'
import type { App } from './env.ts'
import { jsonBodyOf } from './read-input.ts'

const COOKIE = 'drawroom_session'
const YEAR = 365 * 24 * 60 * 60
const UNNAMED = 'Agent'

const cookieSchema = z.object({ id: z.uuid(), name: actorName })
const agentSchema = z.object({ agent: actorName })

/** The cookie is not signed: in local mode any process may sign in as any person anyway. */
function sessionOf(c: Context<App>): z.infer<typeof cookieSchema> | undefined {
  const cookie = getCookie(c, COOKIE)
  return cookie === undefined
    ? undefined
    : cookieSchema.safeParse(Object.fromEntries(new URLSearchParams(cookie))).data
}

/** A person holds the session cookie. Anyone else is an agent. */
export const identify = createMiddleware<App>((c, next) => {
  const session = sessionOf(c)
  if (session)
    c.set('actor', { kind: 'person', id: `person:${session.id}`, name: session.name, role: 'owner' })
  else {
    const { agent } = validate(agentSchema, {
      agent: c.req.header('x-agent-name') || c.req.query('agent') || UNNAMED,
    })
    c.set('actor', { kind: 'agent', id: `agent:${agent}`, name: agent, role: 'editor' })
  }
  return next()
})

/** An agent acting as a named worker under itself. */
export const workerOf = (actor: Actor, name: string): Actor => ({ ...actor, name: `${actor.name}/${name}` })

export const sessionRoutes = new Hono<App>().post('/api/session', async (c) => {
  const { name } = validate(sessionInput, await jsonBodyOf(c))
  // A person who changes their name is still the same person.
  const id = sessionOf(c)?.id ?? crypto.randomUUID()
  setCookie(c, COOKIE, new URLSearchParams({ id, name }).toString(), {
    httpOnly: true,
    sameSite: 'Lax',
    path: '/',
    maxAge: YEAR,
  })
  return c.json({ id, name })
})
