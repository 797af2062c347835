import { type Context, Hono } from 'hono'
import { createMiddleware } from 'hono/factory'
import { secureHeaders } from 'hono/secure-headers'
import { SIGN_IN_PAGE } from '../protocol/operations/tool-servers.ts'
import { INVITATION_PAGE } from '../protocol/session.ts'
import { type App, isHosted } from './env.ts'
import { asksToEmbed, embeddersOf } from './access/framing.ts'

/**
 * A board's images, videos and embeds can be on any site. A policy is fixed when its page loads, and a reader
 * allows sites after that, so there the client withholds them (client/other-sites).
 */
const ownOrLinked = (c: Context): string =>
  `'self' data: blob:${c.req.path.startsWith('/b/') ? ' https: http:' : ''}`

/** Code, styles and fonts come only from us. */
const pageHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: [ownOrLinked],
    styleSrc: ["'self'", "'unsafe-inline'"],
    fontSrc: ["'self'", 'data:', 'blob:'],
    scriptSrc: ["'self'"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    frameAncestors: [(c) => (asksToEmbed(c) ? embeddersOf(c.env).join(' ') : "'none'")],
  },
  // Embedded players refuse a frame that does not say where it is.
  referrerPolicy: 'strict-origin',
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
})

/** A client in a web page opens the consent page in a popup, and needs its `opener` when the popup comes back. */
const openerPolicy = createMiddleware<App>(async (c, next) => {
  await next()
  const isConsent = isHosted(c.env) && c.req.path === '/authorize'
  c.res.headers.set('cross-origin-opener-policy', isConsent ? 'unsafe-none' : 'same-origin')
})

async function asset(c: Context<App>, path: string): Promise<Response> {
  const response = await c.env.ASSETS.fetch(new URL(path, c.req.url), { headers: c.req.raw.headers })
  return response.status === 404 ? c.notFound() : new Response(response.body, response)
}

/** The client: one page for every address that it routes, and its files. */
export const pageRoutes = new Hono<App>()
  .use(pageHeaders, openerPolicy)
  .on(
    'GET',
    [
      '/',
      '/map',
      '/graph',
      '/review',
      '/settings',
      INVITATION_PAGE,
      '/b/:board',
      '/authorize',
      '/link-ended',
      SIGN_IN_PAGE,
    ],
    (c) => asset(c, '/index.html'),
  )
  // The build names each of these after its content.
  .get('/app/*', async (c) => {
    const response = await asset(c, c.req.path)
    if (response.ok) response.headers.set('cache-control', 'public, max-age=31536000, immutable')
    return response
  })
  .get('*', async (c) => {
    const response = await asset(c, `/${c.req.path.replace(/^\/+/, '')}`)
    const isLost = response.status === 404 && !c.req.path.startsWith('/api/')
    if (!isLost || !c.req.header('accept')?.includes('text/html')) return response
    const page = await c.env.ASSETS.fetch(new URL('/index.html', c.req.url))
    return c.html(await page.text(), 404)
  })
