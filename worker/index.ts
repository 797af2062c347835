import { Hono } from 'hono'
import { schema } from '../canvas/schema.ts'
import { checkDisk, diskRefusal, isDiskFull } from '../durable-objects/disk.ts'
import type { Health } from '../protocol/health.ts'
import { LIMITS } from '../protocol/limits.ts'
import { Problem } from '../protocol/problem.ts'
import { VERSION } from '../protocol/version.ts'
import { allowBrowserClients, BROWSER_CLIENT_PATHS } from './access/browser-clients.ts'
import { consentRoutes, oauthRoutes } from './access/oauth-routes.ts'
import { challengeOf } from './access/oauth-server.ts'
import { oidcRoutes, providerHostOf } from './access/oidc-routes.ts'
import { requireMode, sameSiteOnly } from './access/origin.ts'
import { passkeyRoutes } from './access/passkey-routes.ts'
import { sessionRoutes } from './access/session-routes.ts'
import { frameRoute } from './cards/frame-route.ts'
import { downloadRoute } from './downloads.ts'
import { drainBody } from './drain-body.ts'
import { type App, type Env, modeOf } from './env.ts'
import { diskRefusalFor, problemOf, problemResponse } from './errors.ts'
import { openApiDocument } from './openapi.ts'
import { pageRoutes } from './pages.ts'
import { bodyLimitOf } from './read-input.ts'
import { requestLog } from './request-log.ts'
import { restRoutes } from './rest.ts'
import { syncRoutes } from './sync.ts'
import { toolServerSignInRoute } from './tool-server-sign-in.ts'
import { uploadRoutes } from './uploads/routes.ts'
import { pollingRoutes } from './polling.ts'
import { watchingCaller } from './watch-caller.ts'

export { Board } from '../durable-objects/board/board.ts'
export { Workspace } from '../durable-objects/workspace/workspace.ts'
export { Fairy } from './fairy.ts'

const app = new Hono<App>()

app.onError(async (error, c) => {
  const problem = (await diskRefusalFor(c.env, error)) ?? problemOf(error)
  return problemResponse(
    problem,
    problem.code === 'unauthorized' ? { 'www-authenticate': challengeOf(c) } : {},
  )
})
app.notFound(({ req }) =>
  problemResponse(
    new Problem('not_found', `There is no ${req.method} route here. /api/openapi.json lists them.`),
  ),
)

app.use(requestLog, drainBody, requireMode)
for (const path of BROWSER_CLIENT_PATHS) app.use(path, allowBrowserClients)
app.route('/', oauthRoutes)
app.route('/', downloadRoute)
app.use(sameSiteOnly)
app.use((c, next) => checkDisk(c.env).then(next))

app.get('/health', async (c) => {
  await checkDisk(c.env, true)
  return c.json(
    {
      ok: !isDiskFull(),
      fault: diskRefusal()?.message,
      name: 'drawroom',
      version: VERSION,
      mode: modeOf(c.env),
      instance: c.env.INSTANCE,
    } satisfies Health,
    isDiskFull() ? 507 : 200,
  )
})
app.get('/api/openapi.json', (c) => c.json(openApiDocument()))
app.get('/api/schema', (c) => c.json(schema.serialize()))
app.get('/api/config', (c) =>
  c.json({ mode: modeOf(c.env), licenseKey: c.env.TLDRAW_LICENSE_KEY, provider: providerHostOf(c.env) }),
)
// These state their own limits, for they take files.
app.route('/', uploadRoutes)
app.route('/', restRoutes)
app.route('/', pollingRoutes)
app.use(bodyLimitOf(LIMITS.requestBytes))
app.route('/', sessionRoutes)
app.route('/', passkeyRoutes)
app.route('/', oidcRoutes)
app.route('/', consentRoutes)
app.route('/', toolServerSignInRoute)
app.route('/', syncRoutes)
// Loaded at the first call: Cloudflare gives a Worker one second to start.
app.all('/mcp', async (c) => (await import('./mcp/serve.ts')).serveMcp(c))
app.route('/', frameRoute)
app.route('/', pageRoutes)

export default {
  fetch: (request, env, context) =>
    watchingCaller(request, context, async () => app.fetch(request, env, context)),
} satisfies ExportedHandler<Env>
