import { createMiddleware } from 'hono/factory'
import { matchedRoutes } from 'hono/route'
import { currentRequest, isUnlogged, logInfo } from '../durable-objects/log.ts'
import type { App } from './env.ts'

/** Share links and download links. */
const SECRET_PATHS = /^\/(s|downloads)\//

/** Gives each request an id, which its reply and its lines in the log carry. A path may hold a title or a secret, so only the route is logged. */
export const requestLog = createMiddleware<App>(async (c, next) => {
  const [id, start] = [crypto.randomUUID(), Date.now()]
  const serve = async (): Promise<void> => {
    await next()
    const { status } = c.res
    if (status < 500 && c.env.LOG_REQUESTS !== 'true') return
    const route = matchedRoutes(c).find(({ path }) => !path.endsWith('*'))?.path
    logInfo('request', { method: c.req.method, route, status, ms: Date.now() - start })
  }
  await isUnlogged.run(SECRET_PATHS.test(c.req.path), () => currentRequest.run(id, serve))
  if (c.res.status !== 101) c.header('x-request-id', id)
})
