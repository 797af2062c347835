import type { Context } from 'hono'
import { z } from 'zod'
import { actorName } from '../../protocol/actor.ts'
import type { Identity } from '../../protocol/identity.ts'
import { validate } from '../../protocol/parse.ts'
import type { App } from '../env.ts'
import { readCookie, writeCookie } from './cookie.ts'

/** Local mode's callers. Its cookie is not signed: any process on the machine may sign in as any person anyway. */

const UNNAMED = 'Agent'

const cookieSchema = z.object({ id: z.uuid(), name: actorName })
const agentSchema = z.object({ agent: actorName })

type Cookie = z.infer<typeof cookieSchema>

const cookieOf = (c: Context<App>): Cookie | undefined =>
  cookieSchema.safeParse(Object.fromEntries(new URLSearchParams(readCookie(c)))).data

const personOf = ({ id, name }: Cookie): Identity => ({
  kind: 'person',
  id: `person:${id}`,
  name,
  passes: [{ role: 'owner' }],
})

/** A person holds the session cookie. Anyone else is an agent. */
export function identifyLocally(c: Context<App>): Identity {
  const cookie = cookieOf(c)
  if (cookie) return personOf(cookie)
  const { agent } = validate(agentSchema, {
    agent: c.req.header('x-agent-name') || c.req.query('agent') || UNNAMED,
  })
  return { kind: 'agent', id: `agent:${agent}`, name: agent, passes: [{ role: 'editor' }] }
}

export function signInLocally(c: Context<App>, name: string): Identity {
  // A person who changes their name is still the same person.
  const cookie = { id: cookieOf(c)?.id ?? crypto.randomUUID(), name }
  writeCookie(c, new URLSearchParams(cookie).toString())
  return personOf(cookie)
}
