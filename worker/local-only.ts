import { createMiddleware } from 'hono/factory'
import { Problem } from '../protocol/problem.ts'
import type { App } from './env.ts'

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1])(:\d+)?$/i

/**
 * Local mode has no sign-in, so no web page may reach it. A page on another site shows in Origin or
 * Sec-Fetch-Site, and one that has pointed its own name at loopback shows in Host.
 */
export const localOnly = createMiddleware<App>(({ env, req }, next) => {
  if (env.OWNER_SECRET)
    throw new Problem(
      'not_configured',
      'OWNER_SECRET is set, but this version has no hosted mode. Unset it and run `npm start`.',
    )
  if (env.LOCAL_MODE !== 'true')
    throw new Problem(
      'not_configured',
      'No mode is set. Run the server with `npm start`, which sets LOCAL_MODE.',
    )

  const url = new URL(req.url)
  if (!LOOPBACK.test(url.host) || !LOOPBACK.test(req.header('host') ?? url.host)) {
    throw new Problem('bad_origin', 'This server answers only at localhost or 127.0.0.1.')
  }
  const origin = req.header('origin')
  // Following a link to a board is how people arrive.
  const isLink = req.method === 'GET' && req.header('sec-fetch-dest') === 'document'
  if (
    (origin !== undefined && origin !== url.origin) ||
    (req.header('sec-fetch-site')?.endsWith('-site') && !isLink)
  ) {
    throw new Problem('bad_origin', 'Pages from other sites may not call this server.')
  }
  return next()
})
