import type { Context } from 'hono'
import { createMiddleware } from 'hono/factory'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'
import { type App, isHosted } from '../env.ts'
import type { RequestContext } from './identify.ts'

/** Cloudflare sets it, at its edge and through its tunnels. */
export const addressOf = ({ req }: Context<App>): string => req.header('cf-connecting-ip') ?? 'unknown'

async function limit(binding: RateLimit, key: string, rule: string): Promise<void> {
  const { success } = await binding.limit({ key })
  if (!success) throw new Problem('rate_limited', `${rule} a minute at most. Wait a minute, then go on.`)
}

export async function limitHeavyCalls({ env, identity }: RequestContext): Promise<void> {
  if (isHosted(env))
    await limit(env.HEAVY_CALLS, identity.id, `Pictures, files and scripts take ${LIMITS.heavyCalls} calls`)
}

/** For the routes that store something for a caller who is not signed in. */
export const limitAnonymousCalls = createMiddleware<App>(async (c, next) => {
  await limit(c.env.ANONYMOUS_CALLS, addressOf(c), `Links and OAuth take ${LIMITS.anonymousCalls} requests`)
  return next()
})
