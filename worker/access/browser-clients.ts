import { cors } from 'hono/cors'
import { createMiddleware } from 'hono/factory'
import { type App, isHosted } from '../env.ts'
import { DOWNLOADS } from './download-links.ts'
import { sameSiteOnly } from './origin.ts'
import { OMISSIONS_HEADER } from '../../protocol/omissions.ts'

/** What an MCP client that runs in a web page calls. */
export const BROWSER_CLIENT_PATHS = ['/mcp', '/.well-known/*', '/oauth/*', `${DOWNLOADS}/*`]

/** The origin is `*` and credentials are not allowed, so no browser gives a page the reply to a call with a cookie. */
const anySite = cors({
  allowMethods: ['GET', 'POST', 'DELETE'],
  exposeHeaders: [
    'WWW-Authenticate',
    'Mcp-Session-Id',
    'Retry-After',
    'Content-Disposition',
    OMISSIONS_HEADER,
  ],
  maxAge: 86_400,
})

/** A hosted server lets any site's page make these calls. A local one has no sign-in, and lets none. */
export const allowBrowserClients = createMiddleware<App>((c, next) =>
  isHosted(c.env) ? anySite(c, next) : sameSiteOnly(c, next),
)
