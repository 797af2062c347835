import type { Context } from 'hono'
import { createMiddleware } from 'hono/factory'
import { Problem } from '../../protocol/problem.ts'
import { SHORTEST_SECRET } from '../../protocol/session.ts'
import { type App, isHosted } from '../env.ts'
import { isPaneLoad } from './framing.ts'

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1])(:\d+)?$/i

export const isLoopback = (host: string): boolean => LOOPBACK.test(host)

/** The origin that callers use. A tunnel takes HTTPS from them and speaks HTTP to the server. */
export function originOf({ req, env }: Context<App>): string {
  const { origin, host } = new URL(req.url)
  if (isHosted(env) && env.PUBLIC_URL) return new URL(env.PUBLIC_URL).origin
  return isHosted(env) && req.header('x-forwarded-proto') === 'https' ? `https://${host}` : origin
}

/** Local mode has no sign-in, so no web page may reach it. One that has pointed its own name at loopback shows in Host. */
export const requireMode = createMiddleware<App>(({ env, req }, next) => {
  if (env.PUBLIC_URL && !/^https?:$/.test(URL.parse(env.PUBLIC_URL)?.protocol ?? ''))
    throw new Problem('not_configured', 'PUBLIC_URL must be an address that starts with https:// or http://.')
  if (isHosted(env) && env.OWNER_SECRET!.trim().length < SHORTEST_SECRET)
    throw new Problem(
      'not_configured',
      `OWNER_SECRET must have ${SHORTEST_SECRET} characters or more. \`openssl rand -hex 24\` makes one.`,
    )
  if (isHosted(env)) return next()
  if (env.LOCAL_MODE !== 'true')
    throw new Problem(
      'not_configured',
      'No mode is set. To host this server, set OWNER_SECRET (`npx wrangler secret put OWNER_SECRET`). ' +
        'On your own machine, run it with `npm start`.',
    )
  const { host } = new URL(req.url)
  if (!isLoopback(host) || !isLoopback(req.header('host') ?? host))
    throw new Problem(
      'bad_origin',
      'This server answers only at localhost or 127.0.0.1. To share it through a tunnel, set OWNER_SECRET.',
    )
  return next()
})

/**
 * Refuses what a page on another site sends. Hono's `csrf` looks only at form posts; here a socket, and
 * in local mode any read, would also carry a person's access. A token is not one that a browser adds by itself.
 */
export const sameSiteOnly = createMiddleware<App>((c, next) => {
  const { req } = c
  if (isHosted(c.env) && /^bearer /i.test(req.header('authorization') ?? '')) return next()
  // A client's first call has no token, and its 401 says how to get one.
  if (isHosted(c.env) && req.path === '/mcp' && !req.header('cookie')) return next()
  const origin = req.header('origin')
  // Following a link to a board is how people arrive.
  const isLink = req.method === 'GET' && req.header('sec-fetch-dest') === 'document'
  const own = [originOf(c), ...(c.env.PUBLIC_URL ? [new URL(req.url).origin] : [])]
  if (
    (origin !== undefined && !own.includes(origin)) ||
    (req.header('sec-fetch-site')?.endsWith('-site') && !isLink && !isPaneLoad(c))
  )
    throw new Problem('bad_origin', 'Pages from other sites may not call this server.')
  return next()
})
